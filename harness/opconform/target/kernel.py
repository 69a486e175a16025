"""A kernel: which samples it takes, going by its declaration and parameters, and how to call it."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import Parameter
from typing import Any, NamedTuple

import numpy as np

from opconform.model.registry import Registry, binding_op, usual_version
from opconform.model.sample import Sample, layouts_of
from opconform.target.parameters import POSITIONAL, Roles, roles_of
from opconform.wording import count, show, unknown
from opconform_reference.core.context import Precision
from opconform_reference.core.dtypes import STRING, DType
from opconform_reference.core.op import DEFAULT_OPSET, LATEST_OPSET, Attrs, Op


class Unsupported(Exception):
    """Raise this from a kernel or a runtime to say that it does not handle an input.

    The sample is skipped as `unsupported`, and the exception's message is shown as the reason. It
    never counts as a pass, not even for a sample with `expect: error`.

    Examples:
        >>> import numpy as np
        >>> import opconform
        >>> target = opconform.Target("mine")
        >>> @target.kernel("Relu", dtypes=["float32"])
        ... def relu(x):
        ...     if x.size % 4:
        ...         raise opconform.Unsupported("the size must be a multiple of 4")
        ...     return np.maximum(x, 0)
    """


class NotTheKernelsFault(Exception):
    """Raised inside a kernel by the harness: the code under test was not reached."""


class KernelRequirements(NamedTuple):
    """What a kernel must take to run a call."""

    op: Op
    opset: int
    dtype: DType
    attrs: Attrs
    layouts: Sequence[str]  # one for each input
    graph_inputs: tuple[str, ...] = ()  # their names, if a graph defines the op

    @classmethod
    def of(cls, sample: Sample) -> "KernelRequirements":
        assert sample.op
        names = tuple(x.name for x in sample.inputs if x and x.name and sample.graph)
        layouts = layouts_of(sample.inputs)
        return cls(sample.op, sample.opset, sample.dtype, sample.attrs, layouts, names)


@dataclass(frozen=True, eq=False)
class Kernel:
    op: str
    function: Callable[..., Any]
    dtypes: frozenset[str] | None = None
    since: int | None = None
    until: int | None = None
    layouts: bool = False
    precision: Precision = Precision()  # noqa: RUF009
    over_read: int = 0
    mutates: tuple[tuple[str | int, int], ...] = ()  # an argument, and the output that it holds
    scratch: tuple[str | int, ...] = ()
    # They depend on the op, which may not be defined yet, so `choose_kernel` fills them in.
    roles: Roles = Roles()  # noqa: RUF009

    def __eq__(self, other: object) -> bool:
        """Compare by declaration, so that a kernel from `choose_kernel` equals the one that was
        declared.
        """
        if not isinstance(other, Kernel) or self.function is not other.function:
            return False
        mine, theirs = (
            (x.declaration, x.precision, x.over_read, x.mutates, x.scratch) for x in (self, other)
        )
        return mine == theirs

    def __hash__(self) -> int:
        return hash((self.op, id(self.function)))

    @functools.cached_property
    def parameters(self) -> Mapping[str, Parameter]:
        if not callable(self.function):
            raise TypeError(f"the {self.op} kernel must be a function, not {self.function!r}")
        if isinstance(self.function, np.ufunc):
            names = (f"x{index}" for index in range(self.function.nin))
            return {name: Parameter(name, Parameter.POSITIONAL_ONLY) for name in names}
        try:
            parameters = inspect.signature(self.function).parameters
        except ValueError:  # a built-in function that doesn't say
            return {"inputs": Parameter("inputs", Parameter.VAR_POSITIONAL)}
        bound = self.function.keywords if isinstance(self.function, functools.partial) else ()
        return {name: each for name, each in parameters.items() if name not in bound}

    @functools.cached_property
    def _kinds(self) -> set[Any]:
        return {each.kind for each in self.parameters.values()}

    @property
    def takes_out(self) -> bool:
        return self.roles.takes_out

    @property
    def can_refuse(self) -> bool:
        """Whether it can be offered invalid input although it takes `out`."""
        return bool(getattr(self.function, "can_refuse", False))

    def check_attrs(self, registry: Registry) -> None:
        """Raise `TypeError` if the kernel names an attr that no version of a known op has."""
        parameters = self.parameters.values()
        if binding_op(registry, self.op):
            valid = {name for op in registry.versions(self.op) for name in op.attrs} | {"out"}
            for each in parameters:
                if each.kind is Parameter.KEYWORD_ONLY and each.name not in valid:
                    problem = unknown(f"{self.op} attr", each.name, valid - {"out"})
                    raise TypeError(f"the {self.op} kernel names an {problem}")

    @functools.cached_property
    def declaration(self) -> tuple[Any, ...]:
        """What tells it from the target's other kernels, in any process."""
        shape = tuple(
            (each.kind.name, each.name, each.default is each.empty)
            for each in self.parameters.values()
        )
        return self.op, self.dtypes, self.since, self.until, self.layouts, shape

    def refusal(
        self, requirements: KernelRequirements, registry: Registry
    ) -> tuple[int, str] | None:
        """Return why the kernel can't run a call, with a rank that is higher the nearer it came."""
        op = requirements.op
        if not self._covers(op, requirements.opset, registry):
            return 0, f"no {op.name} kernel for opset {requirements.opset}"
        # Text goes only to a kernel that asks for it, unless the op takes nothing else.
        is_unasked = requirements.dtype == "string" and op.dtypes != STRING
        if is_unasked if self.dtypes is None else requirements.dtype not in self.dtypes:
            return 1, f"no {op.name} kernel for {requirements.dtype}"
        roles = self.for_op(op, requirements.graph_inputs, registry).roles
        reached = set(roles.attrs)
        if Parameter.VAR_KEYWORD in self._kinds:
            reached = op.attrs.keys() - set(roles.inputs)
        for name, attr in op.attrs.items():
            if name not in reached and requirements.attrs[name] != attr.default:
                setting = f"{name}={show(requirements.attrs[name])}"
                return 2, f"the {op.name} kernel does not name the attr {name} ({setting})"
        slots, given = roles.inputs, len(requirements.layouts)
        required = [name for name in slots if self.parameters[name].default is Parameter.empty]
        unlimited = Parameter.VAR_POSITIONAL in self._kinds
        if given < len(required) or (given > len(slots) and not unlimited):
            takes = ", ".join(slots)
            problem = f"the {op.name} kernel takes ({takes}), not {count(given, 'input')}"
            is_clash = roles.takes_out and given == len(slots) + 1
            return 3, problem + "; its `out` is the output buffer, and no input" * is_clash
        if not self.layouts and (odd := set(requirements.layouts) - {"contiguous"}):
            return 4, f"the {op.name} kernel takes no {min(odd)} layout: it needs layouts=True"
        return None

    def keywords(self, attrs: Attrs) -> dict[str, Any]:
        """Return the attrs that the kernel names, with None for one that this version lacks."""
        named = {name: attrs.get(name) for name in self.roles.attrs}
        if Parameter.VAR_KEYWORD not in self._kinds:
            return named
        return {name: x for name, x in attrs.items() if name not in self.roles.inputs} | named

    def positions_of(self, key: str | int, op: Op, count: int) -> list[int]:
        """Return the inputs that `mutates` or `scratch` means by a position or a name.

        The name is the kernel's, or else the op's. That of a list, or of `*args`, means its items.
        """
        if isinstance(key, int):
            if key >= len(op.operands) and not any(each.variadic for each in op.operands):
                problem = f"position {key}, but the op's inputs end at {len(op.operands) - 1}"
                raise NotTheKernelsFault(f"the {self.op} kernel's declaration names {problem}")
            return [key] if key < count else []
        own, of_op = self.roles.inputs, [each.name for each in op.operands]
        names = enumerate(own if key in own else of_op)
        found = {n for n, name in names if key in (name, name.partition("[")[0])}
        gathered = [x.name for x in self.parameters.values() if x.kind is x.VAR_POSITIONAL]
        if key in gathered:
            found.update(range(len(self.roles.inputs), count))
        if not found and key not in gathered and not (key == "grad" and key in self.scratch):
            problem = unknown("argument", key, {*own, *of_op})
            raise NotTheKernelsFault(f"the {self.op} kernel's declaration names an {problem}")
        return sorted(position for position in found if position < count)

    def call(self, inputs: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        rest, by_name, arguments = list(inputs), dict(keywords), []
        for each in self.parameters.values():
            if each.kind in POSITIONAL:
                if each.name in by_name:
                    arguments.append(by_name.pop(each.name))
                else:
                    arguments.append(rest.pop(0) if rest else each.default)
        return self.function(*arguments, *rest, **by_name)

    def _covers(self, op: Op, opset: int, registry: Registry) -> bool:
        if not (self.since or 1) <= opset <= (self.until or LATEST_OPSET):
            return False
        usual = usual_version(registry, op.name)
        written_for = self.until or max(DEFAULT_OPSET, self.since or 1, usual.since if usual else 1)
        if opset == written_for or (self.since and opset < written_for):
            return True
        meant, actual = registry.lookup(op.name, written_for), registry.lookup(op.name, opset)
        return not (meant and actual) or meant.function is actual.function

    @functools.lru_cache(maxsize=1024)  # noqa: B019
    def for_op(self, op: Op, graph_inputs: tuple[str, ...], registry: Registry) -> "Kernel":
        """Return the same kernel, with its `roles`."""
        return replace(self, roles=roles_of(self.parameters, op, graph_inputs, registry))


def choose_kernel(
    kernels: Sequence[Kernel], requirements: KernelRequirements, registry: Registry
) -> Kernel:
    """Return the most specific kernel that takes a call. Raises `Unsupported` if none does."""
    candidates = [kernel for kernel in kernels if kernel.op == requirements.op.name]
    candidates.sort(key=lambda kernel: len(kernel.dtypes) if kernel.dtypes else 100)
    refusals = [(-1, f"no {requirements.op.name} kernel")]
    for kernel in candidates:
        if (refusal := kernel.refusal(requirements, registry)) is None:
            return kernel.for_op(requirements.op, requirements.graph_inputs, registry)
        refusals.append(refusal)
    raise Unsupported(max(refusals)[1])
