"""Writes a model in ONNX, for any runtime that reads it."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from opconform import Unsupported
from opconform.model.program import FromTensor, Model, Program, Step, Subgraph
from opconform.model.registry import default_registry, node_domain
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType, dtype_of
from opconform_reference.core.op import ONNX, USERS, Op
from opconform_reference.core.validity import InvalidInput
from opconform_targets.onnx.lowering import require_same_meaning
from opconform_targets.onnx.subgraphs import first_inputs, make_names_unique
from opconform_targets.onnx.values import named_type, proto_of, type_of

Lazy = Callable[[], Any]

_INT64_MIN = -(2**63)
# For ops without a schema. ONNX infers the other types from the value.
_ATTRIBUTE_TYPES = {
    "float": onnx.AttributeProto.FLOAT,
    "floats": onnx.AttributeProto.FLOATS,
    "ints": onnx.AttributeProto.INTS,
    "texts": onnx.AttributeProto.STRINGS,
}


def to_onnx(model: Model, newest_opset: int | None = None) -> Any:
    """Return the model at its own opset, or at the newest that the runtime and onnx read.

    The outputs' types are left for the runtime to infer, so that they are under test too.
    """
    has_onnx_op = any(step.op.domain == ONNX for step in model.program.all_steps)
    own = model.opset if has_onnx_op else max(model.opset, 13)
    older = min(own, newest_opset or own, onnx.defs.onnx_opset_version())
    if older < own:
        require_same_meaning(model, older)
    given = {name: functools.partial(model.inputs.get, name) for name in model.inputs}
    builder = _Builder(model.program, given, older)
    builder.initializers += [proto_of(model.inputs[x], x) for x in sorted(model.constants)]
    for step in model.program.steps:
        builder.add(step)
    inputs = [helper.make_value_info(name, type_of(x, "sizes")) for name, x in feeds(model).items()]
    outputs = [helper.make_empty_tensor_value_info(name) for name in model.program.outputs]
    graph = helper.make_graph(builder.nodes, "sample", inputs, outputs, builder.initializers)
    opsets = [helper.make_opsetid(ONNX, builder.opset)]
    opsets += [helper.make_opsetid(x, 1) for x in sorted(builder.domains - {ONNX})]
    # Before IR version 4, an initializer had to be an input too.
    ir_version = max(helper.find_min_ir_version_for(opsets, ignore_unknown=True), 4)
    return helper.make_model(graph, opset_imports=opsets, ir_version=ir_version)


def feeds(model: Model) -> dict[str, Array]:
    """Return the inputs that are given when the model runs."""
    return {name: x for name, x in model.inputs.items() if name not in model.constants}


class _Builder:
    """Writes one graph. `given` has a function for an example of each tensor that no step makes."""

    def __init__(self, program: Program, given: Mapping[str, Lazy], opset: int) -> None:
        self.program, self.given, self.opset = program, given, opset
        self.nodes: list[Any] = []
        self.initializers: list[Any] = []
        self.domains: set[str] = set()

    def add(self, step: Step) -> None:
        if step.op.name == "Reverse":
            self._add_reverse(step)
            return
        op = step.op
        schema = schema_of(op, self.opset)
        if schema and schema.deprecated:
            raise Unsupported(f"ONNX removed {op.name} in opset {schema.since_version}")
        if not schema and op.domain == USERS and not node_domain(op):
            raise Unsupported(f"ONNX has no {op.name} at opset {self.opset}")
        # Defaults are left to the runtime, unless the case spelled them out.
        settings = {
            name: value
            for name, value in step.attrs.items()
            if value is not None and (name in step.written or value != op.attrs[name].default)
        }
        inputs = self._inputs(step, schema, settings) if schema else [x or "" for x in step.inputs]
        outputs = list(step.outputs)
        if not op.outputs:  # all of them are optional, so the node skips those that nothing reads
            read = {*self.program.outputs, *(x for each in self.program.steps for x in each.reads)}
            outputs = [name if name in read else "" for name in outputs]
        node = helper.make_node(op.op_type, inputs, outputs, step.name, domain=node_domain(op))
        self.domains.add(node.domain)
        for name, value in settings.items():
            if not schema or name in schema.attributes:
                kind = op.attrs[name].kind
                if isinstance(value, FromTensor):
                    raise Unsupported(f"ONNX's {op.label} does not take `{name}` as a tensor")
                if kind == "dtype":
                    value = helper.np_dtype_to_tensor_dtype(value.numpy)
                elif kind == "graph":
                    value = self._subgraph(step, name, value)
                elif kind == "type":
                    value = named_type(value)
                elif kind == "tensor":
                    value = (_sparse if name == "sparse_value" else _dense)(value.array)
                code = schema.attributes[name].type.value if schema else _ATTRIBUTE_TYPES.get(kind)
                node.attribute.append(helper.make_attribute(name, value, attr_type=code))
        self.nodes.append(node)

    def _inputs(self, step: Step, schema: Any, settings: dict[str, Any]) -> list[str]:
        """Return the operands, and the settings that this version takes as inputs, in order."""
        operands = [name or "" for name in step.inputs]
        inputs = []
        for formal in schema.inputs:
            name = formal.name.lower()
            is_operand = name in (operand.name for operand in step.op.operands)
            if name not in step.op.attrs or name in schema.attributes or is_operand:
                inputs.append(operands.pop(0) if operands else "")
            elif isinstance(step.attrs[name], FromTensor):
                inputs.append(step.attrs[name].name)
            elif name in settings or formal.option.name == "Single":
                inputs.append(self._constant(step, name, self._setting(step, name)))
            else:
                inputs.append("")
        inputs += operands
        while inputs and not inputs[-1]:
            inputs.pop()
        return inputs

    def _setting(self, step: Step, name: str) -> Array:
        value, kind = step.attrs[name], step.op.attrs[name].kind
        if kind == "scalar":
            return dtypes.cast(np.array(value), self._data_dtype(step))
        value = () if value is None else value
        array = np.array(value, np.float32 if kind == "floats" else np.int64)
        return array.reshape(1) if step.op.name == "TopK" else array

    def _subgraph(self, step: Step, attr: str, body: Subgraph) -> Any:
        """Its inputs get their types, and the rest is left for the runtime to infer."""
        operands = [self._typical(name) if name else None for name in step.inputs]
        examples = dict(zip(body.inputs, first_inputs(step, operands), strict=False))
        given = {name: functools.partial(self._example, name) for name in body.captured}
        given |= {name: functools.partial(examples.get, name) for name in body.inputs}
        inner = _Builder(body.program, given, self.opset)
        for each in body.program.steps:
            inner.add(each)
        self.domains |= inner.domains
        inputs = [helper.make_empty_tensor_value_info(name) for name in body.inputs]
        for position, (declared, x) in enumerate(zip(inputs, examples.values(), strict=False)):
            is_counter = step.op.name == "Loop" and position < 2  # the rest may change shape
            declared.type.CopyFrom(type_of(x, "sizes" if is_counter else ""))
        outputs = list(body.outputs)
        for position, name in enumerate(body.outputs):
            if name in body.captured or name in outputs[:position]:  # ONNX allows neither
                outputs[position] = f"{name}/{position}"
                inner.nodes.append(helper.make_node("Identity", [name], [outputs[position]]))
        declared_outputs = list(map(helper.make_empty_tensor_value_info, outputs))
        if step.op.name == "SequenceMap":  # ONNX expands it to a Loop, by these types
            for declared, name in zip(declared_outputs, body.outputs, strict=True):
                declared.type.CopyFrom(type_of(inner._typical(name)))
        graph = helper.make_graph(inner.nodes, attr, inputs, declared_outputs, inner.initializers)
        make_names_unique(graph, f"{step.outputs[0]}/{attr}/")
        return graph

    def _typical(self, name: str) -> Any:
        try:
            return self._example(name)
        except InvalidInput:
            raise Unsupported(f"the reference can't tell the type of {name!r}") from None

    def _add_reverse(self, step: Step) -> None:
        """Add a Reverse, which ONNX lacks, as a Slice with steps of -1."""
        data, named = step.inputs[0] or "", step.attrs["axes"]
        rank, dtype = self._example(data).ndim, self._data_dtype(step)
        as_slice = default_registry().lookup("Slice", self.opset)
        if not as_slice or as_slice.since < 11 or dtype not in as_slice.dtypes:
            raise Unsupported(f"Reverse runs as a Slice, which takes no {dtype} at this opset")
        axes = range(rank) if named is None else named
        axes = [-1 - axis if step.attrs["innermost_first"] else axis for axis in axes]
        # An axis that is named twice flips once; one out of range is the runtime's to refuse.
        axes = list({axis % rank if -rank <= axis < rank else axis: axis for axis in axes}.values())
        if not axes:
            self.nodes.append(helper.make_node("Identity", [data], step.outputs, step.name))
            return
        each = len(axes)
        settings = {"starts": [-1] * each, "ends": [_INT64_MIN] * each, "axes": axes}
        settings["steps"] = [-1] * each
        names = [self._constant(step, key, np.array(x, np.int64)) for key, x in settings.items()]
        self.nodes.append(helper.make_node("Slice", [data, *names], step.outputs, step.name))

    def _constant(self, step: Step, setting: str, value: Array) -> str:
        name = f"{step.name}/{setting}"
        self.initializers.append(numpy_helper.from_array(value, name))
        return name

    def _data_dtype(self, step: Step) -> DType:
        return dtype_of(self._example(step.inputs[step.op.data] or ""))

    def _example(self, name: str) -> Array:
        """Return an array with a tensor's dtype and shape: the input, or the reference's."""
        example: Array = (self.given.get(name) or self._intermediates[name])()
        return example

    @functools.cached_property
    def _intermediates(self) -> dict[str, Lazy]:
        """A function for each intermediate tensor.

        None runs early, since a step may be invalid on purpose.
        """
        return self.program.run(self.given, Step.lazy_results, self.program.results)


def _dense(array: Array) -> Any:
    return numpy_helper.from_array(array)


def _sparse(array: Array) -> Any:
    flat = array.ravel()
    places = np.flatnonzero(dtypes.widen(flat)).astype(np.int64)
    return helper.make_sparse_tensor(_dense(flat[places]), _dense(places), array.shape)


@functools.lru_cache(maxsize=4096)
def schema_of(op: Op, opset: int) -> Any:
    """Return ONNX's schema of an op, or None for one that ONNX does not define."""
    domain = node_domain(op)
    version = opset if domain == ONNX else op.since
    is_defined = onnx.defs.has(op.op_type, version, domain)
    return onnx.defs.get_schema(op.op_type, version, domain) if is_defined else None
