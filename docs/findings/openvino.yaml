# The keys are described in ../make_findings_page.py. The classes are model-labelled.
runtime: OpenVINO
current: 2026.5.1
findings:
  - op: every op on float64
    class: documented
    versions: [2026.5.1]
    input: "[0.1], reversed"
    gives: 0.10000000149
    right: 0.1
    reason: The tensors are float64, but it computes in float32
    note: '"CPU Device" lists no float wider than float32 that it computes in'

  - op: Exp
    class: bug
    versions: [2026.5.1]
    input: float32 [88.5]
    gives: inf
    right: 2.723088e38
    reason: The result is finite up to 88.72

  - op: Exp
    class: bug
    versions: [2026.5.1]
    input: float32 [NaN]
    gives: inf
    right: NaN
    reason: A function of NaN is NaN (IEEE 754)
    cause: Exp drops NaN

  - op: Identity, Abs (likewise Neg, Sign, BitwiseNot; uint32 and uint64 too)
    class: documented
    versions: [2026.5.1]
    input: int64 [2147483648]
    gives: -2147483648
    right: 2147483648
    reason: The ops are defined on 64-bit integers
    note: '"CPU Device" lists int32 as the only plain integer type that it computes in'

  - op: Reciprocal (and most float functions, when folded)
    class: bug
    versions: [2026.5.1]
    input: constant bfloat16 [5]
    gives: 0.19921875
    right: 0.2001953125
    reason: 0.2 is four times nearer to the latter
    note: "`bfloat16::round_to_nearest_even`, in its headers, adds the half only if the last kept bit is odd"
    cause: the conversion to bfloat16

  - op: Gelu
    class: bug
    versions: [2026.5.1]
    input: float32 [2e38, inf]
    gives: "[inf, NaN]"
    right: "[2e38, inf]"
    reason: y = 0.5 x (1 + erf(x / sqrt 2)), which is x here

  - op: HardSwish
    class: bug
    versions: [2026.5.1]
    input: a constant float32 [1e38]
    gives: inf
    right: 1e38
    reason: y = x max(0, min(1, x / 6 + 0.5))
    cause: HardSwish divides by 6 last

  - op: HardSigmoid
    class: bug
    versions: [2026.5.1]
    input: float32 [2], alpha 0.25, beta 0 (likewise alpha 0)
    gives: 1
    right: 0.5
    reason: An attribute of 0 is set, and not the default
    cause: an attribute of 0 is taken for a missing one

  - op: Selu
    class: bug
    versions: [2026.5.1]
    input: float32 [-1], alpha 0
    gives: -1.1113
    right: 0
    reason: y = gamma (alpha e^x - alpha)
    cause: an attribute of 0 is taken for a missing one

  - op: HardSigmoid
    class: bug
    versions: [2026.5.1]
    input: bfloat16 [-2.5]
    gives: 0.00195
    right: 0
    reason: 0.2 x + 0.5 is 0; alpha was rounded down to 0.1992
    cause: the conversion to bfloat16

  - op: Softplus
    class: unclear
    versions: [2026.5.1]
    input: float32 [-64.125] (and -20.000626 gives -1.9e-6)
    gives: 7.6e-6
    right: 1.4e-28
    reason: y = ln(exp(x) + 1), which is positive and below exp(x)
    note: ONNX sets no limit on the error

  - op: Relu (likewise PRelu)
    class: bug
    versions: [2026.5.1]
    input: int32 [16777217]
    gives: 16777216
    right: 16777217
    reason: y = max(0, x), on integers
    cause: int32 passes through float32

  - op: Relu, PRelu, Clip
    class: documented
    versions: [2026.5.1]
    input: int64 [2147483648], Clip to [-5, 5]
    gives: -5
    right: 5
    reason: The ops are defined on 64-bit integers
    note: '"CPU Device" lists int32 as the only plain integer type that it computes in'

  - op: every op on int64 and uint64
    class: documented
    versions: [2026.5.1]
    input: Add of 9223372036854775806 and 1
    gives: -1
    right: 9223372036854775807
    reason: The result fits the type
    note: '"CPU Device" lists int32 as the only plain integer type that it computes in'

  - op: comparisons, Min, Max, Div, Mod, BitShift on uint32
    class: documented
    versions: [2026.5.1]
    input: Less of 2147483648 and 1
    gives: true
    right: false
    reason: uint32 has no sign
    note: '"CPU Device" lists int32 as the only plain integer type that it computes in'

  - op: Div, Mod, Pow on int32
    class: bug
    versions: [2026.5.1]
    input: 16777217 / 1
    gives: 16777216
    right: 16777217
    reason: Integer division truncates, and nothing else
    cause: int32 passes through float32

  - op: Div
    class: bug
    versions: [2026.5.1]
    input: float16 [0.5] by the constant 2^-16
    gives: inf
    right: 32768
    reason: The quotient fits, though the divisor's reciprocal does not
    cause: Div multiplies by a float16 reciprocal

  - op: Greater, GreaterOrEqual
    class: bug
    versions: [2026.5.1]
    seen_on: only with AVX-512
    input: 1 against NaN
    gives: true
    right: false
    reason: "IEEE 754: NaN is unordered"
    cause: Greater and GreaterOrEqual hold for NaN

  - op: Mod
    class: bug
    versions: [2026.5.1]
    input: 1 by 0.1; 2.5 by inf; 2^127 by 0.25, `fmod`
    gives: 0; NaN; -inf
    right: 0.09999999; 2.5; 0
    reason: The remainder is exact, and x for an infinite y
    note: NaN for an infinite y is the bug. The rest is the rounding and overflow of x - trunc(x / y) y, the formula of opset 28

  - op: BitShift
    class: bug
    versions: [2026.5.1]
    input: uint8 129 left by 7
    gives: 255
    right: 128
    reason: Bits move; they do not saturate
    cause: BitShift multiplies or divides by a power of 2

  - op: BitShift
    class: bug
    versions: [2026.5.1]
    input: two scalars
    gives: shape [1]
    right: shape []
    reason: Broadcasting

  - op: Mean
    class: unclear
    versions: [2026.5.1]
    input: three float16 or bfloat16 inputs
    gives: up to 2.9 times the limit
    right: the mean, rounded once
    reason: "Accuracy only: ONNX names no intermediate rounding"
    note: ONNX does not say in what precision the steps are taken

  - op: Add-1
    class: refusal
    versions: [2026.5.1]
    input: "`consumed_inputs: [0, 0]`"
    gives: an exception
    right: the sum
    reason: The attribute is valid and has no effect

  - op: ReduceLogSumExp
    class: bug
    versions: [2026.5.1]
    input: int32 [1] and ten zeros
    gives: 1
    right: 2 (or 3)
    reason: The true value is 2.54; the exponentials are taken in float64, not truncated one by one
    note: ONNX decides this in its function body only, and opset 28 drops the integer types

  - op: ReduceL1, ReduceL2, ReduceLogSum
    class: bug
    versions: [2026.5.1]
    input: ReduceL1 of shape [2, 3], axes [], noop_with_empty_axes
    gives: the input
    right: its magnitudes
    reason: The steps other than the reduction are still performed

  - op: Reduce ops, ArgMax, ArgMin, CumSum, TopK
    class: documented
    versions: [2026.5.1]
    input: ReduceSum of int64 [2^53, 1]
    gives: 1
    right: 2^53 + 1
    reason: int64, uint32 and uint64 are allowed, and are not int32
    note: '"CPU Device" lists int32 as the only plain integer type that it computes in'

  - op: ReduceSum, ReduceMean, ReduceMax, ReduceMin, ReduceL1, ReduceSumSquare
    class: bug
    versions: [2026.5.1]
    input: ReduceSum of int32 [2^24, 1]
    gives: 2^24
    right: 2^24 + 1
    reason: The result is an int32, and fits
    cause: int32 passes through float32

  - op: ReduceMax, ReduceMin
    class: bug
    versions: [2026.5.1]
    input: ReduceMax of [-inf, -inf], or of nothing
    gives: -3.4028235e38
    right: -inf
    reason: The maximum is one of the elements; an empty set yields minus infinity

  - op: TopK
    class: documented
    versions: [2026.5.1]
    input: 33 zeros with a 1 at places 1 and 16, k 1
    gives: index 16
    right: index 1
    reason: Of equal values, the lower index comes first
    note: The ONNX reader makes a TopK without `stable`, for which "TopK-11" leaves the order of equal values undefined

  - op: CumSum
    class: unclear
    versions: [2026.5.1]
    input: bfloat16 [256, 1, 1]
    gives: 256 last
    right: 258
    reason: "Accuracy: the total is kept in bfloat16, so 4,099 values near 1 add up to 256"
    note: ONNX does not say in what precision the steps are taken

  - op: ReduceLogSumExp
    class: unclear
    versions: [2026.5.1]
    input: ordinary bfloat16 values
    gives: errors of a rounding of each step
    right: a result within the bound
    reason: "Accuracy: each step rounds to the half type"
    note: ONNX does not say in what precision the steps are taken

  - op: CumSum
    class: bug
    versions: [2026.5.1]
    input: a constant of shape [3, 0], axis 0
    gives: SIGSEGV
    right: shape [3, 0]
    reason: The output has the input's shape
    cause: an empty constant is read as a scalar

  - op: LayerNormalization
    class: refusal
    versions: [2026.5.1]
    input: shape [2, 3, 5], axis 1, scale of shape [5]
    gives: an error
    right: the scale broadcast
    reason: Scale and B broadcast to X

  - op: RMSNormalization
    class: refusal
    versions: [2026.5.1]
    input: float16 input, float32 scale
    gives: an error
    right: a float32 output
    reason: The scale has a type of its own

  - op: BatchNormalization
    class: refusal
    versions: [2026.5.1]
    input: shape [5]
    gives: an error
    right: one channel normalized
    reason: An input of rank 1 has C = 1

  - op: Softmax, LogSoftmax
    class: bug
    versions: [2026.5.1]
    input: "[NaN, 0]"
    gives: 0 second; -inf second
    right: NaN
    reason: The sum of the exponentials is NaN

  - op: Hardmax
    class: documented
    versions: [2026.5.1]
    input: 33 zeros with a 1 at places 1 and 16
    gives: marks place 16
    right: place 1
    reason: The first maximum is marked
    note: The ONNX reader makes a TopK without `stable`, for which "TopK-11" leaves the order of equal values undefined

  - op: LpNormalization
    class: bug
    versions: [2026.5.1]
    input: "[0.0001, 0]"
    gives: 0.278 first
    right: 1
    reason: The divisor is the norm, with no epsilon

  - op: LRN
    class: bug
    versions: [2026.5.1]
    input: "[1], size 1, alpha 1.5, beta 1, bias 0.5"
    gives: 0.667
    right: 0.5
    reason: The bias is a float

  - op: LRN
    class: bug
    versions: [2026.5.1]
    input: channels [1, 2, 3], size 2, alpha 2, beta 1
    gives: 0.5 first
    right: 0.1667
    reason: The window reaches ceil((size - 1) / 2) channels up

  - op: LRN
    class: bug
    versions: [2026.5.1]
    input: values of 1e18 to 3e18, size 3
    gives: 0
    right: about 1e-6
    reason: The sum of squares and its power are both finite

  - op: BatchNormalization
    class: refusal
    versions: [2026.5.1]
    input: float16 input, float32 statistics
    gives: an error
    right: a float16 output
    reason: From opset 15 the weights and statistics have their own types

  - op: LogSoftmax, LpNormalization, InstanceNormalization, BatchNormalization
    class: unclear
    versions: [2026.5.1]
    input: ordinary bfloat16 values; float16 for BatchNormalization
    gives: errors of a rounding of each step
    right: a result within the bound
    reason: "Accuracy: intermediates and constants are kept in the half type"
    note: ONNX does not say in what precision the steps are taken

  - op: ConvTranspose
    class: unclear
    versions: [2026.5.1]
    input: X [1, 2], one tap, strides [2], SAME_UPPER
    gives: length 3
    right: length 4
    reason: SAME gives the input's size times the stride
    note: That needs a negative padding. The text of `auto_pad` gives 4, and ONNX's shape inference gives 3

  - op: Attention
    class: bug
    versions: [2026.5.1]
    input: Q [[1]], K [[0], [9]], V [[2], [4]], scale 0
    gives: 3.9998
    right: 3
    reason: The default applies only when `scale` is omitted

  - op: Attention
    class: bug
    versions: [2026.5.1]
    input: causal, 1 query, equal scores, cached V [0], new V [2, 7]
    gives: 3
    right: 1
    reason: The offset is the cache's length

  - op: ConvTranspose
    class: documented
    versions: [2026.5.1]
    input: X [1], W [1, 2], `output_shape` [1], SAME_UPPER
    gives: "[2]"
    right: "[1]"
    reason: Under SAME_UPPER the odd element comes off the end
    note: The formula in "ConvolutionBackpropData-1" takes it off the start, though the same page's text on `auto_pad` agrees with ONNX

  - op: Einsum
    class: bug
    versions: [2026.5.1]
    input: "`iij` on shape [3, 3, 3]"
    gives: an exception
    right: shape [3]
    reason: An implicit output has only the letters that appear once

  - op: Einsum
    class: bug
    versions: [2026.5.1]
    input: "`ij->i` on int32 [[2^24, 1]]"
    gives: 2^24
    right: 2^24 + 1
    reason: The sum is of integers
    cause: int32 passes through float32

  - op: Gemm
    class: unclear
    versions: [2026.5.1]
    input: bfloat16, alpha 257
    gives: the result for alpha 256
    right: that for 257
    reason: "`alpha` is a float32"
    note: ONNX does not say in what precision the steps are taken

  - op: MatMul, Gemm
    class: bug
    versions: [2026.5.1]
    input: shape [3, 0] times a constant of shape [0, 2]
    gives: an exception
    right: zeros
    reason: A sum of nothing is 0
    cause: an empty constant is read as a scalar

  - op: MatMul
    class: bug
    versions: [2026.5.1]
    input: shape [0, 4] times a constant of shape [2, 4, 2]
    gives: an exception
    right: shape [2, 0, 2]
    reason: As numpy.matmul

  - op: MaxPool, GlobalMaxPool
    class: bug
    versions: [2026.5.1]
    input: "[-inf, -inf, 1], kernel 2"
    gives: "[-3.4e38, 1]"
    right: "[-inf, 1]"
    reason: The output is the window's maximum

  - op: MaxPool
    class: bug
    versions: [2026.5.1]
    input: uint8 [3, 0], kernel 1, with Indices
    gives: index 0 for the 0
    right: "[0, 1]"
    reason: Indices are those of the selected values

  - op: MaxPool
    class: bug
    versions: [2026.5.1]
    input: "[[1, 9, 2], [3, 4, 5]], kernel 2 x 3, storage_order 1"
    gives: index 1
    right: 2
    reason: storage_order 1 counts in column-major order

  - op: MaxPool
    class: documented
    versions: [2026.5.1]
    input: "[5, 9], kernel 1, stride 2, ceil_mode"
    gives: 2 elements
    right: "[5]"
    reason: From opset 22, windows that would start in the right padded region are ignored
    note: The ONNX reader chooses the rounding `ceil`, and "MaxPool-14" drops that window only under `ceil_torch`

  - op: AveragePool
    class: unclear
    versions: [2026.5.1]
    input: "[3, 6], kernel 3, stride 2, pads [1, 1], ceil_mode, count_include_pad"
    gives: "[3, 2]"
    right: "[3, 3]"
    reason: Only elements and pad pixels are counted, not what hangs over them
    note: The text does not say whether what hangs over the padding counts

  - op: LpPool
    class: bug
    versions: [2026.5.1]
    input: "[3, 4, 2], kernel 2, stride 2, ceil_mode"
    gives: "[5, 2.83]"
    right: "[5, 2]"
    reason: The output is the Lp norm of the window's values
    cause: LpPool multiplies a mean by the whole kernel's size

  - op: MaxPool, AveragePool, LpPool
    class: refusal
    versions: [2026.5.1]
    input: shape [0, 2, 4, 5]
    gives: an error
    right: shape [0, 2, 3, 4]
    reason: Nothing asks for a batch that is not empty

  - op: Resize
    class: unclear
    versions: [2026.5.1]
    input: "[0, 10], scale 1.25, linear"
    gives: "[0, 10]"
    right: "[0, 7]"
    reason: x_original = (x_resized + 0.5) / scale - 0.5, whatever the length
    note: The text also defines the scale as length_resized / length_original, which is 1 here

  - op: Resize
    class: bug
    versions: [2026.5.1]
    input: shape [1, 1, 1, 2], axes [-2, -1], sizes [4, 4], not_larger
    gives: 4 x 4
    right: 2 x 4
    reason: Negative axes count from the back; the scale is the least of sizes / in_size
    note: It ignores the policy, whatever the axes

  - op: Resize
    class: unclear
    versions: [2026.5.1]
    input: 20 elements to 6, nearest, round_prefer_ceil
    gives: element 14 for output 4
    right: element 15
    reason: x_original is exactly 14.5
    note: ONNX does not say in what precision a coordinate is worked out

  - op: Resize
    class: bug
    versions: [2026.5.1]
    input: "[0, 0, 8, 0, 0, 0] to 3, linear, antialias"
    gives: 0 first
    right: "[1, 3, 0]"
    reason: antialias stretches the filter by 1 / scale

  - op: Resize
    class: bug
    versions: [2026.5.1]
    input: "[35, 0, 0, 0] to 2, cubic, exclude_outside"
    gives: "[17.5, 0]"
    right: "[19, 0]"
    reason: Outside weights are set to 0 and the rest renormalized

  - op: Resize
    class: bug
    versions: [2026.5.1]
    input: int32 [16777217] to 2, nearest
    gives: 16777216
    right: 16777217
    reason: Nearest copies elements
    cause: int32 passes through float32

  - op: Resize
    class: bug
    versions: [2026.5.1]
    input: a constant, linear, with `axes` [2]
    gives: an exception
    right: the resized tensor
    reason: It runs the same node on an input

  - op: Pad
    class: refusal
    versions: [2026.5.1]
    input: shape [0, 3], pads [0, 1, 0, 2], reflect
    gives: an error
    right: shape [0, 6]
    reason: The empty axis is not padded

  - op: Trilu
    class: bug
    versions: [2026.5.1]
    input: 3 x 4, k = -2^63
    gives: an error
    right: the input (upper) or zeros (lower)
    reason: k is any int64

  - op: Slice
    class: bug
    versions: [2026.5.1]
    input: 7 elements, start 5, end 0, step -(2^63 - 1)
    gives: SIGFPE
    right: element 5
    reason: The start is always taken when it is before the end
    cause: Slice divides by a huge step

  - op: every layout op
    class: documented
    versions: [2026.5.1]
    input: Transpose of int64 [[4294967297, 2]]
    gives: "[[1], [2]]"
    right: "[[4294967297], [2]]"
    reason: Elements are moved, not converted
    note: '"CPU Device" lists int32 as the only plain integer type that it computes in'

  - op: Pad
    class: bug
    versions: [2026.5.1]
    input: int32 [1], pads [0, 1], constant_value 16777217
    gives: "[1, 16777216]"
    right: "[1, 16777217]"
    reason: constant_value has the data's type
    cause: int32 passes through float32

  - op: Expand
    class: bug
    versions: [2026.5.1]
    input: "[7] to shape [0]; a scalar to shape []"
    gives: shape [1] for both
    right: shapes [0] and []
    reason: The rule is NumPy's broadcasting
    cause: a size of 1 is not broadcast to 0

  - op: Flatten
    class: bug
    versions: [2026.5.1]
    input: shape [0, 3, 4], axis -1
    gives: shape [0, 12]
    right: shape [0, 4]
    reason: The second dimension is the product from the axis on

  - op: Gather, Expand
    class: bug
    versions: [2026.5.1]
    input: Gather of shape [3, 2] with no indices
    gives: SIGFPE
    right: shape [0, 2]
    reason: The indices may have any shape

  - op: GatherElements
    class: refusal
    versions: [2026.5.1]
    input: shape [3, 4, 5], indices of shape [1, 1, 1]
    gives: an exception
    right: shape [1, 1, 1]
    reason: The ranks must agree, and the equations define each element of the indices' shape

  - op: ScatterElements, ScatterND
    class: bug
    versions: [2026.5.1]
    input: bfloat16, add or mul, one update
    gives: the farther of two neighbours (-1.297 for -1.305)
    right: the nearer
    reason: One addition is rounded once, to nearest
    cause: the conversion to bfloat16

  - op: Split
    class: bug
    versions: [2026.5.1]
    input: shape [3, 5] in 2, axis -1
    gives: an exception
    right: parts of 3 and 2
    reason: From opset 18 the last part may be smaller

  - op: Transpose
    class: bug
    versions: [2026.5.1]
    input: shape [1, 0]
    gives: shape [1, 1]
    right: shape [0, 1]
    reason: The sizes are permuted

  - op: QuantizeLinear, QLinearMatMul, QLinearConv
    class: documented
    versions: [2026.5.1]
    input: 1, scale 2, zero point 127
    gives: 128
    right: 127
    reason: x / scale is rounded to even before the zero point is added
    note: The ONNX reader makes a FakeQuantize, and the formula in "FakeQuantize-1" rounds the distance from the lowest level

  - op: Cast
    class: bug
    versions: [2026.5.1]
    input: int64 4294967296 to bool; int32 16777217 and float32 inf to float64; NaN to bool
    gives: false; 16777216 and 3.4e38; false
    right: true; 16777217 and inf; true
    reason: The rules for each pair of kinds
    note: NaN to bool is the bug. The rest follows from computing in int32 and float32, which is documented
    cause: NaN is cast to false

  - op: Cast, and every op that rounds to bfloat16
    class: bug
    versions: [2026.5.1]
    seen_on: held to AVX2
    input: 1.005859375 to bfloat16; the NaN 0x7fffffff
    gives: 1; -0
    right: 1.0078125; NaN
    reason: Rounds to nearest, also where the last kept bit is even
    cause: the conversion to bfloat16

  - op: QLinearMatMul, QLinearConv
    class: documented
    versions: [2026.5.1]
    seen_on: held to AVX2
    input: uint8 [255, 255] by constant int8 [127, 127], output scale 256
    gives: 128
    right: 253
    reason: Sums may overflow only at 32 bits
    note: '"Saturation (overflow) Issue Workaround" describes it for processors without VNNI'

  - op: Cast
    class: bug
    versions: [2026.5.1]
    input: 1000 to float8_e4m3fn; 61439 to float8_e5m2 without `saturate`
    gives: NaN; inf
    right: 448; 57344
    reason: "`saturate` is the default; one rounding"
    note: The tables for float8 ask for one rounding, to nearest even

  - op: QuantizeLinear
    class: bug
    versions: [2026.5.1]
    input: "500 and NaN to float8_e4m3fn, `saturate: 0`"
    gives: 448 and -448
    right: NaN
    reason: Cast's tables

  - op: QuantizeLinear, DequantizeLinear
    class: refusal
    versions: [2026.5.1]
    input: 37 elements in blocks of 32
    gives: an exception
    right: 2 blocks
    reason: The scale has ceil(D / B) entries

  - op: QuantizeLinear
    class: bug
    versions: [2026.5.1]
    input: shape [4, 37] in blocks of 2 along axis 0, no zero point
    gives: an exception
    right: a zero point of 0
    reason: The zero point is optional

  - op: DequantizeLinear
    class: unclear
    versions: [2026.5.1]
    input: uint16 32770, zero point 32768, bfloat16 scale 1
    gives: 0
    right: 2
    reason: Only the product is in the output's precision
    note: ONNX names the precision of the product, but not of the difference

  - op: DynamicQuantizeLinear
    class: bug
    versions: [2026.5.1]
    input: zeros; [0, 1e37, 2e38]
    gives: scale 0; level 255 for 1e37
    right: scale 1; 13
    reason: The formulas

  - op: MatMulInteger, ConvInteger
    class: bug
    versions: [2026.5.1]
    input: sums past 2^24
    gives: off by up to 126
    right: exact
    reason: Sums are in 32-bit integers
    cause: int32 passes through float32

  - op: MatMulInteger, ConvInteger
    class: bug
    versions: [2026.5.1]
    input: the second zero point without the first
    gives: an exception
    right: the product
    reason: Both are optional

  - op: ConvInteger, QLinearConv
    class: bug
    versions: [2026.5.1]
    input: 9 elements, one tap, stride 2, pads [1, 0]
    gives: 6 outputs
    right: 5
    reason: Conv's output shape

  - op: QLinearConv, QLinearMatMul
    class: bug
    versions: [2026.5.1]
    input: a scale for each filter, row or column; a vector operand
    gives: wrong values, or an exception
    right: the product
    reason: ONNX allows them

  - op: QuantizeLinear
    class: bug
    versions: [2026.5.1]
    input: to int8, with a scale that is an input and no zero point
    gives: "127 everywhere, in a few processes of a hundred: see [the kernel cache](#openvinos-kernel-cache)"
    right: x / scale, rounded
    reason: The zero point defaults to 0

  - case: fusion/smallest/half-cast
    class: documented
    versions: [2026.5.1]
    input: Cast of 1.0001 to float16, then Equal to 1
    gives: false
    right: true
    reason: The nearest float16 to 1.0001 is 1
    note: '"CPU Device" says that it converts float16 to float32 where the processor lacks the type'

  - case: fusion/smallest/expand-to-nothing
    class: bug
    versions: [2026.5.1]
    input: Expand of [1] to shape [0], between two Negs
    gives: shape [1]
    right: shape [0]
    reason: A size of 1 broadcasts to 0
    cause: a size of 1 is not broadcast to 0

  - case: fusion/smallest/skip-and-two-axes
    class: refusal
    versions: [2026.5.1]
    input: Add of [[[1, 1], [3, 3]]] and zeros, then LayerNormalization with axis 1, epsilon 3
    gives: an exception
    right: -0.5 first
    reason: All axes from `axis` on are normalized together

  - case: fusion/smallest/add-empty
    class: bug
    versions: [2026.5.1]
    input: Add of [1] and a constant of shape [0], then Neg
    gives: shape [1]
    right: shape [0]
    reason: A size of 1 broadcasts to 0
    cause: a size of 1 is not broadcast to 0

  - case: fusion/smallest/empty-sum-and-bias
    class: bug
    versions: [2026.5.1]
    input: MatMul of shapes [1, 0] and [0, 1], plus [5]
    gives: an exception
    right: "[[5]]"
    reason: A sum of nothing is 0

  - case: fusion/smallest/max-min
    class: bug
    versions: [2026.5.1]
    input: Max of [7] and 0, then Min with [[4]]
    gives: shape [1]
    right: shape [1, 1]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/smallest/not-at-least
    class: bug
    versions: [2026.5.1]
    seen_on: only with AVX-512
    input: GreaterOrEqual of NaN and 1, then Not
    gives: false
    right: true
    reason: "IEEE 754: NaN is unordered"
    cause: Greater and GreaterOrEqual hold for NaN

  - case: fusion/smallest/exp-log
    class: bug
    versions: [2026.5.1]
    input: Log of -1, then Exp
    gives: inf
    right: NaN
    reason: The logarithm is NaN, and so is its exponential
    cause: Exp drops NaN

  - case: fusion/smallest/narrow-cast
    class: documented
    versions: [2026.5.1]
    input: Cast of int32 65537 to int16 and back
    gives: 65537
    right: 1
    reason: The first Cast discards the high bits
    note: '"CPU Device" lists int32 as the only plain integer type that it computes in'

  - case: fusion/smallest/divided-product
    class: bug
    versions: [2026.5.1]
    input: MatMul of int32 [[5]] and [[1]], divided by 3
    gives: 2
    right: 1
    reason: Integer division truncates
    cause: a fused integer Div rounds

  - case: fusion/smallest/padded-strided-pointwise
    class: bug
    versions: [2026.5.1]
    input: "[[1, 2], [3, 4]] through a 1 x 1 Conv, Relu, and a 1 x 1 Conv with strides 2 and pads [1, 0, 0, 1]; weights 1"
    gives: 1 for the 3
    right: "[[0, 0], [3, 0]]"
    reason: The strides count from the start of the padding

  - case: fusion/smallest/pad-conv-transpose
    class: bug
    versions: [2026.5.1]
    input: Pad of [1] with a leading 0, then ConvTranspose by [1, 2, 3] with stride 2 and pads [1, 1]
    gives: 2 elements
    right: "[0, 1, 2]"
    reason: Pad's zero is an input element, and so adds a whole stride

  - case: fusion/smallest/sums-along-the-other-axis
    class: bug
    versions: [2026.5.1]
    input: A spelled-out Softmax of [[0, 0], [0, -200]] whose reductions have `keepdims` 0
    gives: 1 first in the second row
    right: "[[0.5, 1], [0.5, 0]]"
    reason: The rows' sums, 2 and 1, then broadcast over the columns

  - case: fusion/smallest/tie-and-odd-zero-point
    class: documented
    versions: [2026.5.1]
    input: 0.5, quantized and dequantized with scale 1 and zero point 3
    gives: 1
    right: 0
    reason: x / scale is rounded to even before the zero point is added
    note: The ONNX reader makes a FakeQuantize, and the formula in "FakeQuantize-1" rounds the distance from the lowest level

  - case: fusion/smallest/negative-scale
    class: bug
    versions: [2026.5.1]
    input: uint8 [1, 2] dequantized, through MaxPool with kernel 2, and quantized; scale -1
    gives: 0
    right: 1
    reason: The greater of -1 and -2 is the smaller integer

  - case: fusion/smallest/counted-padding
    class: bug
    versions: [2026.5.1]
    input: uint8 11 dequantized, averaged with one counted pad, and quantized; scale 1, zero point 9
    gives: 6
    right: 10
    reason: The padding is a real 0, which is 9 as an integer

  - case: fusion/normalization/rms-norm-constants
    class: bug
    versions: [2026.5.1]
    input: A spelled-out RMSNormalization of shape [2, 4], with an epsilon of shape [1, 1, 1]
    gives: shape [2, 4]
    right: shape [1, 2, 4]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/quantize/wide-round-trip
    class: bug
    versions: [2026.5.1]
    input: 70000 through a pair of int16 with scale 1 and zero point 20
    gives: 70000; an exception if it is an output
    right: 32747
    reason: Quantizing saturates
    note: Its source strips such pairs on purpose; the exception is the bug

  - case: fusion/quantize/clip-after
    class: bug
    versions: [2026.5.1]
    input: -6 through a pair with scale 2, then Clip to [-3, 3]
    gives: -2
    right: -3
    reason: The Clip is of floats

  - case: fusion/transpose/before-one-number
    class: bug
    versions: [2026.5.1]
    input: Transpose of shape [2, 3], times [[[2]]]
    gives: shape [3, 2]
    right: shape [1, 3, 2]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/quantize/product-by-axis
    class: bug
    versions: [2026.5.1]
    input: MatMul to shape [2, 2, 2], quantized along its last axis
    gives: an exception
    right: each column by its own scale
    reason: Scales may run along any axis

  - case: fusion/quantize/batches-by-axis
    class: bug
    versions: [2026.5.1]
    input: MatMul of shape [3, 3, 3, 3], through a pair along axis 1, by dequantized weights
    gives: an exception
    right: the product
    reason: Scales may run along any axis

  - case: fusion/quantize/concat-with-floats
    class: bug
    versions: [2026.5.1]
    input: Concat of a pair's result and floats, then two more pairs
    gives: SIGSEGV
    right: the values, rounded
    reason: The graph is valid

  - case: fusion/matmul/scale-after-a-vector
    class: bug
    versions: [2026.5.1]
    input: MatMul of shape [2, 2, 2] by a constant vector, times a constant
    gives: an exception
    right: shape [2, 2]
    reason: As numpy.matmul

  - case: fusion/arithmetic/integer-division-after
    class: bug
    versions: [2026.5.1]
    input: Resize or ReduceMax of int32 4, divided by 5
    gives: 1
    right: 0
    reason: Integer division truncates
    cause: a fused integer Div rounds

  - case: fusion/layout/empty-constants
    class: bug
    versions: [2026.5.1]
    input: Relu of a constant of shape [2, 0]
    gives: shape []
    right: shape [2, 0]
    reason: The output has the input's shape
    cause: an empty constant is read as a scalar

  - case: fusion/pad/wrap-before-conv
    class: bug
    versions: [2026.5.1]
    input: A wrapping Pad, Conv and Clip
    gives: SIGSEGV
    right: the convolution, or a refusal of the mode
    reason: Opset 19 has `wrap`

  - case: fusion/normalization/mean-variance-constants
    class: bug
    versions: [2026.5.1]
    input: (x - mean) / sqrt(variance + epsilon) of shape [2, 2], with a power of shape [1, 1, 1]
    gives: shape [2, 2]
    right: shape [1, 2, 2]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/conv/scale-before-that-adds-an-axis
    class: bug
    versions: [2026.5.1]
    input: "[[1, 2]] times [[[2]]], then Conv by [[[1, 3]]]"
    gives: an exception
    right: "[[[14]]]"
    reason: The product has rank 3

  - case: fusion/quantize/scales-by-axis-and-a-constant
    class: bug
    versions: [2026.5.1]
    input: Shape [3] through a pair along its axis, plus a constant of shape [1, 3]
    gives: shape [3]
    right: shape [1, 3]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/quantize/vector-by-column-scales
    class: bug
    versions: [2026.5.1]
    input: "[1, 2] through a pair, then MatMul by weights dequantized by column"
    gives: shape [1, 2]
    right: shape [2]
    reason: As numpy.matmul

  - case: fusion/quantize/mean-of-batches
    class: bug
    versions: [2026.5.1]
    input: Threes of shape [2, 1, 2] through a pair, then GlobalAveragePool or ReduceMean
    gives: 0 second
    right: 3 in both
    reason: Each batch has its own mean

  - case: fusion/arithmetic/constant-after-a-reduction
    class: bug
    versions: [2026.5.1]
    input: ReduceSum of ones of shape [3, 3, 3] along axis 2, times the constant [[0], [1], [2]]
    gives: 6 at [2, 0, 0]
    right: 0
    reason: Broadcasting aligns the last axes

  - case: fusion/quantize/mean-stays-float
    class: bug
    versions: [2026.5.1]
    input: "[0, 1] through a pair with scale 1, AveragePool, times an input of 2"
    gives: 0
    right: 1
    reason: The mean, 0.5, is not quantized

  - case: fusion/quantize/pad-and-shared-zero-point
    class: bug
    versions: [2026.5.1]
    input: A Pad after a pair with scale 0.5 and zero point 10, which also dequantize [10, 10, 10]
    gives: 5 last
    right: "[0, 0, 0]"
    reason: That tensor is not padded

  - case: fusion/quantize/weights-with-unit-batches
    class: bug
    versions: [2026.5.1]
    input: MatMul by dequantized constant weights of shape [1, 1, 2, 1]
    gives: an exception
    right: the product
    reason: As numpy.matmul

  - case: fusion/normalization/l2-norm-constants
    class: bug
    versions: [2026.5.1]
    input: A spelled-out L2 norm of shape [2, 3], with a power of shape [1, 1, 1]
    gives: shape [2, 3]
    right: shape [1, 2, 3]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/activation/hard-swish-constants
    class: bug
    versions: [2026.5.1]
    input: A spelled-out HardSwish of shape [3], with Min by [[6]]
    gives: shape [3]
    right: shape [1, 3]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/formulas/norm-with-a-wider-scale
    class: bug
    versions: [2026.5.1]
    input: A spelled-out RMSNormalization of shape [2, 1], times a scale of shape [3]
    gives: garbage
    right: shape [2, 3]
    reason: Mul broadcasts both ways

  - case: fusion/formulas/rms-norm-of-other-rows
    class: bug
    versions: [2026.5.1]
    input: A spelled-out RMSNormalization of [[1, 3], [2, 8]] without `keepdims`, times [2, 5]
    gives: 6.55 second
    right: 2.56
    reason: The norms broadcast along the last axis

  - case: fusion/formulas/swish-by-a-vector-of-one
    class: bug
    versions: [2026.5.1]
    input: x Sigmoid(b x), for an input b of shape [1]
    gives: an exception
    right: the product
    reason: Mul broadcasts

  - case: fusion/formulas/prelu-with-a-wider-slope
    class: bug
    versions: [2026.5.1]
    input: Relu(x) - Relu(-x) a, for shapes [2] and [2, 1]
    gives: shape [2]
    right: shape [2, 2]
    reason: Mul broadcasts both ways

  - case: fusion/blocks/one-key-and-a-wider-mask
    class: bug
    versions: [2026.5.1]
    input: Spelled-out attention; scores of shape [2, 3, 1], plus a mask of [3, 3]
    gives: garbage
    right: the weighted values
    reason: Add broadcasts both ways

  - case: fusion/blocks/values-of-a-higher-rank
    class: bug
    versions: [2026.5.1]
    input: Spelled-out attention; Q and K of rank 2, and V of rank 3
    gives: an exception
    right: the weighted values
    reason: As numpy.matmul

  - case: fusion/blocks/rotary-that-broadcasts
    class: bug
    versions: [2026.5.1]
    input: A spelled-out rotary embedding of one token, with caches for three; or with one cosine for all columns
    gives: one token; garbage
    right: three tokens; the rotation
    reason: Mul broadcasts both ways

  - case: fusion/idioms/convolved-halves
    class: bug
    versions: [2026.5.1]
    input: Split in two, a Conv of each half, and Concat of the second and the first
    gives: each half with the other's weights
    right: the second, then the first
    reason: Concat keeps its operands' order

  - case: fusion/idioms/reversed-channels
    class: bug
    versions: [2026.5.1]
    input: Channels r, g, b joined as g, b, r, then Conv
    gives: the result for b, r, g
    right: that for g, b, r
    reason: Concat keeps its operands' order

  - case: fusion/idioms/slice-before-gather-elements
    class: bug
    versions: [2026.5.1]
    input: The first three of five columns, then GatherElements at -1
    gives: the fifth
    right: the third
    reason: The index counts from the slice's end

  - case: fusion/idioms/space-to-batch-transposed
    class: bug
    versions: [2026.5.1]
    input: Transpose by [1, 0, 3, 2], Pad, SpaceToDepth, Transpose
    gives: the result for [1, 0, 2, 3]
    right: that for [1, 0, 3, 2]
    reason: The permutation holds

  - case: fusion/idioms/batch-to-nothing
    class: bug
    versions: [2026.5.1]
    input: Transpose, DepthToSpace, a Slice from 0 to 0 of the batch, Transpose
    gives: a batch of 1
    right: a batch of 0
    reason: The slice is empty

  - case: fusion/idioms/split-squeeze-concat-from-the-end
    class: bug
    versions: [2026.5.1]
    input: Split, Squeeze of each part, and Concat along axis -2
    gives: a corrupt heap
    right: the joined parts
    reason: An axis may count from the end

  - case: fusion/quantize/concat-still-wanted
    class: bug
    versions: [2026.5.1]
    input: Concat of two dequantized tensors, quantized on the first one's grid and also read by Abs
    gives: 97 for a 3
    right: 3
    reason: Its grid does not change

  - case: fusion/quantize/constant-before-pool
    class: bug
    versions: [2026.5.1]
    input: A constant, dequantized, through AveragePool, and quantized
    gives: an exception
    right: the means
    reason: It runs the same nodes on an input

  - case: fusion/quantize/constant-before-split
    class: bug
    versions: [2026.5.1]
    input: A constant 0 with zero point 8, dequantized, split, and quantized alike
    gives: 8
    right: 0
    reason: Its grid does not change

  - case: fusion/quantize/weights-in-one-batch
    class: bug
    versions: [2026.5.1]
    input: Shape [3, 32] by dequantized weights of shape [1, 32, 8], plus a bias
    gives: shape [3, 8]
    right: shape [1, 3, 8]
    reason: As numpy.matmul

  - case: fusion/formulas/l2-norm-of-other-rows
    class: bug
    versions: [2026.5.1]
    input: A spelled-out L2 norm of [[3, 4], [6, 8]] without `keepdims`
    gives: 0.8 second
    right: 0.4
    reason: The norms broadcast along the last axis

  - case: fusion/formulas/quotient-by-a-power-with-axes
    class: bug
    versions: [2026.5.1]
    input: x times d to the power [[-1]], for shapes [2]
    gives: shape [2]
    right: shape [1, 2]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/idioms/parts-repeated-along-another-axis
    class: bug
    versions: [2026.5.1]
    input: Split of shape [1, 2, 2, 3] along axis 2, and Concat of each part twice along axis 3
    gives: shape [1, 2, 4, 3]
    right: shape [1, 2, 1, 12]
    reason: Concat's own axis holds

  - case: fusion/transpose/around-an-empty-slice
    class: bug
    versions: [2026.5.1]
    input: Slice of shape [1, 1, 1] from [1, 3] to [3, 0] by [1, -2], between two Transposes
    gives: shape [1, 0, 1]
    right: shape [1, 0, 0]
    reason: The start is clamped to 0, which is the end

  - op: MatMul, Gemm, Conv, GlobalAveragePool, Einsum, ConvTranspose, AveragePool, Sum, Mean and the reductions
    class: unclear
    versions: [2026.5.1]
    seen_on: Arm
    input: float16; `matmul/wide-partial-sums`
    gives: inf
    right: 3
    reason: "Accuracy: only the result is a float16"
    note: ONNX does not say in what precision the steps are taken

  - op: LogSoftmax (likewise Softmax and the norms)
    class: unclear
    versions: [2026.5.1]
    seen_on: Arm
    input: float16 [0, -8]
    gives: "[0, -8]"
    right: "[-0.0003355, -8]"
    reason: "Accuracy: only the result is a float16"
    note: ONNX does not say in what precision the steps are taken

  - op: Div
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: float16 2^-10 by 2^-17
    gives: inf
    right: 128
    reason: The quotient is finite, though the reciprocal is not
    cause: Div multiplies by a float16 reciprocal

  - op: ConvTranspose
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: one spatial axis; X = [1], W = [1, 10]
    gives: "[10, 1]"
    right: "[1, 10]"
    reason: Each input lays down the taps in order
    cause: ConvTranspose along one axis becomes a Conv

  - op: ConvTranspose(dilations=[2])
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: one spatial axis; X = [1], W = [1, 10]
    gives: "[0]"
    right: "[1, 0, 10]"
    reason: The formula for the output's shape
    cause: ConvTranspose along one axis becomes a Conv

  - op: ConvTranspose
    class: unclear
    versions: [2026.5.1]
    seen_on: Arm
    input: float32, 3 x 3 over 32 channels, with exact sums
    gives: off by 0.001
    right: a result within the bound
    reason: "Accuracy: every partial sum is a float32"
    note: ONNX sets no limit on the error

  - op: ArgMax, ArgMin, TopK
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: ArgMax of int32 [-1, 1]
    gives: 0
    right: 1
    reason: 1 is greater
    cause: TopK takes integers for float32

  - op: ArgMax, ArgMin, TopK
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: TopK of uint8 [1, 2, 3, 4, 8, 7, 6, 5], k = 8
    gives: "[8, 7, 6, 5, 1, 2, 3, 4], and a corrupt heap"
    right: "[8, 7, 6, 5, 4, 3, 2, 1]"
    reason: The values are sorted
    cause: TopK takes integers for float32

  - op: QuantizeLinear, QLinearMatMul, QLinearConv
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: -8; scale 1 and int8 zero point 0, not constant
    gives: -7
    right: -8
    reason: -8 / 1 + 0

  - op: DequantizeLinear, Conv, QuantizeLinear
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: "`fusion/quantize/conv-with-float-bias`"
    gives: an exception
    right: the convolution
    reason: The model is valid

  - op: Cast, and every op that rounds a result to bfloat16
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: Cast of 257.5 to bfloat16
    gives: 256
    right: 258
    reason: One rounding, to nearest
    cause: the conversion to bfloat16

  - op: Cast
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: the float32 NaN 0x7fffffff to bfloat16
    gives: -0
    right: NaN
    reason: NaN stays NaN
    cause: the conversion to bfloat16

  - op: Cast(to=int32), Equal
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: "[1.2], and a constant 1"
    gives: false
    right: true
    reason: The Cast truncates

  - op: Equal (likewise the other elementwise ops)
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: int32 16777217 and 16777216
    gives: true
    right: false
    reason: They differ
    cause: int32 passes through float32

  - op: BitShift(LEFT)
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: uint32 77777777 by 3
    gives: 622222208
    right: 622222216
    reason: A shift loses only high bits
    cause: int32 passes through float32

  - op: Div
    class: documented
    versions: [2026.5.1]
    seen_on: Arm
    input: int64 1 by 2^32
    gives: "an error: division by zero"
    right: 0
    reason: The op is defined on 64-bit integers
    note: '"CPU Device" lists int32 as the only plain integer type that it computes in'

  - op: LessOrEqual
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: NaN and 1
    gives: true
    right: false
    reason: A comparison with NaN is false (IEEE 754)

  - op: Log, ReduceLogSum
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: float32 [0, -1, inf, NaN]
    gives: "[-88.03, 177.4, 88.72, 89.13]"
    right: "[-inf, NaN, inf, NaN]"
    reason: IEEE 754

  - op: Log, ReduceLogSum
    class: unclear
    versions: [2026.5.1]
    seen_on: Arm
    input: float32 between 0.5 and 2
    gives: off by 4e-6, 8 times the limit
    right: a result within the bound
    reason: Accuracy
    note: ONNX sets no limit on the error

  - op: Softplus
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: float32 [-100, NaN]
    gives: "[0.0004, 1.79]"
    right: "[0, NaN]"
    reason: y = ln(exp(x) + 1)

  - op: HardSwish
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: float32 [1e38]
    gives: inf
    right: 1e38
    reason: y = x from 3 on
    cause: HardSwish divides by 6 last

  - op: ReduceLogSumExp
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: "[inf, 1]"
    gives: NaN
    right: inf
    reason: The sum is infinite

  - op: ReduceMax, ReduceMin
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: ReduceMax of no int32
    gives: 0
    right: -2147483648
    reason: An empty set gives the type's least value

  - op: LayerNormalization (likewise Group and Instance)
    class: unclear
    versions: [2026.5.1]
    seen_on: Arm
    input: float32 [10000, 10002]
    gives: NaN
    right: "[-1, 1]"
    reason: The variance is 1
    note: ONNX's function body takes the mean square less the squared mean, which cancels, while LayerNormalization's text subtracts the mean first

  - op: Attention
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: V = [1, 3], with `nonpad_kv_seqlen` 0
    gives: 2
    right: 0
    reason: A query that sees no key gives zeros
    cause: a query that sees no key gets a mean

  - op: Attention
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: Q = K = [1], V = [inf]
    gives: 3.4e38
    right: inf
    reason: One key has all the weight

  - op: MatMul
    class: refusal
    versions: [2026.5.1]
    seen_on: Arm
    input: float16 shapes [2, 1, 1, 1] and [3, 1, 1]
    gives: an exception
    right: the products
    reason: Batches broadcast

  - op: Gemm, MatMul
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: shapes [0, 2] and a constant [2, 3]
    gives: a segmentation fault
    right: an empty result
    reason: A size may be 0

  - op: LpPool(p=1, kernel_shape=[3, 2], strides=[2, 2], pads=[1, 0, 1, 0], ceil_mode)
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: 2 x 2 ones
    gives: "[4, 3]"
    right: "[4, 2]"
    reason: The last window holds two ones
    cause: LpPool multiplies a mean by the whole kernel's size

  - op: AveragePool(kernel_shape=[2], strides=[2], dilations=[2], ceil_mode)
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: "[1, 10, 100, 1000]"
    gives: "[5.5, 550]"
    right: "[50.5, 100]"
    reason: The taps lie two apart

  - op: Mul, Div
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: int32 3 * 3 / 5, with a constant 5
    gives: 2
    right: 1
    reason: Integer division truncates
    cause: a fused integer Div rounds

  - op: Cast
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: a float8 NaN to bool
    gives: false
    right: true
    reason: Only zero is false
    cause: NaN is cast to false

  - op: Slice
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: from 5 to 0, by a step of 1 - 2^63
    gives: garbage
    right: the element at 5
    reason: The slice holds its start
    cause: Slice divides by a huge step

  - op: Resize
    class: refusal
    versions: [2026.5.1]
    seen_on: Arm
    input: int8, nearest
    gives: an exception
    right: the nearest elements
    reason: ONNX allows int8

  - op: MatMul, Gemm, Einsum
    class: refusal
    versions: [2026.5.1]
    seen_on: Arm with SVE
    input: float16 shapes [1, 1] and [1, 1] (any single row or column)
    gives: an exception
    right: the product
    reason: ONNX allows float16

  - op: ConvTranspose
    class: bug
    versions: [2026.5.1]
    seen_on: Arm with SVE
    input: float32 1.001, by ones for 17 maps
    gives: 1
    right: 1.001
    reason: "Accuracy: no operand is a bfloat16"
    note: '"CPU Device" says that the ACCURACY mode, which the target sets, keeps float32'

  - op: Conv
    class: unclear
    versions: [2026.5.1]
    seen_on: Arm
    input: float32, 3 x 3 over 64 channels, with exact sums
    gives: off by 0.002
    right: a result within the bound
    reason: "Accuracy: every partial sum is a float32"
    note: ONNX sets no limit on the error

  - op: Attention(softcap=2)
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: V = [1, 3], with both keys masked
    gives: 2
    right: 0
    reason: A query that sees no key gives zeros
    cause: a query that sees no key gets a mean

  - op: Cast
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: float64 1e6 to float16
    gives: 65504
    right: inf
    reason: What the type can't hold becomes infinite

  - op: DequantizeLinear
    class: unclear
    versions: [2026.5.1]
    seen_on: Arm
    input: int16 2049, zero point 2048, float16 scale 1
    gives: 0
    right: 1
    reason: The integers are subtracted first
    note: ONNX names the precision of the product, but not of the difference

  - op: Resize
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: linear, along the channels
    gives: garbage after the first channel
    right: the interpolated values
    reason: Any axis may be resized

  - op: Resize
    class: bug
    versions: [2026.5.1]
    seen_on: Arm
    input: nearest, align_corners, from 3 to 9 elements
    gives: the later neighbour at halves
    right: the earlier
    reason: "`round_prefer_floor`"

  - op: DynamicQuantizeLinear
    class: bug
    versions: [2026.5.1]
    input: "[0, 5, 510]"
    gives: level 3 for the 5
    right: 2
    reason: The scale is 2, and 2.5 rounds to even
    note: It multiplies by 255 and by the reciprocal of the range, which misses the tie

  - op: BitShift
    class: bug
    versions: [2026.5.1]
    input: uint32 5 right by 31, or by more
    gives: 4294967295
    right: 0
    reason: Every bit is shifted out
    cause: BitShift multiplies or divides by a power of 2

  - op: Gather
    class: documented
    versions: [2026.5.1]
    input: "[7, 8, 9] at index 3"
    gives: 0
    right: an error
    reason: An index out of bounds is an error
    note: '"Gather-8" says that such an index gives zeros'

  - op: Squeeze
    class: documented
    versions: [2026.5.1]
    input: shape [1, 3], axes [1]
    gives: a result
    right: an error
    reason: An error is raised for a size that is not 1
    note: '"Squeeze-1" says that such an axis is left as it is'

  - op: Unsqueeze
    class: bug
    versions: [2026.5.1]
    input: shape [2, 3], axes [1, 1]
    gives: a result
    right: an error
    reason: It is an error if `axes` has duplicates

  - op: Squeeze, Unsqueeze
    class: bug
    versions: [2026.5.1]
    input: Unsqueeze of shape [2, 3], axes []
    gives: shape [1, 2, 3]
    right: shape [2, 3]
    reason: The rank grows by the number of axes
    cause: an empty constant is read as a scalar

  - op: Pad
    class: refusal
    versions: [2026.5.1]
    input: a scalar, no pads
    gives: an error
    right: the scalar
    reason: The input may have any shape

  - op: ScatterND
    class: bug
    versions: [2026.5.1]
    input: shape [3, 2], indices of shape [1, 0]
    gives: the data, not updated
    right: the update
    reason: A tuple of no indices names the whole tensor

  - op: Split
    class: refusal
    versions: [2026.5.1]
    input: 4 elements in 3 parts
    gives: an error
    right: parts of 2, 2 and 0
    reason: From opset 18 the last part may be smaller

  - op: Attention
    class: bug
    versions: [2026.5.1]
    input: causal; Q [[NaN]], K [[1]], V [[2]]
    gives: 0
    right: NaN
    reason: Only a query that sees no key gives zeros
    note: The ONNX reader replaces every NaN of the result with 0

  - op: Attention (likewise Conv without channels or pixels)
    class: bug
    versions: [2026.5.1]
    input: 3 queries and no keys
    gives: unwritten memory
    right: zeros
    reason: A query that sees no key gives zeros
    cause: a node with an empty input is skipped

  - op: DynamicQuantizeLinear
    class: bug
    versions: [2026.5.1]
    input: shape [0, 3]
    gives: unwritten memory for the zero point
    right: 0
    reason: The range always includes 0
    cause: a node with an empty input is skipped

  - op: ReduceLogSumExp
    class: bug
    versions: [2026.5.1]
    input: "[1, 2, NaN, 3, 4]"
    gives: inf
    right: NaN
    reason: The sum of the exponentials is NaN
    cause: Exp drops NaN

  - op: MaxPool, AveragePool, LpPool
    class: refusal
    versions: [2026.5.1]
    input: four spatial axes
    gives: an error
    right: the pooled tensor
    reason: ONNX sets no limit on the rank

  - op: MaxPool, AveragePool, LpPool
    class: refusal
    versions: [2026.5.1]
    input: shape [2, 0, 4, 5]
    gives: an error
    right: an empty output
    reason: Nothing asks for a channel

  - op: Resize
    class: bug
    versions: [2026.5.1]
    input: both `scales` and `sizes`
    gives: the result for `sizes`
    right: an error
    reason: It is an error if both are given

  - op: Transpose
    class: bug
    versions: [2026.5.1]
    input: float4 [[1, 2], [3, 4]]
    gives: 1 and 2, and then memory from past the input
    right: "[[1, 3], [2, 4]]"
    reason: Two elements share a byte, as it knows for int4

  - op: Cast
    class: bug
    versions: [2026.5.1]
    input: 3 to float8_e8m0fnu, with the default attrs
    gives: 2
    right: 4
    reason: "`round_mode` is `up` by default"
    note: It ignores `round_mode` and `saturate`

  - op: NonZero
    class: bug
    versions: [2026.5.1]
    input: the scalar 3
    gives: shape [1, 1]
    right: shape [0, 1]
    reason: ONNX says that a scalar gives the shape (0, N), and not (1, N)

  - op: Range
    class: bug
    versions: [2026.5.1]
    input: from 2 to 7, by -1
    gives: "[2, 1, 0, -1, -2]"
    right: no elements
    reason: The length is max(ceil((limit - start) / delta), 0)

  - op: Range
    class: bug
    versions: [2026.5.1]
    input: int32 from -2000000000 to 2000000000, by 1000000000
    gives: 1 element
    right: 4 elements
    reason: The length is ceil((limit - start) / delta), and every element fits int32

  - op: Compress
    class: bug
    versions: [2026.5.1]
    input: shape [0, 3] along axis 0, with an empty condition
    gives: SIGFPE
    right: shape [0, 3]
    reason: A valid model must not kill the process

  - op: ReverseSequence
    class: bug
    versions: [2026.5.1]
    input: int32 [[16777217]], with a length of 1
    gives: "[[16777216]]"
    right: "[[16777217]]"
    reason: The op only moves elements

  - op: Unique
    class: bug
    versions: [2026.5.1]
    input: "[2, 1, 2, 3] with sorted=0, and only the first output"
    gives: "[2, 0, 0]"
    right: "[2, 1, 3]"
    reason: The values do not depend on which other outputs are asked for

  - op: Unique
    class: bug
    versions: [2026.5.1]
    input: "[[0, 1] repeated 12 times, [0, 0, 0, 1, 1, 0, 1, 0] repeated 3 times] along axis 1"
    gives: 10 columns
    right: 4 columns
    reason: There are only four distinct columns

  - op: Unique
    class: bug
    versions: [2026.5.1]
    input: uint32 [1, 2147483648]
    gives: "[2147483648, 1]"
    right: "[1, 2147483648]"
    reason: The values are sorted in ascending order

  - op: Unique
    class: refusal
    versions: [2026.5.1]
    input: shape [0, 3], with all four outputs
    gives: an exception, "Cannot get dims for non static shape"
    right: four empty tensors
    reason: An empty tensor is valid input

  - op: FusedGemm
    class: bug
    versions: [2026.5.1]
    input: A product of [2, -2], with the activation Tanh
    gives: "[2, 0]"
    right: "[0.964, -0.964]"
    reason: The named activation is applied. Here all but LeakyRelu become Relu

  - op: FusedMatMul
    class: bug
    versions: [2026.5.1]
    input: 0 to 7 as [2, 2, 2], times identity matrices, with transBatchA
    gives: "[0, 1, 2, 3, 4, 5, 6, 7]"
    right: "[0, 1, 4, 5, 2, 3, 6, 7]"
    reason: transBatchA moves the first axis behind the batch axes

  - op: MatMulNBits
    class: bug
    versions: [2026.5.1]
    input: A row of 32 ones, codes of 9, scales [[1, 2], [3, 4]] and g_idx [0, 1, 0, 1, ...]
    gives: "[-86, -296] in one run. With 8 rows, it dies of SIGFPE"
    right: "[48, 112]"
    reason: Half the weights of each row take each of its scales. With one output column it is right

  - op: com.microsoft.RotaryEmbedding
    class: bug
    versions: [2026.5.1]
    input: "[1, 2, 3, 4] as one head, turned by a right angle with rotary_embedding_dim 2"
    gives: "[-2, 1, -4, 3]"
    right: "[-2, 1, 3, 4]"
    reason: Only the first rotary_embedding_dim elements of a head turn

  - op: com.microsoft.RotaryEmbedding
    class: unclear
    versions: [2026.5.1]
    input: Two tokens, and position_ids [1]
    gives: Position 1 for both
    right: Positions 1 and 2
    reason: ONNX Runtime takes a single position for the first token's
    note: The schema allows the shape (1), and does not say what it means

  - op: SimplifiedLayerNormalization
    class: bug
    versions: [2026.5.1]
    input: float32 [0.001], without epsilon
    gives: 0.9999996
    right: 0.3015
    reason: The default epsilon is 1e-5

  - op: SkipLayerNormalization, SkipSimplifiedLayerNormalization
    class: bug
    versions: [2026.5.1]
    input: float16, with all four outputs
    gives: A mean in float16
    right: float32
    reason: The schema allows only float32 for the statistics

  - op: com.microsoft.Attention
    class: bug
    versions: [2026.5.1]
    input: An input and weights, and no bias
    gives: A crash
    right: A result
    reason: The bias is optional

  - op: com.microsoft.Attention
    class: bug
    versions: [2026.5.1]
    input: Values [0, 1] with equal scores, the mask [1, 0] and mask_filter_value -2
    gives: 0
    right: 0.119
    reason: mask_filter_value is what the mask adds to a score

  - op: GroupQueryAttention
    class: unclear
    versions: [2026.5.1]
    input: A past buffer whose rows after the valid ones hold NaN
    gives: NaN
    right: The mean of the valid values
    reason: Only seqlens_k + 1 keys belong to a sequence
    note: The schema calls those rows unspecified in an output, and does not say what an input may hold there

  - op: GroupQueryAttention
    class: refusal
    versions: [2026.5.1]
    input: A full past cache of a fixed shape, and a new token
    gives: An exception
    right: A present cache that is one row longer
    reason: The schema allows a cache that grows

  - op: QuickGelu
    class: refusal
    versions: [2026.5.1]
    input: float16, bfloat16 or float64
    gives: An exception about element types
    right: A result
    reason: The schema allows those types

  - op: EmbedLayerNormalization, com.microsoft.RotaryEmbedding
    class: refusal
    versions: [2026.5.1]
    input: A node without epsilon, or without interleaved
    gives: An exception
    right: A result
    reason: Both attrs are optional

  - op: EmbedLayerNormalization
    class: refusal
    versions: [2026.5.1]
    input: A node with three outputs
    gives: An exception
    right: The sum of the embeddings as the third
    reason: The schema has that optional output

  - op: SimplifiedLayerNormalization
    class: refusal
    versions: [2026.5.1]
    input: Rank 4, and axis 0 or 2
    gives: An exception
    right: A result
    reason: An axis may count from the front

  - op: SkipLayerNormalization
    class: refusal
    versions: [2026.5.1]
    input: A bias, and no beta
    gives: An exception
    right: A result
    reason: Each of the two is optional

  - op: Constant
    class: bug
    versions: [2026.5.1]
    input: value of shape [2, 0]
    gives: shape []
    right: shape [2, 0]
    reason: The output is the tensor in the attribute

  - op: Constant
    class: refusal
    versions: [2026.5.1]
    input: value_string "a b"
    gives: Constant doesn't have a required attribute "value"
    right: '"a b"'
    reason: Since opset 12, any one of the value attributes will do

  - op: ConstantOfShape
    class: bug
    versions: [2026.5.1]
    input: shape [3, 47], value float4_e2m1fn [1]
    gives: 1, 0, 1, 0, ..., and then the heap is corrupt
    right: all ones
    reason: It writes a byte for each element of 4 bits

  - op: Loop
    class: bug
    versions: [2026.5.1]
    input: "trip count 6, no condition, and a body whose condition is false in iteration 3"
    gives: "4 iterations"
    right: "6 iterations"
    reason: "ONNX's table of modes says that the body's condition is ignored without a condition input"

  - op: Loop
    class: unclear
    versions: [2026.5.1]
    input: "trip count -1, condition true"
    gives: "it runs until the condition is false"
    right: "no iteration"
    reason: "ONNX's table runs while i < trip_count"
    note: "ONNX does not mention a negative count"

  - op: Loop
    class: refusal
    versions: [2026.5.1]
    input: "a body that gives its condition input as its output"
    gives: "canonical inputs size (4), does not match"
    right: "the loop runs"
    reason: "ONNX's checker accepts the model"

  - op: Loop, Scan
    class: refusal
    versions: [2026.5.1]
    input: "values of float4_e2m1fn or float8_e8m0fnu"
    gives: "object is not initialized, when it runs"
    right: "the values"
    reason: "Opset 24 allows these types"

  - op: Scan
    class: bug
    versions: [2026.5.1]
    input: "state [9], scan input [[1], [2], [3]], a body that outputs the state and keeps the slice"
    gives: "[[9], [2], [3]]"
    right: "[[9], [1], [2]]"
    reason: "A state holds the value from the iteration before"

  - op: Scan
    class: refusal
    versions: [2026.5.1]
    input: "a body that reads an input of the outer graph"
    gives: "Number of Scan node inputs (2) is less than required (3)"
    right: "the scan runs"
    reason: "A subgraph may read the tensors of enclosing graphs"

  - op: If
    class: refusal
    versions: [2026.5.1]
    input: "a condition of shape [1, 1]"
    gives: "Rank of If condition input must be equal to 0 or 1"
    right: "the branch's outputs"
    reason: "The condition need only have one element"

  - op: Identity
    class: bug
    versions: [2026.5.1]
    input: "[\"a\", \"b\", \"long text that no short buffer holds\"]"
    gives: "free(): invalid pointer, or a segmentation fault"
    right: "the same strings"
    reason: "Identity takes strings"

  - op: RandomNormal, RandomNormalLike
    class: bug
    versions: [2026.5.1]
    input: "204,351 draws, without a seed"
    gives: "78% are below 0.37"
    right: "64.5% are"
    reason: "The draws must be normal"

  - op: RandomNormal, RandomNormalLike
    class: bug
    versions: [2026.5.1]
    input: "shape []"
    gives: "shape [1]"
    right: "shape []"
    reason: "The output has the given shape"

  - op: RandomUniform, RandomUniformLike
    class: bug
    versions: [2026.5.1]
    input: "shape [], low 100, high 101"
    gives: "whatever the memory held"
    right: "a number from 100 to 101"
    reason: "A scalar has one element"

  - op: RandomUniform, RandomUniformLike
    class: refusal
    versions: [2026.5.1]
    input: "dtype float16, bfloat16 or float64"
    gives: "'min_val' and 'max_val' should have the same type as 'out_type'"
    right: "draws of that dtype"
    reason: "ONNX allows these dtypes"

  - op: Multinomial
    class: bug
    versions: [2026.5.1]
    input: "[[1000, 1001, 999]]"
    gives: "whatever the memory held"
    right: "classes from 0 to 2"
    reason: "The input is unnormalized log-probabilities"

  - op: Dropout
    class: bug
    versions: [2026.5.1]
    input: "float32, at opset 7, with the mask"
    gives: "a mask of bool"
    right: "a mask of float32"
    reason: "In opset 7 both outputs have the type T"

  - op: BatchNormalization
    class: refusal
    versions: [2026.5.1]
    input: opset 7, `spatial` 0, X [2, 3, 4, 5] and statistics [3, 4, 5]
    gives: an exception, "does not have rank 1"
    right: each element of a sample normalized by its own statistics
    reason: Opsets 7 and 8 ask for that shape without `spatial`

  - op: Attention
    class: bug
    versions: [2026.5.1]
    input: opset 25, equal scores, V [2, 4, 8], `left_window_size` 1, `right_window_size` 0, five queries
    gives: 4.667 for every query
    right: "[2, 3, 6, 8, 0]"
    reason: A query sees only the keys in its window. The model is accepted, and the attributes are ignored
    cause: A version that is too new runs as the last that it knows

  - op: SpaceToDepth
    class: bug
    versions: [2026.5.1]
    input: opset 28, 0 to 7 as [1, 2, 2, 2], `blocksize` 2, `mode` CRD
    gives: 4 in channel 1
    right: 1
    reason: CRD keeps each channel's block together. The attribute is ignored
    cause: A version that is too new runs as the last that it knows

  - op: BitShift
    class: bug
    versions: [2026.5.1]
    input: opset 28, int32 7, RIGHT by -1
    gives: -2147483648
    right: 0
    reason: Opset 28 defines every count
    cause: A version that is too new runs as the last that it knows

  - op: Gemm
    class: bug
    versions: [2026.5.1]
    input: opset 29, A [1, 2], B [[1, 2], [3, 4]], C [NaN, inf], `beta` 0
    gives: "[NaN, NaN]"
    right: "[7, 10]"
    reason: Opset 29 says that C does not contribute when `beta` is 0
    cause: A version that is too new runs as the last that it knows

  - op: Celu
    class: refusal
    versions: [2026.5.1]
    input: opset 28, float16, bfloat16 or float64
    gives: an exception
    right: the result
    reason: Opset 28 added these types

  - op: Mod
    class: refusal
    versions: [2026.5.1]
    input: opset 28, floats with `fmod` 0
    gives: an exception
    right: the remainder with the divisor's sign
    reason: Opset 28 allows it

  - op: ScatterElements, ScatterND
    class: refusal
    versions: [2026.5.1]
    input: opset 29, `reduction` mean
    gives: an exception
    right: the means
    reason: Opset 29 added this reduction

  - op: ThresholdedRelu, Shrink
    class: bug
    versions: [2026.5.1]
    input: "[-inf] for ThresholdedRelu, and [inf] for Shrink"
    gives: NaN
    right: 0, and inf
    reason: The formulas select, where it multiplies by a mask

  - op: MeanVarianceNormalization
    class: bug
    versions: [2026.5.1]
    input: opset 29, `epsilon` 0.25; or empty `axes`
    gives: the result without epsilon; zeros
    right: the result with it; normalized over all axes
    reason: Opset 29 added both
    cause: A version that is too new runs as the last that it knows

  - op: CastLike
    class: bug
    versions: [2026.5.1]
    input: "[1e4] to float8_e4m3fn, or [1.25] to float8_e8m0fnu"
    gives: NaN, and 1
    right: 448, and 2
    reason: By default it saturates, and rounds up

  - op: Upsample
    class: bug
    versions: [2026.5.1]
    input: int32 2147483647, nearest
    gives: 2147483520
    right: 2147483647
    reason: The nearest element is copied

  - op: LSTM
    class: bug
    versions: [2026.5.1]
    input: one unit whose X, W, initial cell and peepholes are 1, and whose R is 0
    gives: '0.628'
    right: '0.848'
    reason: The peepholes are accepted and ignored

  - op: LSTM
    class: bug
    versions: [2026.5.1]
    input: one unit whose X, W and initial cell are 1, and whose R is 0, with `input_forget`
    gives: 0.628, as without it
    right: '0.496'
    reason: The attribute couples the two gates. It is accepted and ignored

  - op: RNN, GRU, LSTM
    class: bug
    versions: [2026.5.1]
    input: a bidirectional RNN with the activations Relu and Sigmoid, on 1
    gives: '[1, 1]'
    right: '[1, 0.731]'
    reason: Each direction has activations of its own

  - op: RNN, GRU, LSTM
    class: bug
    versions: [2026.5.1]
    input: X of shape [3, 0, 4], with 3 units
    gives: Y_h of shape [1, 1, 3]
    right: shape [1, 0, 3]
    reason: The batch is empty

  - op: NonMaxSuppression
    class: bug
    versions: [2026.5.1]
    input: two boxes that do not overlap, with the default `iou_threshold` of 0
    gives: one box
    right: both
    reason: Only an IoU that is strictly greater than the threshold suppresses a box

  - op: RoiAlign
    class: bug
    versions: [2026.5.1]
    input: rows of [1, 0, 5, 2, 9, 4, 3, 8], the region [0, 0, 7, 7], and no `sampling_ratio`
    gives: '2'
    right: '3.429'
    reason: The default is 0, which samples adaptively. It takes 1

  - op: RoiAlign
    class: bug
    versions: [2026.5.1]
    input: '[[-1, -2], [-3, -4]], with `mode` max'
    gives: '0'
    right: a negative number
    reason: Every sample is negative

  - op: DFT
    class: bug
    versions: [2026.5.1]
    input: opset 20, an input of rank 4, and `axis` 0, 2 or omitted
    gives: the transform along axis 1
    right: that along the given axis, or -2
    reason: Opset 20 made `axis` an input, which it ignores

  - op: DFT
    class: bug
    versions: [2026.5.1]
    input: opset 17, a complex input of shape [2, 2, 2], and `axis` -2
    gives: the transform along axis 0
    right: that along axis 1
    reason: A negative axis counts from the rank of the input, with its last axis

  - op: DFT
    class: bug
    versions: [2026.5.1]
    input: a real input of shape [2, 16, 1], with `onesided`
    gives: shape [2, 9, 1, 2]
    right: shape [2, 9, 2]
    reason: The last axis holds the parts of a number. The inverse leaves that axis out

  - op: HammingWindow
    class: bug
    versions: [2026.5.1]
    input: opset 29, `alpha` 0.6 and `beta` 0.3
    gives: 0.087 at the start
    right: '0.3'
    reason: The model is accepted, and the attributes are ignored
    cause: A version that is too new runs as the last that it knows

  - op: AffineGrid
    class: bug
    versions: [2026.5.1]
    input: '`size` [1, 1, 1, 2], with `align_corners`'
    gives: shape [1, 2, 2, 2]
    right: shape [1, 1, 2, 2]
    reason: The grid has the given size, wherever its single row lies

  - op: AffineGrid
    class: refusal
    versions: [2026.5.1]
    input: a theta of float16, bfloat16 or float64
    gives: an exception, "Arguments do not have the same element type"
    right: a grid of that type
    reason: ONNX allows these types

  - op: DeformConv
    class: refusal
    versions: [2026.5.1]
    input: one or three spatial axes
    gives: an exception about a dimension or the mask
    right: the convolution
    reason: ONNX defines the op for any number of axes
