"""The kinds of ONNX Runtime's fused ops."""

from opconform.expected.rules import monotone, products
from opconform.expected.rules.kinds import ESTIMATED, Kind, elementwise
from opconform.expected.rules.monotone import at, at_corners
from opconform_reference.ops.activation.gated import GELU_MINIMA, SWISH_MINIMUM

_GATED = at_corners(lambda x, _, attrs: [SWISH_MINIMUM / (attrs["alpha"] or 1)])
KINDS = {
    "com.microsoft.Gelu": elementwise(at_corners(at(*GELU_MINIMA))),
    "QuickGelu": elementwise(monotone.with_inner_rounding(_GATED)),
    "BiasGelu FastGelu": elementwise(None),
    "FusedMatMul": Kind(products.multilinear, sums=True),
    "DynamicQuantizeMatMul EmbedLayerNormalization FusedConv FusedGemm GroupQueryAttention "
    "MatMulIntegerToFloat MatMulNBits MoE MultiHeadAttention QMoE SimplifiedLayerNormalization "
    "SkipLayerNormalization SkipSimplifiedLayerNormalization com.microsoft.Attention "
    "com.microsoft.RotaryEmbedding": ESTIMATED,
}
