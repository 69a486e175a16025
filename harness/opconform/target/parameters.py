"""What each parameter of a kernel is for: an input, an attr, or the output buffer `out`."""

from collections.abc import Mapping, Sequence
from inspect import Parameter
from typing import NamedTuple

from opconform.model.registry import Registry
from opconform_reference.core.op import Op

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_GATHERING = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


class Roles(NamedTuple):
    inputs: tuple[str, ...] = ()
    attrs: tuple[str, ...] = ()
    takes_out: bool = False


def roles_of(
    parameters: Mapping[str, Parameter], op: Op, graph_inputs: Sequence[str], registry: Registry
) -> Roles:
    """Decide what each parameter takes. `graph_inputs` names the inputs of a graph's op."""
    valid = {name for version in (op, *registry.versions(op.name)) for name in version.attrs}
    inputs = _inputs(parameters, op, graph_inputs, special=valid | {"out"})
    others = [x for x in parameters.values() if x.kind not in _GATHERING and x.name not in inputs]
    takes_out = "out" not in valid and any(each.name == "out" for each in others)
    # A keyword-only parameter with a default keeps it, where the op has no such attr.
    attrs = tuple(
        each.name
        for each in others
        if each.name in valid or (each.default is each.empty and each.name != "out")
    )
    return Roles(inputs, attrs, takes_out)


def _inputs(
    parameters: Mapping[str, Parameter], op: Op, graph_inputs: Sequence[str], special: set[str]
) -> tuple[str, ...]:
    """Return the positional parameters that take inputs.

    One with a `special` name does so only where the others are too few: if the op calls one of its
    own inputs by that name, or if the op could never be called otherwise.
    """
    positional = [name for name, each in parameters.items() if each.kind in POSITIONAL]
    inputs = {name for name in positional if name not in special}
    operands = [each for each in op.operands if not each.variadic]
    own_names = graph_inputs or [each.name for each in operands]
    if len(inputs) < len(own_names):
        inputs.update(name for name in positional if name in own_names)
    if not any(each.kind is Parameter.VAR_POSITIONAL for each in parameters.values()):
        lacking = max(0, sum(not each.optional for each in operands) - len(inputs))
        inputs.update([name for name in positional if name not in inputs][:lacking])
    return tuple(name for name in positional if name in inputs)
