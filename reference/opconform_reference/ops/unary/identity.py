"""Identity, of tensors only."""

from opconform_reference.core.dtypes import ALL, BF16, CLASSIC, Array
from opconform_reference.ops.unary import op

VERSIONS = {
    1: CLASSIC,
    **dict.fromkeys((13, 14, 16), CLASSIC | BF16),
    **dict.fromkeys((19, 21, 23, 24), ALL),
}


@op("Identity", VERSIONS)
def identity(x: Array) -> Array:
    return x
