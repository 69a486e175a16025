"""`Operation`: one recorded call of an operator, as an error rule sees it."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import torch
from torch import Tensor

from opconform_torch.arithmetic import Arithmetic
from opconform_torch.python_numbers import NumberErrors
from opconform_torch.tracked import Tracked

# The arguments that say where elements go. Any other tensor holds the elements themselves.
_SELECTORS = ("index", "indices", "mask", "condition", "repeats", "target")
_LISTS = (list, tuple)


def map_leaves(function: Callable[[Any], Any], kind: type, value: Any) -> Any:
    """Apply a function to an operator's argument, or to its items, where they are of one kind."""
    if isinstance(value, _LISTS) and not isinstance(value, kind):
        return [map_leaves(function, kind, item) for item in value]
    return function(value) if isinstance(value, kind) else value


def leaves(kind: type, value: Any) -> Iterator[Any]:
    if isinstance(value, kind):
        yield value
    elif isinstance(value, _LISTS):
        for item in value:
            yield from leaves(kind, item)


class Formal(NamedTuple):
    """An argument in an operator's schema."""

    name: str
    type: str
    default: Any
    kwarg_only: bool


@functools.cache
def formals_of(operator: Any) -> list[Formal]:
    schema = operator._schema.arguments
    return [Formal(x.name, str(x.type), x.default_value, x.kwarg_only) for x in schema]


@dataclass(frozen=True)
class Operation:
    operator: Any  # a `torch.ops` overload, or None for a step that only tracks memory
    name: str  # without its namespace and overload, such as "add"
    arguments: Mapping[str, Any]  # by their names in the schema, with a `Tracked` for each tensor
    dtypes: Sequence[torch.dtype]  # of the tensors that it returned
    device: torch.device  # on which it is replayed
    arithmetic: Arithmetic
    has_company: bool  # it is part of a longer chain of arithmetic, which a kernel may regroup
    number_errors: NumberErrors
    has_statistics: bool = True  # a later sum needs those of its results
    is_a_block: bool = False  # of a larger call

    def __getitem__(self, name: str) -> Any:
        """Return an argument, or its default, or None if this overload lacks it."""
        if name in self.arguments:
            return self.arguments[name]
        return next((x.default for x in formals_of(self.operator) if x.name == name), None)

    @functools.cached_property
    def operands(self) -> list[Tracked]:
        return list(leaves(Tracked, list(self.arguments.values())))

    @property
    def first(self) -> Tracked:
        return self.operands[0]

    @property
    def data(self) -> list[Tracked]:
        """The operands that are no indices or masks."""
        given = [value for name, value in self.arguments.items() if not self._selects(name)]
        return list(leaves(Tracked, given))

    def changed(self, **fields: Any) -> "Operation":
        """A quicker `dataclasses.replace`, since each rule makes several of these."""
        other = object.__new__(Operation)
        vars(other).update(vars(self), **fields)
        if "arguments" in fields:
            vars(other).pop("operands", None)
        return other

    def with_arguments(self, /, **arguments: Any) -> "Operation":
        return self.changed(arguments={**self.arguments, **arguments})

    def with_operands(self, change: Callable[[Tracked], Tracked]) -> "Operation":
        changed = {name: map_leaves(change, Tracked, x) for name, x in self.arguments.items()}
        return self.changed(arguments=changed)

    def with_values(self, values: Mapping[Tracked, Tensor]) -> "Operation":
        """Return the same call with certain values in place of some operands."""
        certain = {x: x.as_certain(value) for x, value in values.items()}
        return self.with_operands(lambda x: certain.get(x, x))

    def with_data(self, change: Callable[[Tracked], Tracked]) -> "Operation":
        """Return the same call with each of its `data` operands changed."""
        changed = {
            name: map_leaves(change, Tracked, value)
            for name, value in self.arguments.items()
            if not self._selects(name)
        }
        return self.with_arguments(**changed)

    def run(self, pick: Callable[[Tracked], Tensor] | None = None, /, **replaced: Any) -> Any:
        """Call the operator in float64.

        `pick` gives the tensor that stands for each of the `data` operands; by default its value.
        """
        positional, keywords = [], {}
        for formal in formals_of(self.operator):
            name = formal.name
            if name in replaced:
                value = replaced[name]
            elif name in self.arguments:
                chosen = pick if pick and not self._selects(name) else _value_of
                value = map_leaves(chosen, Tracked, self.arguments[name])
            else:
                continue
            if isinstance(value, Tensor) and "Tensor" not in formal.type:
                value = value.item()
            if formal.kwarg_only:
                keywords[name] = value
            else:
                positional.append(value)
        return self.operator(*positional, **keywords)

    def results(self, pick: Callable[[Tracked], Tensor] | None = None) -> list[Tensor]:
        """Call the operator as `run` does, and list the tensors that it returns."""
        return list(leaves(Tensor, self.run(pick)))

    def run_on(self, tensor: Tensor) -> Any:
        """Call an operator that has one `data` operand, with this tensor in its place."""
        return self.run(lambda _: tensor)

    def results_at_ends(self) -> tuple[list[Tensor], list[Tensor]]:
        """List the results for the least right values of the `data`, and for the greatest."""
        return self.results(lambda x: x.limits()[0]), self.results(lambda x: x.limits()[1])

    def _selects(self, name: str) -> bool:
        value = self.arguments[name]
        return name in _SELECTORS and not any(x.is_float for x in leaves(Tracked, value))


def _value_of(x: Tracked) -> Tensor:
    return x.value


# From a call, its results with their errors. The replay fills in their dtypes and their labels.
Rule: TypeAlias = Callable[[Operation], Tracked | Sequence[Tracked]]
