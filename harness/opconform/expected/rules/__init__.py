"""How the error of its operands passes through each op."""

from dataclasses import dataclass
from typing import NamedTuple

from opconform.expected.rules import monotone, normalizing, products, ranking
from opconform.expected.rules.monotone import ZEROS, TurningPoints, at, at_corners
from opconform.expected.step_reference import Rule
from opconform_reference.core.op import USERS, Op


class Kind(NamedTuple):
    """What the engine must know of an op. One without a rule gets an estimate."""

    rule: Rule | None = None
    computes: bool = True  # it does arithmetic on floats, and does not just move, pick or convert
    elementwise: bool = False  # its operands broadcast as in NumPy, to the shape of its result
    sums: bool = False  # many elements meet in one, so their worst cases add up to far too much


@dataclass(frozen=True, eq=False, kw_only=True)
class RecordedOp(Op):
    """An op that is not ONNX's, made from a call that was recorded. It names its own kind."""

    kind: Kind


MOVES = Kind(monotone.moving, computes=False)
SUMS = Kind(monotone.increasing, sums=True)
SELECTS = Kind(monotone.increasing, computes=False)


def _elementwise(rule: Rule | None, computes: bool = True) -> Kind:
    return Kind(rule, computes, elementwise=True)


def _with_inner_rounding(turning_points: TurningPoints) -> Kind:
    return _elementwise(monotone.with_inner_rounding(at_corners(turning_points)))


_MONOTONE = at_corners()
_KINDS = {
    "Concat DepthToSpace Expand Flatten Identity Pad Reshape Reverse Slice SpaceToDepth Split "
    "SplitToSequence Squeeze Tile Transpose Trilu Unsqueeze ZipMap": MOVES,
    "Gather GatherElements": Kind(monotone.looking_up(1), computes=False),
    "GatherND": Kind(monotone.looking_up_tuples, computes=False),
    "OneHot": Kind(monotone.looking_up(0), computes=False),
    "ScatterElements ScatterND": Kind(monotone.scattering),
    "Resize": Kind(monotone.resizing),
    "Add Sum Mean": _elementwise(monotone.increasing),
    "Sub Mul Exp Erf Sinh Asinh Atan Tanh Sigmoid Softplus": _elementwise(_MONOTONE),
    "Div Reciprocal Sqrt Log Cosh Elu Selu Celu LeakyRelu PRelu": _elementwise(
        at_corners(at(*ZEROS))
    ),
    "Pow": _elementwise(at_corners(at(*ZEROS, 1))),
    "Asin Acos Acosh Atanh": _elementwise(at_corners(at(-1, 1))),
    "Sin Cos Tan": _elementwise(at_corners(monotone.quarter_turns)),
    # The next four have one minimum each.
    "Gelu": _elementwise(at_corners(at(-0.751791524693564, -0.752461422071016))),
    "Mish": _with_inner_rounding(at(-1.192431214515496)),
    "HardSwish": _with_inner_rounding(at(-1.5)),
    "Swish": _with_inner_rounding(lambda x, _, attrs: [-1.278464542761074 / (attrs["alpha"] or 1)]),
    "HardSigmoid Softsign": _with_inner_rounding(at()),
    "Mod BitShift BitwiseAnd BitwiseOr BitwiseXor": _elementwise(None),
    "Max Min Relu Clip": _elementwise(monotone.increasing, computes=False),
    "Neg Floor Ceil Round Sign Where Greater GreaterOrEqual Less LessOrEqual And Or Xor Not "
    "BitwiseNot IsNaN": _elementwise(_MONOTONE, computes=False),
    "Abs Cast IsInf": _elementwise(at_corners(at(0)), computes=False),
    "Equal": _elementwise(at_corners(monotone.common_value), computes=False),
    "QuantizeLinear": Kind(_MONOTONE, computes=False),
    "DequantizeLinear": Kind(_MONOTONE),
    "BatchNormalization": Kind(monotone.batch_normalization),
    "ReduceMax ReduceMin GlobalMaxPool": SELECTS,
    "ReduceSum ReduceMean ReduceLogSum ReduceLogSumExp CumSum AveragePool GlobalAveragePool": SUMS,
    "ReduceL1 ReduceL2 ReduceSumSquare LpPool": Kind(monotone.increasing_in_magnitude, sums=True),
    "MatMul Gemm Conv ConvTranspose Einsum ReduceProd BlockScaledMatMul": Kind(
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
}
KINDS = {name: kind for names, kind in _KINDS.items() for name in names.split()}
_UNKNOWN = Kind(sums=True)


def kind_of(op: Op) -> Kind:
    if isinstance(op, RecordedOp):
        return op.kind
    return _UNKNOWN if op.domain == USERS else KINDS.get(op.name, _UNKNOWN)
