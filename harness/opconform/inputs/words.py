"""Generated values of the dtype string."""

import numpy as np

from opconform_reference.core.dtypes import Array
from opconform_reference.core.operand import FillContext

# They are few, so that equal ones meet. They differ in case, length, spacing and bytes per letter.
_WORDS = np.array(
    [
        *("", "a", "A", "ab", "a b", "Ab,c", " b  a ", "a,,b,", "10", "the"),
        *("caf\u00e9", "\u65e5\u672c \u8a9e", "\U0001f600"),
        *("a text that no short buffer holds, 1", "a text that no short buffer holds, 2"),
    ],
    object,
)


def words(fill_ctx: FillContext) -> Array:
    """Draw from a small vocabulary."""
    places = fill_ctx.rng.integers(len(_WORDS), size=fill_ctx.shape)
    return _WORDS[np.ravel(places)].reshape(fill_ctx.shape)
