"""Reads one sample: a case, with a value for each of its variables."""

import contextlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from opconform.casefile.read.attrs import (
    attr_nodes,
    attr_spelled,
    check_attrs,
    read_attrs,
    read_opset,
    resolve_op,
    settle_outputs,
)
from opconform.casefile.read.calling import read_calling
from opconform.casefile.read.expectations import read_expect, read_tolerance
from opconform.casefile.read.graphs import Scope, broken_claims, input_names, read_graph
from opconform.casefile.read.inputs import (
    Fields,
    Reader,
    check_count,
    default_tensors,
    read_inputs,
    takes_default,
    tensor_fields,
)
from opconform.casefile.syntax import limits
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.substitution import Bindings, substitute
from opconform.model.function_op import FunctionOp
from opconform.model.graph import Graph
from opconform.model.own_ops import users_op
from opconform.model.program import Program
from opconform.model.registry import Registry, binding_op
from opconform.model.sample import (
    Calling,
    Case,
    Input,
    Sample,
    WrittenOutput,
    dtypes_of,
    max_output_size,
    shapes_of,
)
from opconform.wording import count
from opconform_reference.core.call import data_dtype
from opconform_reference.core.op import DEFAULT_OPSET, HOOK_ERRORS, USERS, Op
from opconform_reference.core.tolerance import AUTO

# Stands in for an op that is unknown, so that the rest of the case is still checked.
_ANY_OP = users_op("", lambda *inputs: None)


@dataclass(frozen=True)
class Settings:
    registry: Registry
    seed: int = 0
    max_bytes: int = limits.SAMPLE_BYTES


class SampleBuilder:
    """Each part is read when first needed, and raises a `Mistake` if it can't be."""

    def __init__(
        self, case: Case, start: Node, fields: Fields, bindings: Bindings, settings: Settings
    ) -> None:
        self.case, self.fields, self.bindings, self.settings = case, fields, bindings, settings
        self.start = start  # the case's own node

    def get(self, key: str) -> Node | None:
        node = self.fields.get(key)
        return node and substitute(node, self.bindings)

    def given(self, key: str) -> Node | None:
        """Return a key's value as `get` does, but treat a null variable as a missing key."""
        node = self.get(key)
        return None if node is None or node.value is None else node

    def place(self, *keys: str) -> Node:
        """Return the first of these keys that the case has, or else its start."""
        return next((self.fields[key] for key in keys if key in self.fields), self.start)

    @cached_property
    def opset(self) -> int:
        node = self.bindings.get("opset") or self.fields.get("opset")
        return read_opset(node) if node else DEFAULT_OPSET

    @cached_property
    def op(self) -> Op:
        """The case's op.

        For a graph, it is the op of the fused kernel that the graph stands for.
        """
        if "graph" in self.fields:
            return self._fused_op() if "op" in self.fields else _ANY_OP
        with self.start.source:
            if "op" not in self.fields:
                raise self.start.mistake("a case needs an `op` or a `graph`, or a `model`")
            return resolve_op(self.fields["op"], self.opset, self.settings.registry)
        return _ANY_OP

    def _fused_op(self) -> Op:
        name = self.fields["op"].text("an op's name")
        if known := binding_op(self.settings.registry, name, self.opset):
            return replace(_ANY_OP, name=name, attrs=known.attrs)
        node = self.get("attrs")
        entries = node.entries() if node and node.value else []
        attrs = {key.spelling: attr_spelled(key.spelling, value) for key, value in entries}
        return replace(_ANY_OP, name=name, attrs=attrs)

    @cached_property
    def given_attrs(self) -> Fields:
        if self.op is _ANY_OP:
            return {}
        given = attr_nodes(self.get("attrs"), self.op)
        attr, axes = self.op.axes_attr, self.bindings.get("axes")
        if attr and axes and "axes" in self.fields and axes.value is not None:
            given.setdefault(attr, axes)
        return given

    @cached_property
    def attrs(self) -> dict[str, Any]:
        return read_attrs(
            self.given_attrs, self.op, Scope(self.opset, self.settings.registry).read_attr
        )

    @cached_property
    def tensors(self) -> list[Fields | None]:
        if node := self.get("inputs"):
            tensors = tensor_fields(node)
        elif "graph" in self.fields:
            raise self.start.mistake("a graph needs `inputs`, each with a `name`")
        else:
            tensors = [] if self.op is _ANY_OP else default_tensors(self.op)
        if self.op.operands is not _ANY_OP.operands:
            check_count(self.op, tensors, self.place("inputs"))
        return tensors

    @cached_property
    def graph(self) -> tuple[Graph, Program] | None:
        node = self.get("graph")
        return read_graph(node, self.names, self.opset, self.settings.registry) if node else None

    @cached_property
    def names(self) -> list[str]:
        return input_names(self.tensors, self.place("inputs"))

    @cached_property
    def readers(self) -> list[Reader]:
        everything = range(len(self.tensors))
        if not self.graph:
            return [Reader(self.op, self.attrs, everything)]
        slots: dict[str | None, int] = {name: slot for slot, name in enumerate(self.names)}
        steps = self.graph[1].steps
        readers = [Reader(s.op, s.attrs, [slots.get(name) for name in s.inputs]) for s in steps]
        for body in (body for step in self.graph[1].all_steps for body in step.subgraphs):
            captured: dict[str | None, int | None] = {x: slots.get(x) for x in body.captured}
            inner = body.program.steps
            readers += [Reader(s.op, s.attrs, list(map(captured.get, s.inputs))) for s in inner]
        return [*readers, Reader(_ANY_OP, {}, everything)]

    @cached_property
    def inputs(self) -> tuple[Input | None, ...]:
        return read_inputs(self.tensors, self.readers, self.bindings, self.place("inputs"))

    def uses_default(self, variable: str) -> bool:
        """Return whether any input leaves its shape, dtype, fill or layout to the variable."""
        first_readers = {
            slot: reader.op.operand(position)
            for reader in reversed(self.readers)
            for position, slot in enumerate(reader.slots)
        }
        return any(
            takes_default(variable, tensor, first_readers[slot])
            for slot, tensor in enumerate(self.tensors)
            if tensor is not None
        )

    def legal_axes(self) -> tuple[Sequence[int], int]:
        """Return the axes that `all` and a draw choose from, and the rank that negative ones count
        in.
        """
        shapes = shapes_of(self.inputs)
        first = next((shape for shape in shapes if shape is not None), None)
        rank = len(self.attrs.get("shape") or () if first is None else first)
        if self.op.legal_axes:
            with contextlib.suppress(*HOOK_ERRORS):
                return self.op.legal_axes(shapes, self.attrs), rank
        return range(rank), rank

    def sample(self, prefix: str, name: str, seed: str) -> Sample | None:
        """Return the sample, or report all its mistakes and return None."""
        source = self.start.source
        reports = source.reports
        expect: tuple[WrittenOutput, ...] = ()
        with source:
            tolerance = read_tolerance(node) if (node := self.given("tolerance")) else AUTO
        with source:
            expect, error = read_expect(node) if (node := self.given("expect")) else ((), None)
        with source:
            dtype = data_dtype(self.op, dtypes_of(self.inputs), self.attrs)
            self._check_size(expect)
            broken = self._check_structure()
            calling = (
                read_calling(node, len(self.inputs)) if (node := self.given("call")) else Calling()
            )
        with source:
            known_dtype = dtype if source.reports == reports else None
            check_attrs(self.given_attrs, self.op, known_dtype, self.place("attrs"))
            attrs, outputs = self._settle_outputs(len(expect) or None)
        if source.reports > reports or not self.is_readable():
            return None
        return Sample(
            f"{prefix}/{name}",
            name,
            self.case,
            seed,
            None if self.op is _ANY_OP else self.op,
            self.opset,
            dtype,
            self.inputs,
            attrs,
            frozenset(self.given_attrs),
            outputs,
            expect,
            error,
            tolerance,
            self.graph[1] if self.graph else None,
            broken,
            isinstance(self.op, FunctionOp)
            or (self.op.domain == USERS and not (self.graph or expect or "outputs" in self.fields)),
            calling,
        )

    def is_readable(self) -> bool:
        """Return whether its op, or every op of its graph, is known."""
        return bool(self.graph[1].steps) if self.graph else self.op is not _ANY_OP

    def _check_structure(self) -> tuple[str, ...]:
        node = self.fields.get("structure")
        if node and not self.graph:
            raise node.mistake("`structure` describes a `graph`, and this case has none")
        return broken_claims(node, self.graph[0]) if node and self.graph else ()

    def _settle_outputs(self, written: int | None) -> tuple[Any, int]:
        at = self.place("outputs", "expect")
        asked = at.integer(1) if "outputs" in self.fields else written
        if asked and asked > limits.OUTPUTS:
            raise at.mistake(f"the case asks for more than the limit of {limits.OUTPUTS:,} outputs")
        if written and asked and asked < written:
            raise at.mistake(f"`expect` lists {count(written, 'output')}, more than {asked}")
        if not self.graph:
            return settle_outputs(self.op, self.attrs, asked, at)
        made = len(self.graph[1].outputs)
        if asked not in (None, made):
            raise at.mistake(f"the graph has {count(made, 'output')}, not {asked}")
        return self.attrs, made

    def _check_size(self, expect: Sequence[Any]) -> None:
        given = [each for each in self.inputs if each]
        size = sum(math.prod(each.shape) * each.dtype.itemsize for each in given)
        written = [math.prod(each.shape) for each in expect if getattr(each, "data", None)]
        readers = [each for each in self.readers if each.has_required_attrs]
        grown = (max_output_size(x.op, x.operands(self.inputs), x.attrs) for x in readers)
        made = max([sum(written), *grown])
        size += made * max((each.dtype.itemsize for each in given), default=1)
        if size > self.settings.max_bytes:
            raise self.place("shapes", "inputs").mistake(
                f"a sample of {size:,} bytes is over the limit of {self.settings.max_bytes:,}: "
                "raise it with --opconform-max-bytes"
            )
