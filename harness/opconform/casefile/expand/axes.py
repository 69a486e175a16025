"""The values of `$axes`: listed, all, or drawn from the seed."""

import itertools
from collections.abc import Sequence
from typing import Any

from opconform.casefile.syntax import limits
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.schema import words
from opconform.inputs.seeds import generator
from opconform.wording import show


def sets_an_axis(node: Node) -> bool:
    """Return whether `axis: $axes` stands anywhere in a graph."""
    axis = node.value.get("axis") if isinstance(node.value, dict) else None
    if axis and isinstance(axis.value, str) and "axes" in axis.variables:
        return True
    return "axes" in node.variables and any(map(sets_an_axis, node.children()))


def listed_axes(node: Node, attr: str | None) -> list[Node]:
    """Return each listed entry as the attr takes it: a list for `axes`, or a number for `axis`."""
    entries = node.items("a list of axes, `all`, or {random: N}")
    if not entries:
        raise node.mistake("the list of axes is empty; for one sample without any, write [[]]")
    flat = [entry for entry in entries if isinstance(entry.value, int)]
    if attr == "axes" and flat and len(entries) > 1:
        axes = [entry.value for entry in flat]
        together, apart = show([axes]), show([[axis] for axis in axes])
        raise node.mistake(
            f"{show(axes)} is ambiguous: write {together} for one sample with these axes, "
            f"or {apart} for one each"
        )
    if attr == "axes" and flat:
        return [node]
    if attr == "axis":
        return [
            x.value[0] if isinstance(x.value, list) and len(x.value) == 1 else x for x in entries
        ]
    return entries


def computed_axes(
    node: Node, attr: str | None, legal: Sequence[int], rank: int, seed: str
) -> list[tuple[Node, Node]]:
    """Return each value of `axes: all` or of a draw, with its spelling in the sample's name."""
    if isinstance(node.value, str):
        node.choice(["all"], "word for axes")
        values = [node.holding(each) for each in _all_axes(node, attr, legal)]
        return list(zip(values, values, strict=True))
    fields = node.fields(words("random_axes"), "{random: N}")
    if "random" not in fields:
        raise node.mistake("say how many axes to draw: {random: 2}")
    wanted = fields["random"].integer(1)
    if wanted > len(legal):
        raise fields["random"].mistake(f"can't draw {wanted} distinct axes from {len(legal)}")
    offset = rank if "negative" in fields and fields["negative"].flag() else 0
    drawn = [axis - offset for axis in generator(f"{seed}/axes").permutation(legal).tolist()]
    # The name leaves the draw out, so that it is the same at every seed.
    if attr == "axis":
        return [(node.holding(drawn[n]), node.holding(f"random{n}")) for n in range(wanted)]
    return [(node.holding(drawn[:wanted]), node.holding("random"))]


def _all_axes(node: Node, attr: str | None, legal: Sequence[int]) -> list[Any]:
    if attr == "axis":
        return list(legal)
    if 2 ** len(legal) > limits.SAMPLES_PER_FILE:
        limit = f"the limit of {limits.SAMPLES_PER_FILE:,} samples a file"
        raise node.mistake(f"the subsets of {len(legal)} axes are over {limit}")
    sizes = range(1, len(legal) + 1)
    return [list(subset) for size in sizes for subset in itertools.combinations(legal, size)]
