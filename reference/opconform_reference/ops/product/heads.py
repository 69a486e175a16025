"""The two forms of a transformer's tensors: [batch, head, token, size] and [batch, token, all]."""

from opconform_reference.core.dtypes import Array, Shape
from opconform_reference.core.validity import require


def split_heads(x: Array, heads: int | None, attr: str) -> Array:
    """In the form of rank 4. `heads` is the value of the attr of that name."""
    require(x.ndim in (3, 4), f"the rank must be 3 or 4, not {x.ndim}")
    if x.ndim == 4:
        require(not heads or heads == x.shape[1], f"`{attr}` is not the input's {x.shape[1]}")
        return x
    require(heads and heads > 0, f"rank 3 needs a positive `{attr}`")
    batch, count, tokens, size = split_shape(x.shape, heads)
    require(count * size == x.shape[2], f"{x.shape[2]} is not {count} heads of one size")
    return x.reshape(batch, tokens, count, size).swapaxes(1, 2)


def split_shape(shape: Shape | None, heads: int | None) -> Shape:
    """The shape in the form of rank 4; ones if it is in neither form."""
    match shape:
        case (batch, tokens, hidden):
            count = max(heads or 1, 1)
            return batch, count, tokens, hidden // count
        case (batch, count, tokens, size):
            return batch, count, tokens, size
    return 1, 1, 1, 1


def join_heads(x: Array, rank: int) -> Array:
    """From the form of rank 4 to that of `rank`."""
    batch, heads, tokens, size = x.shape
    return x if rank == 4 else x.swapaxes(1, 2).reshape(batch, tokens, heads * size)
