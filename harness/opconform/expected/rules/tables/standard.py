"""The kinds of the elementwise ops, moves, reductions, products and normalizations."""

from opconform.expected.interval import Interval
from opconform.expected.rules import certainty, monotone, normalizing, products, ranking
from opconform.expected.rules.kinds import ESTIMATED, MOVES, SELECTS, SUMS, Kind, elementwise
from opconform.expected.rules.monotone import ZEROS, TurningPoints, at, at_corners
from opconform.expected.step_reference import Operands
from opconform_reference.core.op import Attrs
from opconform_reference.ops.activation.gated import GELU_MINIMA, SWISH_MINIMUM


def _with_inner_rounding(turning_points: TurningPoints) -> Kind:
    return elementwise(monotone.with_inner_rounding(at_corners(turning_points)))


def _looking_up(position: int) -> Kind:
    rule, is_certain = monotone.looking_up(position), certainty.few_indices(position)
    return Kind(rule, computes=False, is_certain=is_certain)


def _zero_scale(x: Interval, operands: Operands, attrs: Attrs) -> tuple[float, ...]:
    return ZEROS if x is operands[1] else ()


_MONOTONE = at_corners()
KINDS = {
    "Concat DepthToSpace Expand Flatten Identity Pad Reshape Reverse Slice SpaceToDepth Split "
    "SplitToSequence Squeeze Tile Transpose Trilu Unsqueeze ZipMap": MOVES,
    "Gather GatherElements": _looking_up(1),
    "GatherND": Kind(monotone.looking_up_tuples, computes=False),
    "OneHot": _looking_up(0),
    "Scatter ScatterElements ScatterND": Kind(monotone.scattering),
    "Resize Upsample": Kind(monotone.resizing),
    "Add Sum Mean": elementwise(monotone.increasing),
    "Sub Mul Exp Expm1 Erf Sinh Asinh Atan Tanh Sigmoid Softplus": elementwise(_MONOTONE),
    "Div Reciprocal Sqrt Log Cosh Elu Selu Celu LeakyRelu PRelu": elementwise(
        at_corners(at(*ZEROS))
    ),
    "Pow": elementwise(at_corners(monotone.of_power)),
    "Asin Acos Acosh Atanh Log1p": elementwise(at_corners(at(-1, 1))),
    "Sin Cos Tan": elementwise(monotone.periodic),
    # The next four have one minimum each.
    "Gelu": elementwise(at_corners(at(*GELU_MINIMA))),
    "Mish": _with_inner_rounding(at(-1.192431214515496)),
    "HardSwish": _with_inner_rounding(at(-1.5)),
    "Swish": _with_inner_rounding(lambda x, _, attrs: [SWISH_MINIMUM / (attrs["alpha"] or 1)]),
    "HardSigmoid Softsign": _with_inner_rounding(at()),
    "Shrink ThresholdedRelu": elementwise(at_corners(monotone.around_thresholds)),
    "Mod": elementwise(monotone.remainder),
    "BitShift BitwiseAnd BitwiseOr BitwiseXor": elementwise(monotone.without_order),
    "Max Min Relu Clip": elementwise(monotone.increasing, computes=False),
    "Neg Floor Ceil Round Sign Where Greater GreaterOrEqual Less LessOrEqual And Or Xor Not "
    "BitwiseNot IsNaN": elementwise(_MONOTONE, computes=False),
    "Abs Cast IsInf": elementwise(at_corners(at(0)), computes=False),
    "CastLike": Kind(at_corners(at(0)), computes=False),
    "Equal": elementwise(at_corners(monotone.common_value), computes=False),
    "QuantizeLinear": Kind(at_corners(_zero_scale), computes=False),
    "DequantizeLinear": Kind(_MONOTONE),
    "BatchNormalization": Kind(monotone.batch_normalization),
    "ReduceMax ReduceMin GlobalMaxPool": SELECTS,
    "ReduceSum ReduceMean ReduceLogSumExp CumSum AveragePool GlobalAveragePool": SUMS,
    "ReduceLogSum": Kind(monotone.log_of_sum, sums=True),
    "LogCumSumExp": SUMS,
    "ReduceL1 ReduceL2 ReduceSumSquare LpPool GlobalLpPool": Kind(
        monotone.increasing_in_magnitude, sums=True
    ),
    "MatMul Gemm Conv ConvTranspose Einsum ReduceProd CumProd BlockScaledMatMul": Kind(
        products.multilinear, sums=True
    ),
    "MatMulInteger ConvInteger QLinearMatMul QLinearConv": Kind(products.quantized, sums=True),
    "Softmax LogSoftmax": Kind(normalizing.softmax),
    "LayerNormalization RMSNormalization InstanceNormalization GroupNormalization": Kind(
        normalizing.standardizing, sums=True
    ),
    "TopK": Kind(ranking.top_k, computes=False),
    "ArgMax ArgMin": Kind(ranking.arg_extreme, computes=False),
    "Hardmax": Kind(ranking.hardmax, computes=False),
    "MaxPool": Kind(ranking.max_pool, computes=False),
    "MeanVarianceNormalization": ESTIMATED,
    "Attention DynamicQuantizeLinear LRN LpNormalization NormalizeReduction RotaryEmbedding": (
        ESTIMATED
    ),
}
