"""Identity, of a tensor, a sequence or an optional."""

from opconform_reference.core.dtypes import BF16, CLASSIC, STRING, Array, since
from opconform_reference.core.operand import Operand
from opconform_reference.ops.unary import op

VERSIONS = {
    1: CLASSIC,
    **dict.fromkeys((13, 14, 16), CLASSIC | BF16),
    **since(19),
}


@op(
    "Identity",
    {opset: types | STRING for opset, types in VERSIONS.items()},
    operands={"x": Operand(forms={"tensor": 1, "sequence": 14, "optional": 16})},
)
def identity(x: Array) -> Array:
    return x
