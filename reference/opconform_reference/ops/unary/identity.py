"""Identity, of tensors only."""

from opconform_reference.core.dtypes import BF16, CLASSIC, Array, since
from opconform_reference.ops.unary import op

VERSIONS = {
    1: CLASSIC,
    **dict.fromkeys((13, 14, 16), CLASSIC | BF16),
    **since(19),
}


@op("Identity", VERSIONS)
def identity(x: Array) -> Array:
    return x
