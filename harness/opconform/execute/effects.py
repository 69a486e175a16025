"""What a kernel does besides returning results: it may write to arguments, and run backward."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from opconform.execute.backward import as_real, gradients
from opconform.model.sample import View
from opconform.wording import count


class Argument(NamedTuple):
    """How one input is given to a kernel."""

    name: str  # as messages call it, such as "input 0" or "argument weight"
    key: str | int  # as `scratch=` lists it
    may_change: bool = False
    view: View | None = None
    device: str | None = None  # if it is not the target's


class Effects(NamedTuple):
    """The kernel's outputs are what it returns, with written arguments among them.

    Gradients come after all of those.
    """

    written: Mapping[int, int] = {}  # for an output's number, the input that holds it
    returned: int | None = None  # how many outputs it must return, if that is fixed
    gradients: tuple[int, ...] = ()  # the inputs that get one
    # In the structure of the outputs: an upstream gradient for each that has one, and else None.
    upstream: Sequence[Any] = ()
    may_change_upstream: bool = False


class WrongStructure(Exception):
    """The kernel's results can't be matched with the reference's."""


def outputs_after(returned: Any, tensors: Sequence[Any], effects: Effects) -> list[Any]:
    """Return the outputs of the forward pass, given what the kernel returned and its arguments."""
    wanted = effects.returned
    # To a Python function's caller, a list of results is as good as a tuple.
    several = tuple if wanted is None else list | tuple
    outputs = list(returned) if isinstance(returned, several) else [returned]
    if returned is None and (effects.written or wanted is not None):
        outputs = [None] * (wanted or 0)
    if wanted is None or len(outputs) > wanted:
        written = [tensors[position] for position in effects.written.values()]
        outputs = [x for x in outputs if not any(x is each for each in written)]
    if wanted is not None and len(outputs) != wanted:
        found = count(len(outputs), "output")
        raise WrongStructure(f"the kernel returns {found}, and the reference {wanted}")
    for number, position in sorted(effects.written.items()):
        outputs += [None] * (number - len(outputs))
        outputs.insert(number, tensors[position])
    return outputs


def run_backward(
    outputs: Sequence[Any], effects: Effects, leaves: Sequence[Any], give: Callable[..., Any]
) -> list[Any]:
    """Return the gradients, or None for each if the outputs allow no backward pass.

    `give` takes an upstream gradient's array, its output and the output's number, and returns the
    tensor for it.
    """
    pairs = [
        (output, array, number)
        for number, each in enumerate(zip(outputs, effects.upstream, strict=False))
        for output, array in _with_upstream(*each)
    ]
    # The comparison of the outputs says what is wrong with one that doesn't fit.
    if not all(_fits(output, array) for output, array, _ in pairs):
        return [None] * len(leaves)
    if not any(output.requires_grad for output, _, _ in pairs):
        return [None] * len(leaves)
    for output, _, number in pairs:
        if not output.requires_grad:
            raise WrongStructure(
                f"output {number} has no gradient function, but the reference's has. If the kernel "
                "is not meant to differentiate it, detach it in the reference"
            )
    upstream = [give(array, output, number) for output, array, number in pairs]
    return gradients([output for output, _, _ in pairs], upstream, leaves)


def _with_upstream(output: Any, upstream: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(upstream, list):
        items = dict(enumerate(output)) if isinstance(output, list | tuple) else {}
        for index, each in enumerate(upstream):
            yield from _with_upstream(items.get(index), each)
    elif isinstance(upstream, dict):
        for key, each in upstream.items():
            yield from _with_upstream(
                output.get(key) if isinstance(output, Mapping) else None, each
            )
    elif upstream is not None:
        yield output, upstream


def _fits(output: Any, upstream: Any) -> bool:
    if not hasattr(output, "requires_grad"):
        return False
    output = as_real(output.detach())
    return output.shape == upstream.shape and str(output.dtype) == f"torch.{upstream.dtype}"
