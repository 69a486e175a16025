"""Converts between [batch, head, token, size] and [batch, token, head * size] tensors."""

from opconform_reference.core.dtypes import Array, Shape
from opconform_reference.core.validity import require


def split_heads(x: Array, heads: int | None, attr: str) -> Array:
    """Return x as [batch, head, token, size]. `heads` is the value of the attr named `attr`."""
    require(x.ndim in (3, 4), f"the rank must be 3 or 4, not {x.ndim}")
    if x.ndim == 4:
        require(
            not heads or heads == x.shape[1],
            f"`{attr}` is {heads}, but the input has {x.shape[1]} heads",
        )
        return x
    require(heads and heads > 0, f"an input of rank 3 needs a positive `{attr}`")
    batch, count, tokens, size = split_shape(x.shape, heads)
    require(
        count * size == x.shape[2],
        f"a last size of {x.shape[2]} cannot be split into {count} equal heads",
    )
    return x.reshape(batch, tokens, count, size).swapaxes(1, 2)


def split_shape(shape: Shape | None, heads: int | None) -> Shape:
    """Return a shape as [batch, head, token, size], or all ones if its rank is not 3 or 4."""
    match shape:
        case (batch, tokens, hidden):
            count = max(heads or 1, 1)
            return batch, count, tokens, hidden // count
        case (batch, count, tokens, size):
            return batch, count, tokens, size
    return 1, 1, 1, 1


def join_heads(x: Array, rank: int) -> Array:
    """Convert x from [batch, head, token, size] to the form that has this rank."""
    batch, heads, tokens, size = x.shape
    return x if rank == 4 else x.swapaxes(1, 2).reshape(batch, tokens, heads * size)
