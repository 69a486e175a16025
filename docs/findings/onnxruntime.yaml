# The keys are described in ../make_findings_page.py. The classes are model-labelled.
runtime: ONNX Runtime
current: 1.32.0
findings:
  - op: Erf
    class: bug
    versions: [1.19.2]
    input: float32 [NaN]
    gives: 1
    right: NaN
    reason: A function of NaN is NaN (IEEE 754)

  - op: Sqrt
    class: bug
    versions: [1.19.2]
    input: float32, 16 times inf
    gives: NaN
    right: inf
    reason: y = x^0.5; only negative x gives NaN
    cause: Sqrt multiplies x by its reciprocal root

  - op: Clip
    class: bug
    versions: [1.19.2]
    input: float16 [-2, 2], max 1, no min
    gives: "[0, 1]"
    right: "[-2, 1]"
    reason: min defaults to the lowest number
    cause: Clip's missing float16 limit is 0

  - op: PRelu
    class: bug
    versions: [1.19.2]
    input: float32 [inf, -inf], slope [0.5, 0.5]
    gives: NaN
    right: "[inf, -inf]"
    reason: f(x) = x for x >= 0, slope x for x < 0

  - op: Pow
    class: bug
    versions: [1.19.2, 1.32.0]
    input: int64 3 ^ 35
    gives: the nearest float64
    right: 50031545098999707
    reason: The power is an integer that fits

  - op: Mod
    class: unclear
    versions: [1.19.2]
    input: int64 9007199254740993 by 2, `fmod`
    gives: 0
    right: 1
    reason: The remainder is "exactly" x - n y
    note: Opset 13's text limits `fmod` to floats, though its types do not. Opset 28 allows integers

  - op: Mod
    class: bug
    versions: [1.19.2]
    input: int32 -2147483648 by -1
    gives: SIGFPE
    right: 0
    reason: As Python's `%`

  - op: ReduceSum, ReduceMean, ReduceProd, ReduceL1, ReduceSumSquare
    class: documented
    versions: [1.32.0]
    input: ReduceSum of int64 [2^53, 1]
    gives: 2^53
    right: 2^53 + 1
    reason: The result is an int64, and fits
    note: "`reduction_ops.h` sums integers in float64 on purpose, and says that this loses precision for large int64. 1.19.2 is exact"

  - op: ReduceLogSumExp
    class: bug
    versions: [1.19.2, 1.32.0]
    input: int32 [1] and ten zeros
    gives: 1
    right: 2 (or 3)
    reason: The true value is 2.54; the exponentials are taken in float64, not truncated one by one
    note: ONNX decides this in its function body only, and opset 28 drops the integer types

  - op: ReduceLogSum
    class: unclear
    versions: [1.19.2, 1.32.0]
    input: any uint32 or uint64
    gives: "an error: invalid graph"
    right: the logarithm of the sum
    reason: Both types are allowed; the function body that it falls back on is ill-typed
    note: ONNX's own function body takes the Log of an integer, and opset 28 drops the integer types

  - op: ReduceMax, ReduceMin
    class: refusal
    versions: [1.32.0]
    input: bool, shape [2, 0], axes [-1]
    gives: an error
    right: false; true
    reason: An empty set yields the minimum (maximum) of the type

  - op: every Reduce op, ArgMax, ArgMin
    class: bug
    versions: [1.19.2]
    input: ReduceSum of shape [0, 3], axes [-1]
    gives: shape [0, 3]
    right: shape [0, 1]
    reason: Negative axes count from the end, in empty tensors too

  - op: ReduceMin
    class: bug
    versions: [1.19.2]
    input: int32 of shape [2, 0], no axes
    gives: 0
    right: 2147483647
    reason: An empty set yields the maximum of the type

  - op: ReduceMax
    class: refusal
    versions: [1.19.2]
    input: shape [2, 0, 3], axes [1]
    gives: an error
    right: -inf
    reason: An empty set yields minus infinity

  - op: every Reduce op
    class: bug
    versions: [1.19.2]
    input: shape [2, 3], no axes, noop_with_empty_axes
    gives: an error
    right: nothing reduced
    reason: The flag holds for omitted axes as for empty ones

  - op: ReduceL1, ReduceL2, ReduceLogSum, ReduceSumSquare
    class: bug
    versions: [1.19.2]
    input: ReduceL1 of shape [2, 3], axes [], noop_with_empty_axes
    gives: the input
    right: its magnitudes
    reason: The steps other than the reduction are still performed

  - op: ReduceLogSumExp
    class: bug
    versions: [1.19.2]
    input: "[1, 2, inf, 3, 4]"
    gives: NaN
    right: inf
    reason: log(sum(exp(x))) is infinite

  - op: TopK
    class: bug
    versions: [1.19.2]
    input: shape [0, 3, 2], k 2, axis -2
    gives: a crash (SIGFPE)
    right: empty outputs
    reason: Only the size along the axis limits k

  - op: LogSoftmax
    class: bug
    versions: [1.19.2, 1.32.0]
    input: float64 [0, NaN]
    gives: 46.05 first
    right: NaN
    reason: The sum of the exponentials is NaN

  - op: LayerNormalization
    class: unclear
    versions: [1.19.2]
    input: "[10000, 10002]"
    gives: -316.2 first
    right: -1
    reason: The variance is the mean of the squared differences from the mean
    note: ONNX's function body takes the mean square less the squared mean, which cancels, while its text subtracts the mean first

  - op: GroupNormalization
    class: unclear
    versions: [1.19.2, 1.32.0]
    input: "[10000, 10002], one group"
    gives: -316.2 first
    right: -1
    reason: The variance is 1; ONNX's own function body, which it runs, cancels it to 0
    note: The text gives no formula for the variance, and the function body cancels

  - op: GroupNormalization
    class: unclear
    versions: [1.19.2, 1.32.0]
    input: shape [0, 4, 3]
    gives: an error
    right: an empty output
    reason: Nothing forbids an empty batch
    note: It runs ONNX's own function body, whose Reshape cannot infer a size of an empty tensor

  - op: LayerNormalization
    class: refusal
    versions: [1.19.2]
    input: shape [2, 3, 5], axis 1, scale of shape [5]
    gives: an error
    right: the scale broadcast
    reason: Scale and B broadcast to X

  - op: RMSNormalization
    class: refusal
    versions: [1.32.0]
    input: float16 input, float32 scale
    gives: an error
    right: a float32 output
    reason: The scale has a type of its own

  - op: LRN
    class: bug
    versions: [1.19.2, 1.32.0]
    input: channels [inf, 1], size 1, alpha 3, beta 1
    gives: NaN second
    right: 0.25
    reason: Only the channels in the window count

  - op: LRN
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: size 2; beta 0; rank 3 or 5
    gives: an error
    right: the formula's value
    reason: The formula covers even sizes and any number of spatial axes

  - op: BatchNormalization
    class: bug
    versions: [1.19.2]
    input: shape [5]
    gives: an abort
    right: one channel normalized
    reason: An input of rank 1 has C = 1

  - op: LpNormalization
    class: bug
    versions: [1.19.2]
    input: shape [2, 0]
    gives: a crash (SIGFPE)
    right: an empty output
    reason: The output has the input's shape

  - op: Conv
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: X [1, 2, 3], W [1, 10], dilations [2], SAME_UPPER
    gives: an exception
    right: "[20, 31, 2]"
    reason: "`auto_pad` has no exception for dilations"

  - op: ConvTranspose
    class: unclear
    versions: [1.19.2, 1.32.0]
    input: X [1, 2], one tap, strides [2], SAME_UPPER
    gives: length 3
    right: length 4
    reason: SAME gives the input's size times the stride
    note: That needs a negative padding. The text of `auto_pad` gives 4, and ONNX's shape inference gives 3

  - op: Einsum
    class: bug
    versions: [1.19.2, 1.32.0]
    input: "`aB` on [[1, 2]]"
    gives: an exception (1.19.2 may crash)
    right: "[[1], [2]]"
    reason: Capitals are labels, and sort first in an implicit output

  - op: Einsum
    class: documented
    versions: [1.32.0]
    input: "`ij->i` on int64 [[2^53, 1]]"
    gives: 2^53
    right: 2^53 + 1
    reason: The sum is of integers
    note: "`reduction_ops.h` sums integers in float64 on purpose, and says that this loses precision for large int64. 1.19.2 is exact"

  - op: Einsum
    class: bug
    versions: [1.19.2]
    input: "`ij,jk->ik` on shapes [2, 0] and [0, 3]"
    gives: a crash (SIGFPE)
    right: zeros
    reason: A sum of nothing is 0
    cause: Einsum divides by a size of 0

  - op: Einsum
    class: bug
    versions: [1.19.2]
    input: "`ijk->ki` on shape [4, 4, 4]"
    gives: an exception
    right: shape [4, 4]
    reason: One operand may be summed and permuted

  - op: Gemm
    class: refusal
    versions: [1.19.2]
    input: shapes [3, 0] and [0, 2]
    gives: an exception
    right: zeros
    reason: A sum of nothing is 0

  - op: MatMul
    class: bug
    versions: [1.19.2]
    input: shapes [0, 2] and [2]
    gives: an exception
    right: shape [0]
    reason: As numpy.matmul
    cause: a size of 1 is not broadcast to 0

  - op: Attention
    class: refusal
    versions: [1.32.0]
    input: 2 queries, V [[1], [2]], mask [[false, true]]
    gives: an exception
    right: "[[2], [2]]"
    reason: The mask broadcasts along the queries

  - op: Attention
    class: refusal
    versions: [1.32.0]
    input: 7 keys, mask of shape [3, 5]
    gives: an exception
    right: the last 2 keys hidden
    reason: From opset 24 a short mask is padded with -inf

  - op: Attention
    class: bug
    versions: [1.32.0]
    input: causal, `qk_matmul_output_mode` 2, float16
    gives: -65504 for a hidden key
    right: -inf
    reason: A hidden key's bias is -inf
    cause: the causal mask is finite

  - op: Attention
    class: refusal
    versions: [1.32.0]
    input: Q [[1]], K [[0], [9]], V [[2], [4]], scale 0
    gives: an exception
    right: 3
    reason: The default applies only when `scale` is omitted

  - op: RotaryEmbedding
    class: refusal
    versions: [1.32.0]
    input: 7 tokens, caches of 3 rows, positions 0 to 2
    gives: an exception
    right: a result
    reason: The caches need only reach the greatest position

  - op: Attention
    class: bug
    versions: [1.32.0]
    input: causal, float16, a later key that scores 65504 more
    gives: the later key's value
    right: the earlier key's
    reason: A hidden key's bias is -inf
    cause: the causal mask is finite

  - op: MatMul
    class: bug
    versions: [1.19.2]
    input: shapes [3, 0] and [0, 2]
    gives: zero times uninitialized memory (Valgrind shows it), so now and then NaN
    right: zeros
    reason: A sum of nothing is 0

  - op: Einsum
    class: bug
    versions: [1.19.2, 1.32.0]
    input: "`ij,ki->ki` on shapes [0, 4] and [3, 0]"
    gives: a crash (SIGFPE)
    right: shape [3, 0]
    reason: A size may be 0
    cause: Einsum divides by a size of 0

  - op: MaxPool, AveragePool, LpPool
    class: bug
    versions: [1.19.2, 1.32.0]
    input: MaxPool of [4, 1, 2, 3], kernel 2, dilation 2, SAME_UPPER
    gives: 3 elements
    right: "[1, 4, 3, 2]"
    reason: SAME's output is ceil(size / stride), padded for the dilated window

  - op: MaxPool, GlobalMaxPool
    class: bug
    versions: [1.19.2, 1.32.0]
    input: "[-inf, -inf, 1], kernel 2"
    gives: "[-3.4e38, 1]"
    right: "[-inf, 1]"
    reason: The output is the window's maximum

  - op: MaxPool
    class: bug
    versions: [1.19.2]
    input: uint8 [3, 0], kernel 1, with Indices
    gives: index -1 for the 0
    right: "[0, 1]"
    reason: Indices are those of the selected values

  - op: Resize
    class: unclear
    versions: [1.19.2, 1.32.0]
    input: "[0, 10], scale 1.25, linear"
    gives: "[0, 10]"
    right: "[0, 7]"
    reason: x_original = (x_resized + 0.5) / scale - 0.5, whatever the length
    note: The text also defines the scale as length_resized / length_original, which is 1 here

  - op: Resize
    class: bug
    versions: [1.19.2, 1.32.0]
    input: "[10, 20, 30] to 3, tf_crop_and_resize, roi 0.5 to 1.5, extrapolation_value -1"
    gives: "[10, 20, 30]"
    right: "[20, 30, -1]"
    reason: The roi places the samples, whatever the length

  - op: Resize
    class: bug
    versions: [1.19.2, 1.32.0]
    input: shape [1, 1, 1, 2], axes [-2, -1], sizes [4, 4], not_larger
    gives: 1 x 2 in 1.32.0, an error in 1.19.2
    right: 2 x 4
    reason: Negative axes count from the back; the scale is the least of sizes / in_size
    note: Only with negative axes

  - op: Resize
    class: unclear
    versions: [1.19.2]
    input: 20 elements to 6, nearest, round_prefer_ceil
    gives: the element before a tie
    right: element 15 for output 4
    reason: x_original is exactly 14.5
    note: ONNX does not say in what precision a coordinate is worked out

  - op: AveragePool before opset 19, MaxPool
    class: refusal
    versions: [1.32.0]
    input: AveragePool of shape [1, 2, 2, 4], kernel 1 x 1, strides 2, SAME_UPPER
    gives: an exception
    right: every second element
    reason: SAME's output is ceil(size / stride)
    note: The formula for the padding gives -1, which it refuses. ONNX settles the shape all the same, and 1.19.2 runs it

  - op: Resize
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: nearest with antialias; or linear with exclude_outside
    gives: an exception
    right: the result without them
    reason: ONNX forbids neither

  - op: Slice
    class: documented
    versions: [1.19.2, 1.32.0]
    input: "[7, 8, 9], start 1, end 2147483647, step -1"
    gives: 2 elements
    right: none
    reason: For negative steps the end is clamped to [-1, dim - 1]
    note: "`slice_helper.h` takes INT_MAX for the far end in either direction, on purpose"

  - op: SplitToSequence
    class: bug
    versions: [1.19.2, 1.32.0]
    input: "[1, 2], split 1, keepdims 0"
    gives: two scalars (an error for a split of 2)
    right: "[1], [2]"
    reason: keepdims is ignored when split is given

  - op: Pad
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: shape [0, 3], pads [0, 1, 0, 2], wrap
    gives: an error
    right: shape [0, 6]
    reason: The empty axis is not padded

  - op: Pad
    class: bug
    versions: [1.19.2]
    input: "[1, 2], pads [3, 0], wrap"
    gives: 1 first
    right: "[2, 1, 2, 1, 2]"
    reason: The data forms a torus

  - op: Pad
    class: bug
    versions: [1.19.2]
    input: "[1, 2], pads [-2, 1], constant_value 5"
    gives: unwritten memory
    right: "[5]"
    reason: Negative pads remove, positive ones add

  - op: OneHot
    class: bug
    versions: [1.19.2]
    input: indices of shape [0]
    gives: SIGFPE
    right: shape [0, depth]
    reason: Nothing asks for an index

  - op: Tile
    class: refusal
    versions: [1.19.2]
    input: a scalar, no repeats
    gives: an error
    right: the scalar
    reason: The input may have any shape

  - op: Trilu
    class: bug
    versions: [1.19.2]
    input: 3 x 4, k = -2^63
    gives: SIGSEGV, or zeros misplaced
    right: the input (upper) or zeros (lower)
    reason: k is any int64

  - op: Cast
    class: bug
    versions: [1.19.2, 1.32.0]
    input: "61440 to float8_e5m2, `saturate: 0`"
    gives: NaN
    right: inf
    reason: The table for [x] > FLT_MAX

  - op: Cast
    class: bug
    versions: [1.32.0]
    input: float8 -0 to bool
    gives: true
    right: false
    reason: '"+/- 0.0 to False"'

  - op: Cast
    class: refusal
    versions: [1.32.0]
    input: "to float16 with `saturate: 0`"
    gives: an exception
    right: the cast
    reason: The attribute "only applies" to float8

  - op: QuantizeLinear
    class: bug
    versions: [1.19.2]
    input: float16 0.75, scale 1
    gives: 0
    right: 1
    reason: Rounds to nearest even

  - op: MatMulInteger, QLinearMatMul
    class: bug
    versions: [1.19.2, 1.32.0]
    input: shapes [2, 0] and [0, 3]
    gives: unwritten memory
    right: 0, or the zero point
    reason: As numpy.matmul

  - op: MatMulInteger
    class: bug
    versions: [1.19.2]
    input: shapes [0, 2] and [2]
    gives: an exception
    right: shape [0]
    reason: As numpy.matmul
    cause: a size of 1 is not broadcast to 0

  - op: MatMulInteger, ConvInteger, QLinearConv
    class: documented
    versions: [1.32.0]
    seen_on: AVX2 (emulated)
    input: uint8 [255, 255] by int8 [127, 127]
    gives: 32767
    right: 64770
    reason: Sums may overflow only at 32 bits
    note: The session option `session.x64quantprecision` describes the overflow, and chooses slower kernels without it

  - op: MatMulInteger, QLinearMatMul, ConvInteger; QLinearConv in 1.19
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: a zero point for each row or filter
    gives: an exception
    right: the product
    reason: ONNX allows them

  - op: ConvInteger
    class: bug
    versions: [1.19.2]
    input: W's zero point without X's
    gives: SIGSEGV
    right: the convolution
    reason: Both are optional

  - op: ConvInteger, QLinearConv
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: dilations with SAME_UPPER
    gives: an exception
    right: the convolution
    reason: ONNX allows both together

  - case: fusion/smallest/relu-clip
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Relu of int32 [-1, 7], then Clip to [-2, 3]
    gives: an exception
    right: "[0, 3]"
    reason: Clip's limits have the data's type, which need not be float32

  - case: fusion/smallest/integer-reciprocal
    class: bug
    versions: [1.19.2, 1.32.0]
    input: (1 / x) * y, for int32 x = [2] and y = [8]
    gives: "[4]"
    right: "[0]"
    reason: In integers 1 / 2 is 0

  - case: fusion/smallest/reciprocal-rank
    class: bug
    versions: [1.19.2, 1.32.0]
    input: ([[1]] / x) * y, for x = [2] and y = [8]
    gives: shape [1]
    right: shape [1, 1]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/smallest/half-cast
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Cast of 1.0001 to float16, then Equal to 1
    gives: false
    right: true
    reason: The nearest float16 to 1.0001 is 1

  - case: fusion/smallest/expand-to-nothing
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Expand of [1] to shape [0], between two Negs
    gives: shape [1]
    right: shape [0]
    reason: A size of 1 broadcasts to 0

  - case: fusion/smallest/stepped-slice
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Slice of [1, 2, 3] from 0 to 2^63 - 1 in steps of 2, between two Negs
    gives: 3 elements
    right: "[1, 3]"
    reason: The step holds whatever the end is

  - case: fusion/smallest/transposed-times-vector
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Transpose of [[1, 2], [3, 4]], then MatMul by [1, 0]
    gives: 3 second
    right: "[1, 2]"
    reason: The vector picks the first column of the transpose

  - case: fusion/smallest/transposed-pad
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Pad with `axes`, between two Transposes of [[[1, 2]]]
    gives: an exception
    right: "[[[0, 1, 2]]]"
    reason: "`pads` covers only the axes that are named"

  - case: fusion/smallest/transposed-resize
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Resize with `axes` [0, 1, 3, 2], between two Transposes of [[[[1, 2]]]]
    gives: shape [1, 2, 1, 2]
    right: shape [1, 1, 2, 2]
    reason: The scales follow the order of `axes`

  - case: fusion/smallest/mean-minus-x
    class: bug
    versions: [1.19.2, 1.32.0]
    input: A spelled-out LayerNormalization of [1, 3] with mean - x for x - mean; epsilon 3, bias [0, 0.25]
    gives: 0.75 second
    right: "[0.5, -0.25]"
    reason: Sub is not commutative

  - case: fusion/smallest/skip-and-two-axes
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Add of [[[1, 1], [3, 3]]] and zeros, then LayerNormalization with axis 1, epsilon 3
    gives: 0 first
    right: -0.5 first
    reason: All axes from `axis` on are normalized together

  - case: fusion/smallest/coarse-then-fine
    class: documented
    versions: [1.19.2, 1.32.0]
    input: 1.4, quantized and dequantized with scale 1, then with scale 0.125
    gives: 1.375
    right: 1
    reason: The first pair has rounded 1.4 to 1
    note: The session option `session.disable_double_qdq_remover` describes the pass, and gives 1. The source wrongly says that the pass keeps the result

  - case: fusion/smallest/inner-scales
    class: bug
    versions: [1.19.2, 1.32.0]
    input: MatMul of dequantized ones, whose weights have scales [1, 2] along the summed axis
    gives: 2 first
    right: "[[3, 3]]"
    reason: Each row of the weights has its own scale
    cause: the fusion into an integer product does not check the axis of the scales

  - case: fusion/smallest/row-scales
    class: bug
    versions: [1.19.2, 1.32.0]
    input: MatMulInteger of ones, Cast to float32, times scales [[1], [2]], plus [0, 1]
    gives: 4 last
    right: "[[1, 2], [2, 3]]"
    reason: The bias is added after the scaling

  - case: fusion/smallest/bias-scale
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Gemm of dequantized 1, 1 and a bias of 1 with scale 4, then quantized; other scales 1
    gives: 2
    right: 5
    reason: The bias has its own scale

  - case: fusion/smallest/fine-bias
    class: documented
    versions: [1.32.0]
    input: Conv of dequantized 1 and 1 with a float bias of 0.25, quantized with scale 0.125
    gives: 8
    right: 10
    reason: The bias is not quantized, and 1.25 is 10 eighths
    note: "`weight_bias_quantization.h` says that this pass quantizes float weights and biases"

  - case: fusion/smallest/small-beside-large
    class: documented
    versions: [1.32.0]
    input: MatMul of [[1, 0.001]] by dequantized int8 [[0], [100]]
    gives: 0
    right: 0.1
    reason: The float operand is not quantized
    note: The session option `session.qdq_matmulnbits_accuracy_level` is 4, which is int8, by default. Level 1 gives 0.1

  - case: fusion/smallest/half-clip
    class: bug
    versions: [1.19.2]
    input: Relu of float16 [-1, 7], then Clip without limits
    gives: 0 second
    right: "[0, 7]"
    reason: max defaults to the greatest number
    cause: Clip's missing float16 limit is 0

  - case: fusion/smallest/add-empty
    class: bug
    versions: [1.19.2]
    input: Add of [1] and a constant of shape [0], then Neg
    gives: an exception
    right: shape [0]
    reason: A size of 1 broadcasts to 0

  - case: fusion/smallest/cast-to-bool
    class: bug
    versions: [1.19.2]
    input: Cast of 0.5 to int32, then to bool
    gives: true
    right: false
    reason: The first Cast truncates 0.5 to 0

  - case: fusion/smallest/empty-sum-and-bias
    class: bug
    versions: [1.19.2]
    input: MatMul of shapes [1, 0] and [0, 1], plus [5]
    gives: an exception
    right: "[[5]]"
    reason: A sum of nothing is 0

  - case: fusion/smallest/identity-before-gemm
    class: bug
    versions: [1.19.2]
    input: Transpose of [[1, 2], [3, 4]] with `perm` [0, 1], then Gemm by [[1], [0]]
    gives: 2 second
    right: "[[1], [3]]"
    reason: That permutation moves nothing

  - case: fusion/smallest/scale-rank
    class: bug
    versions: [1.19.2]
    input: MatMul of [[1]] and [[3]], times [[[2]]]
    gives: shape [1, 1]
    right: shape [1, 1, 1]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/smallest/transposed-batch-normalization
    class: bug
    versions: [1.19.2]
    input: MatMul to [[1, 2], [3, 4]], Transpose, then BatchNormalization that scales by [1, 10]
    gives: 20 for the 2
    right: "[[1, 30], [2, 40]]"
    reason: The channels are the columns of the transpose

  - case: fusion/smallest/pad-max-pool
    class: bug
    versions: [1.19.2]
    input: Pad of [-1, -2] with a leading 0, then MaxPool with kernel 2
    gives: -1 first
    right: "[0, -1]"
    reason: Pad's zero is an element, unlike the pool's own padding

  - case: fusion/smallest/interpolated-integers
    class: bug
    versions: [1.19.2]
    input: uint8 [0, 3] dequantized, doubled by a linear Resize, and quantized; scale 1
    gives: 0 second
    right: "[0, 1, 2, 3]"
    reason: 0.75 rounds to 1

  - case: fusion/transpose/batch-axes-into-matmul
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Transpose of int32 of shape [3, 3, 3] by [1, 0, 2], Cast, MatMul by shape [3, 3]
    gives: SIGSEGV
    right: the product
    reason: The matrix broadcasts over the batch

  - case: fusion/normalization/rms-norm-constants
    class: bug
    versions: [1.19.2, 1.32.0]
    input: A spelled-out RMSNormalization of shape [2, 4], with an epsilon of shape [1, 1, 1]
    gives: shape [2, 4]
    right: shape [1, 2, 4]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/normalization/norm-of-a-vector
    class: bug
    versions: [1.19.2, 1.32.0]
    input: A spelled-out norm of shape [4], with the scale first in its Mul
    gives: an exception
    right: the norm
    reason: Mul is commutative

  - case: fusion/quantize/moved-and-still-wanted
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Relu gives 0.25, which is an output, and is also transposed and quantized with scale 1
    gives: 0
    right: 0.25
    reason: Only the other output is quantized

  - case: fusion/quantize/softmax-on-a-coarse-grid
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Softmax of dequantized [0, 5.2], quantized with scale 0.13
    gives: 7 second
    right: "[0, 8]"
    reason: 0.9945 / 0.13 is 7.65

  - case: fusion/quantize/result-scales-by-axis
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Softmax, Sigmoid or GlobalAveragePool of dequantized values, quantized by channel
    gives: the first scale throughout; an exception
    right: each channel by its own
    reason: The scales run along `axis`

  - case: fusion/quantize/scales-by-axis-elsewhere
    class: bug
    versions: [1.19.2, 1.32.0]
    input: MatMul (in 1.19 also Gemm) of operands dequantized by row or by batch
    gives: an exception
    right: the product
    reason: Scales may run along any axis
    cause: the fusion into an integer product does not check the axis of the scales

  - case: fusion/quantize/scale-as-a-vector
    class: bug
    versions: [1.19.2, 1.32.0]
    input: AveragePool of dequantized values, quantized; scale of shape [1]
    gives: an exception
    right: the means
    reason: It runs the same nodes with its optimizations off

  - case: fusion/quantize/float-weights
    class: documented
    versions: [1.32.0]
    input: Gemm or Conv of dequantized [0, 50] by float weights 0.125, of which another is 64, quantized with scale 0.25
    gives: 0
    right: 25
    reason: The weights are not quantized
    note: "`weight_bias_quantization.h` says that this pass quantizes float weights and biases"

  - case: fusion/quantize/moves-after
    class: bug
    versions: [1.32.0]
    input: DequantizeLinear of int8, then Transpose or Unsqueeze, from opset 21
    gives: an exception
    right: the values, moved
    reason: Nothing is quantized again

  - case: fusion/quantize/matmul-by-opset
    class: bug
    versions: [1.19.2]
    input: MatMul of dequantized operands, quantized, at opset 21
    gives: an exception
    right: the product
    reason: It runs the same nodes with its optimizations off

  - case: fusion/normalization/rms-norm-constants
    class: bug
    versions: [1.19.2]
    input: A spelled-out RMSNormalization with 0.25 + mean for mean + 0.25
    gives: the result for an epsilon of 1e-5
    right: that for 0.25
    reason: Add is commutative

  - case: fusion/transpose/into-gemm-and-still-wanted
    class: bug
    versions: [1.19.2]
    input: Gemm of two Transposes, of which one is an output too
    gives: None for that output
    right: the tensor
    reason: Every output has a value

  - case: fusion/transpose/cast-still-wanted
    class: bug
    versions: [1.19.2]
    input: Transpose, Cast and MatMul, with the Cast as an output too
    gives: None for that output
    right: the tensor
    reason: Every output has a value

  - case: fusion/quantize/left-scales-without-zero-point
    class: bug
    versions: [1.19.2, 1.32.0]
    input: MatMul of uint8 [[1, 2], [3, 4]], dequantized with row scales [1, 2] and no zero point, by dequantized [[0], [1]]
    gives: 4 second
    right: "[[2], [8]]"
    reason: Each row has its own scale
    cause: the fusion into an integer product does not check the axis of the scales

  - case: fusion/normalization/layer-norm-constants
    class: bug
    versions: [1.19.2, 1.32.0]
    input: A spelled-out LayerNormalization of shape [2, 4], with a power or an epsilon of shape [1, 1, 1]
    gives: shape [2, 4]
    right: shape [1, 2, 4]
    reason: Broadcasting keeps the constant's rank

  - case: fusion/quantize/reduce-by-opset
    class: bug
    versions: [1.32.0]
    input: ReduceMax or ReduceMin of dequantized uint8 [5, 3], quantized, at opset 11
    gives: an exception
    right: 5; 3
    reason: The reduction is of floats

  - case: fusion/quantize/transpose-after-scales-by-axis
    class: bug
    versions: [1.19.2]
    input: "[[1, 3], [5, 7]] dequantized with scales [1, 0.25] along axis -1, then Transpose"
    gives: 1 for the 0.75
    right: "[[1, 5], [0.75, 1.75]]"
    reason: Nothing is quantized again

  - case: fusion/quantize/softmax-of-nothing
    class: bug
    versions: [1.19.2]
    input: Softmax of dequantized values of shape [0, 2], quantized
    gives: None
    right: shape [0, 2]
    reason: Every output has a value

  - case: fusion/arithmetic/nearly-neutral-inside
    class: bug
    versions: [1.19.2, 1.32.0]
    input: float64 3 times a constant 1.000000001, between two Negs
    gives: 3
    right: 3.000000003
    reason: The factor is not 1

  - case: fusion/blocks/skip-with-one-weight
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Add, then LayerNormalization of width 4 with a scale of shape [1]
    gives: an exception
    right: the norm
    reason: The scale broadcasts

  - case: fusion/blocks/skip-after-a-narrow-product
    class: bug
    versions: [1.32.0]
    input: A product of one column, plus a bias of four, plus a skip, then LayerNormalization
    gives: an exception
    right: the norm
    reason: Add broadcasts both ways

  - case: fusion/formulas/gelu-by-products-with-company
    class: bug
    versions: [1.19.2, 1.32.0]
    input: A spelled-out tanh Gelu of a scalar; or one whose 0.5 x another node reads
    gives: an exception
    right: the Gelu
    reason: It runs the same nodes with its optimizations off

  - case: fusion/formulas/layer-norm-turned-over
    class: bug
    versions: [1.19.2, 1.32.0]
    input: A spelled-out LayerNormalization with deviation / d for d / deviation, or 2^d for d^2
    gives: LayerNormalization's result
    right: that of the formula
    reason: Div and Pow are not commutative

  - case: fusion/formulas/norm-with-a-wider-scale
    class: bug
    versions: [1.19.2, 1.32.0]
    input: A spelled-out RMSNormalization of shape [2, 1], times a scale of shape [3]
    gives: an exception
    right: shape [2, 3]
    reason: Mul broadcasts both ways

  - case: fusion/formulas/rms-norm-of-other-rows
    class: bug
    versions: [1.19.2, 1.32.0]
    input: A spelled-out RMSNormalization of [[1, 3], [2, 8]] without `keepdims`, times [2, 5]
    gives: 6.55 second
    right: 2.56
    reason: The norms broadcast along the last axis

  - case: fusion/matmul/scaled-square
    class: bug
    versions: [1.19.2, 1.32.0]
    input: t = 2 a; t times t, and 2 t times a
    gives: an exception
    right: both products
    reason: It runs the same nodes with its optimizations off

  - case: fusion/quantize/batched-weights-by-column
    class: bug
    versions: [1.19.2, 1.32.0]
    input: MatMul by weights of shape [1, 2, 2], dequantized by column
    gives: an exception
    right: the product
    reason: Scales may run along any axis
    cause: the fusion into an integer product does not check the axis of the scales

  - case: fusion/quantize/clip-inside-a-tiny-grid
    class: bug
    versions: [1.19.2, 1.32.0]
    input: -1, clipped to -2^-30, and quantized with scale 2^-32 and zero point 128
    gives: 0
    right: 124
    reason: The Clip comes first

  - case: fusion/quantize/dynamic-matmul-by-wider-scales
    class: bug
    versions: [1.19.2, 1.32.0]
    input: An integer product of one column, times three scales
    gives: SIGSEGV
    right: three columns
    reason: Mul broadcasts both ways

  - case: fusion/quantize/integer-matmul-with-more-axes
    class: bug
    versions: [1.19.2, 1.32.0]
    input: An integer product of shape [2, 2], times a scale of shape [1, 1, 1]
    gives: shape [2, 2]
    right: shape [1, 2, 2]
    reason: Broadcasting keeps the greater rank

  - case: fusion/quantize/where-with-a-given-zero-point
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Where of two dequantized tensors, quantized; one zero point is an input
    gives: SIGSEGV
    right: the chosen values
    reason: A zero point need not be constant

  - case: fusion/formulas/rms-norm-of-another-tensor
    class: bug
    versions: [1.19.2, 1.32.0]
    input: A spelled-out RMSNormalization after a Cast, with the squares of another tensor
    gives: an exception
    right: the formula's result
    reason: It runs the same nodes with its optimizations off

  - case: fusion/pad/before-the-weights
    class: bug
    versions: [1.32.0]
    input: Conv by padded weights
    gives: an exception
    right: the convolution
    reason: It runs the same nodes with its optimizations off

  - case: fusion/formulas/gelu-by-cube-still-wanted
    class: bug
    versions: [1.19.2]
    input: A spelled-out tanh Gelu, with the cube as an output too
    gives: None for that output
    right: the tensor
    reason: Every output has a value

  - case: fusion/transpose/around-two-axes-of-scales
    class: bug
    versions: [1.19.2]
    input: A pair between two Transposes, dequantized along axis -3
    gives: SIGABRT
    right: the values
    reason: An axis may count from the end

  - op: Attention
    class: bug
    versions: [1.32.0]
    seen_on: Arm
    input: float16; three queries and one key, all 1; V = [3, 3, 3, 3] (any head size of 8n + 4)
    gives: "[0, 0, 0, 0]"
    right: "[3, 3, 3, 3]"
    reason: "One key has all the weight. The disassembly shows the cause: the packing of V has no load for a tail of four"

  - op: MatMul, Gemm, Conv, GlobalAveragePool
    class: unclear
    versions: [1.19.2, 1.32.0]
    seen_on: Arm
    input: float16; `matmul/wide-partial-sums`
    gives: inf
    right: 3
    reason: "Accuracy: only the result is a float16"
    note: ONNX does not say in what precision the steps are taken

  - op: GlobalAveragePool
    class: unclear
    versions: [1.19.2, 1.32.0]
    seen_on: Arm
    input: 65,600 float16 ones
    gives: 0
    right: 1
    reason: The mean of ones is 1
    note: ONNX does not say in what precision the steps are taken

  - op: Softmax, LogSoftmax
    class: unclear
    versions: [1.32.0]
    seen_on: Arm
    input: ordinary float16 values
    gives: up to 3.6 times the limit
    right: a result within the bound
    reason: "Accuracy: only the result is a float16"
    note: ONNX does not say in what precision the steps are taken

  - op: Erf, Gelu
    class: unclear
    versions: [1.32.0]
    seen_on: Arm
    input: Erf of float16 0
    gives: 0.001
    right: 0
    reason: erf(0) is 0
    note: ONNX sets no limit on the error

  - op: AveragePool
    class: bug
    versions: [1.19.2, 1.32.0]
    seen_on: Arm
    input: float16, with optimizations on
    gives: "an error: no NHWC kernel"
    right: the mean
    reason: The model runs with them off

  - op: Exp
    class: bug
    versions: [1.32.0]
    seen_on: Arm with SVE
    input: float32 [-86.6403, 88.5]
    gives: "[0, inf]"
    right: "[2.36e-38, 2.72e38]"
    reason: Both results are normal numbers

  - op: Conv
    class: bug
    versions: [1.19.2]
    seen_on: Arm
    input: float16, with groups and a bias
    gives: the first group's bias in every group
    right: each map's own bias
    reason: B has one number for each map

  - op: Sqrt
    class: bug
    versions: [1.19.2]
    input: float32, 16 times -1e-40
    gives: inf
    right: NaN, or 0 if subnormals are read as 0
    reason: Negative x gives NaN
    cause: Sqrt multiplies x by its reciprocal root

  - op: Div
    class: bug
    versions: [1.19.2]
    input: int32 1 by 0
    gives: a crash (SIGFPE)
    right: an error
    reason: There is no such integer, and 1.32.0 raises an error

  - op: Pad
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: a scalar, no pads
    gives: an error
    right: the scalar
    reason: The input may have any shape

  - op: Pad
    class: bug
    versions: [1.19.2]
    input: "[1, 2], pads [2, 0], reflect"
    gives: unwritten memory first
    right: "[1, 2, 1, 2], or a refusal"
    reason: The modes are like those of numpy.pad

  - op: Squeeze
    class: unclear
    versions: [1.19.2, 1.32.0]
    input: shape [1, 3, 1], axes []
    gives: shape [3]
    right: shape [1, 3, 1]
    reason: An empty list names no axis
    note: ONNX removes every size of 1 if `axes` is "not provided", and does not say whether an empty list is

  - op: Split
    class: refusal
    versions: [1.19.2]
    input: 4 elements in 3 parts
    gives: an error
    right: parts of 2, 2 and 0
    reason: From opset 18 the last part may be smaller

  - op: ScatterND
    class: bug
    versions: [1.19.2]
    input: shape [3, 2], indices of shape [1, 0]
    gives: a crash (SIGFPE)
    right: the update
    reason: A tuple of no indices names the whole tensor

  - op: SplitToSequence
    class: bug
    versions: [1.19.2]
    input: a scalar `split` of 0
    gives: a crash (SIGFPE)
    right: an error
    reason: The lengths must be positive

  - op: MaxPool, AveragePool, LpPool
    class: bug
    versions: [1.19.2]
    input: strides [1, 0]
    gives: a crash (SIGFPE)
    right: an error
    reason: The output's size is divided by the stride

  - op: Conv
    class: bug
    versions: [1.19.2]
    input: X of shape [1, 0, 3], W of shape [2, 0, 2]
    gives: "no result: it hangs"
    right: the bias
    reason: A sum of nothing is 0

  - op: Cast
    class: bug
    versions: [1.19.2, 1.32.0]
    input: float64 17.0000000001 to float8_e4m3fn
    gives: 16
    right: 18
    reason: The tables for float8 ask for one rounding, to nearest even

  - op: every pool
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: four spatial axes
    gives: an error
    right: the pooled tensor
    reason: ONNX sets no limit on the rank

  - op: every pool
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: shape [2, 0, 4, 5]
    gives: an error
    right: an empty output
    reason: Nothing asks for a channel

  - op: AveragePool, LpPool
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: 3 elements, kernel 1, pads [0, 1], count_include_pad
    gives: an error
    right: 0 last
    reason: ONNX sets no limit on the pads

  - op: Resize
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: shape [5] to [8], linear or cubic; or along the batch and the channels
    gives: an error
    right: the interpolated values
    reason: Any axis may be resized

  - op: Resize
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: int8 or uint8, cubic
    gives: an error
    right: the interpolated values
    reason: Every mode takes every type

  - op: Pad
    class: refusal
    versions: [1.32.0]
    input: shape [1, 3], pads [0, 1, -1, 1], in any mode but constant
    gives: an error
    right: shape [0, 5]
    reason: The axis that is removed is not padded

  - op: DequantizeLinear
    class: refusal
    versions: [1.32.0]
    input: float8 [3], scale 0.5, zero point 1
    gives: an error
    right: 1
    reason: For float8, "the dequantization formula remains the same"

  - op: Cast
    class: unclear
    versions: [1.32.0]
    input: "[0.5, 2.5] to int4"
    gives: "[1, 3]"
    right: "[0, 2]"
    reason: ONNX's page on int4 sends ties to even, and its reference implementation cuts the fraction off
    note: The op's own text does not say how a float becomes an integer

  - op: QuantizeLinear
    class: bug
    versions: [1.19.2]
    input: float16 [inf] to int8
    gives: -128
    right: 127
    reason: The result saturates

  - op: NonZero
    class: bug
    versions: [1.19.2, 1.32.0]
    input: the scalar 3
    gives: shape [1, 1]
    right: shape [0, 1]
    reason: ONNX says that a scalar gives the shape (0, N), and not (1, N)

  - op: Range
    class: bug
    versions: [1.19.2]
    input: int32 from -2000000000 to 2000000000, by 1000000000
    gives: no elements
    right: 4 elements
    reason: The length is ceil((limit - start) / delta), and every element fits int32

  - op: ReverseSequence
    class: bug
    versions: [1.19.2]
    input: "[[1], [2]], with a length of 0"
    gives: stale memory
    right: "[[1], [2]]"
    reason: Elements past a sequence's length are copied

  - op: SoftmaxCrossEntropyLoss
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: scores of shape [0, 3], summed
    gives: an exception, "Invalid Target shape product of 0"
    right: 0
    reason: An empty batch is valid input. The Reshape that fails is in ONNX's own function body

  - op: MatMulNBits
    class: bug
    versions: [1.32.0]
    input: accuracy_level 4, A of 32 ones, a constant B whose codes are 9, and a scale of 1 that is fed
    gives: 0
    right: 32
    reason: Each weight is (9 - 8) x 1. With a constant scale and a fed zero point of 7, it gives 32 for 64

  - op: MatMulNBits
    class: bug
    versions: [1.19.2, 1.32.0]
    input: g_idx [0, 1, 0, 1, ...], codes of 9, scales of 1, and packed zero points [7, 8]
    gives: Weights of 1, 1, 1, 1, ...
    right: 2, 1, 2, 1, ...
    reason: A weight is (code - zero point) x scale, and the default zero point of 8 is only for a node that has none

  - op: GroupQueryAttention
    class: bug
    versions: [1.32.0]
    input: Equal scores, a past value of 2 and a new value of 6, in a node that has only its first output
    gives: 3, or whatever follows the new value in memory leads to
    right: 4
    reason: The present caches are optional outputs, and with them it gives 4

  - op: MultiHeadAttention
    class: bug
    versions: [1.19.2, 1.32.0]
    input: Equal scores, a past value of 2 and a new value of 6, in a node that has only its first output
    gives: 3 on 1.32.0, and 6 on 1.19.2
    right: 4
    reason: The present caches are optional outputs, and the past is an input

  - op: GroupQueryAttention
    class: bug
    versions: [1.32.0]
    input: A prompt of two tokens whose queries are NaN
    gives: 0 for the first token
    right: NaN
    reason: A function of NaN is NaN (IEEE 754), as it is for a prompt of one token

  - op: MatMulIntegerToFloat
    class: bug
    versions: [1.19.2, 1.32.0]
    input: 2 x 2 matrices of ones, A's scales [[1], [2]] and a bias of 10
    gives: "[[12, 12], [24, 24]]"
    right: "[[12, 12], [14, 14]]"
    reason: The bias is added after the scales. On 1.32.0 the optimizer makes this node of ONNX's MatMulInteger, Cast, Mul and Add

  - op: MatMulIntegerToFloat
    class: bug
    versions: [1.19.2, 1.32.0]
    input: 2 x 2 matrices of ones, and A's scales [1, 2]
    gives: "[[2, 4], [2, 4]]"
    right: "[[3, 3], [3, 3]]"
    reason: The schema says that a vector of A's scales has one for each column of A

  - op: QMoE
    class: bug
    versions: [1.32.0]
    input: Logits [1, 0], k of 1 and normalize_routing_weights 0, where the first expert gives 32
    gives: 32
    right: 23.39
    reason: Without normalizing, the weight is the softmax 0.731, as it is in MoE

  - op: GroupQueryAttention
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: A head size of 25
    gives: An exception
    right: A result
    reason: The schema sets no condition on the head size

  - op: SkipSimplifiedLayerNormalization
    class: bug
    versions: [1.19.2]
    input: "[1, 4], skip [1, 1], gamma [5, 10], bias [-1, 2]"
    gives: "[2.63, 13.13]"
    right: "[1, 14]"
    reason: The bias is added before the norm, and here is ignored

  - op: SkipLayerNormalization
    class: bug
    versions: [1.19.2]
    input: float32 [10000, 10001], with a skip of 0
    gives: "[-500000, 500000]"
    right: "[-1, 1]"
    reason: The variance is 0.25, but the mean square less the squared mean cancels to 0

  - op: MultiHeadAttention
    class: bug
    versions: [1.19.2]
    input: 2 queries, 4 keys with equal scores, and the key lengths [4, 2]
    gives: Weights of 0.25 for all keys of the second sequence
    right: "[0.5, 0.5, 0, 0]"
    reason: Keys past a sequence's length are padding

  - op: MultiHeadAttention, com.microsoft.Attention
    class: unclear
    versions: [1.19.2]
    input: A batch of 2, and a bias of the scores whose first size is 1
    gives: Other values or NaN for the second sequence
    right: The same bias for both
    reason: The bias is accepted, and is read past its end
    note: The schema of 1.32.0 allows that shape. An older one need not have

  - op: com.microsoft.Attention
    class: bug
    versions: [1.19.2]
    input: Constant weights and no bias
    gives: A crash
    right: A result
    reason: The bias is optional

  - op: GroupQueryAttention
    class: unclear
    versions: [1.19.2]
    input: local_window_size 1, and equal scores
    gives: The mean of the last two values
    right: The last value
    reason: 1.32.0 counts the token itself as part of the window
    note: The schema calls it the left window size. Only its text on sliding caches says that the window holds that many keys

  - op: GroupQueryAttention
    class: unclear
    versions: [1.19.2]
    input: Two new tokens after a past cache of one
    gives: The result without the cache
    right: The result with it
    reason: seqlens_k and total_sequence_length both count the cached token
    note: The schema of 1.32.0 allows several tokens after a cache. An older one need not have

  - op: Constant
    class: bug
    versions: [1.32.0]
    input: sparse_value [0, 1], with the output as the graph's
    gives: a SparseTensor object
    right: the tensor [0, 1]
    reason: The output's type constraint has only dense tensors

  - op: Loop
    class: bug
    versions: [1.32.0]
    input: "trip count 6, no condition, and a body whose condition is false in iteration 3"
    gives: "4 iterations"
    right: "6 iterations"
    reason: "ONNX's table of modes says that the body's condition is ignored without a condition input"

  - op: Loop
    class: bug
    versions: [1.32.0]
    input: "2 iterations, with a scan output of 3 strings"
    gives: "empty strings in the second row"
    right: "the strings in both rows"
    reason: "A scan output holds each iteration's value"

  - op: Bernoulli
    class: bug
    versions: [1.32.0]
    input: "[0, 1, 1, 0], at opset 15"
    gives: "[1, 0, 0, 1]"
    right: "[0, 1, 1, 0]"
    reason: "The input is the probability of a 1. ONNX's function body, which it runs, compares the other way round"

  - op: StringSplit
    class: bug
    versions: [1.32.0]
    input: "[\"a\\tb\\nc\"], without a delimiter"
    gives: "1 part"
    right: "3 parts"
    reason: "It is to split at whitespace"

  - op: Dropout
    class: bug
    versions: [1.32.0]
    input: "float64 data, a float64 ratio of 0.3, training"
    gives: "kept elements off in the eighth digit"
    right: "x / 0.7 to float64's precision"
    reason: "The ratio is float64, but it is rounded to float32"

  - op: Multinomial
    class: refusal
    versions: [1.32.0]
    input: "shape [0, 4]"
    gives: "batch_size is < 1"
    right: "shape [0, 3]"
    reason: "Nothing forbids an empty batch"

  - op: RandomNormal, RandomNormalLike
    class: unclear
    versions: [1.32.0]
    input: "scale 0"
    gives: "the process aborts"
    right: "the mean, or an error"
    reason: "An attribute must not end the process"
    note: "ONNX does not say whether the scale may be 0"

  - op: TfIdfVectorizer
    class: bug
    versions: [1.19.2]
    input: "[4, 4, 5], with the pool [4, 5], ngram_indexes [1, 0] and weights [10, 1]"
    gives: 10 as the first element
    right: "[1, 20]"
    reason: The i-th weight is that of the i-th n-gram in the pool

  - op: If
    class: refusal
    versions: [1.19.2]
    input: branches that make a sequence and an optional from constants
    gives: GetDeleteFunc is not implemented, when optimizing
    right: the branch's outputs
    reason: Opset 16 allows both as outputs

  - op: Shrink
    class: bug
    versions: [1.19.2, 1.32.0]
    input: int64 [16777219], or float64 [1.5681363941636965]
    gives: 16777220, and 1.56813645362854
    right: the input
    reason: It passes every type through float32

  - op: MeanVarianceNormalization
    class: bug
    versions: [1.19.2, 1.32.0]
    input: float32 with a deviation of 2e-9
    gives: 1.6 times the right values
    right: (x - mean) / (deviation + 1e-9)
    reason: ONNX's definition adds 1e-9

  - op: MeanVarianceNormalization
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: opset 13, float16, bfloat16 or float64
    gives: an exception
    right: the result
    reason: It falls back on ONNX's function body, which adds a float32 epsilon to any type

  - op: CastLike
    class: bug
    versions: [1.32.0]
    input: "[1.25] to float8_e8m0fnu, `round_mode` down"
    gives: 2
    right: 1
    reason: It runs ONNX's function body, which does not pass `round_mode` on

  - op: GridSample
    class: bug
    versions: [1.19.2, 1.32.0]
    input: '[[1, 2], [3, 4]] at x = 1e8 and y = -1, with `padding_mode` border'
    gives: '0'
    right: '2'
    reason: Every position outside the image takes the border. At x = 1e5 it does

  - op: RNN, GRU, LSTM
    class: bug
    versions: [1.19.2, 1.32.0]
    input: an RNN with the activation ThresholdedRelu and no alpha, on 0.5
    gives: '0.5'
    right: '0'
    reason: The default is that of the op ThresholdedRelu, which is 1

  - op: GRU, LSTM
    class: bug
    versions: [1.19.2, 1.32.0]
    input: X of shape [3, 0, 4]
    gives: an abort of the process
    right: empty outputs, or an exception
    reason: An empty batch must not end the process. RNN takes it

  - op: DFT
    class: bug
    versions: [1.32.0]
    input: the inverse of a one-sided spectrum of 10 bins, with `dft_length` 13
    gives: a result that depends on bins 7 to 9
    right: that of the first 7 bins
    reason: ONNX says that only the bins up to half the length are used

  - op: MelWeightMatrix
    class: refusal
    versions: [1.19.2, 1.32.0]
    input: '`dft_length` 33, a rate of 8000 and an upper edge of 4000'
    gives: an exception, "out of range"
    right: a matrix of 17 rows
    reason: No triangle reaches past the last bin, and an even length takes that edge

  - op: RNN
    class: bug
    versions: [1.19.2]
    input: the activation LeakyRelu without an alpha, on -1
    gives: 0. With a list that is shorter than the directions, it aborts
    right: '-0.01'
    reason: Only the activations that take an alpha consume one, and the default is that of the op

  - op: RNN
    class: bug
    versions: [1.19.2]
    input: a sequence of length 0
    gives: stale memory in Y_h
    right: the initial state, or 0
    reason: Every output must be written

  - op: STFT
    class: bug
    versions: [1.19.2]
    input: the complex signal 1 to 5, in frames of one sample
    gives: 1, 3, 5, and then stale memory
    right: 1, 2, 3, 4, 5
    reason: It steps twice as far as `frame_step`

  - op: Col2Im
    class: bug
    versions: [1.19.2]
    input: '[[1, 2], [3, 4]] into a line of 4, with blocks of 2 and a stride of 2'
    gives: '[1, 4, 2, 0]'
    right: '[1, 3, 2, 4]'
    reason: The blocks tile the line. Volumes with strides and pads are wrong too

  - op: AffineGrid
    class: bug
    versions: [1.19.2]
    input: a float64 theta
    gives: errors of 1e-7
    right: errors of 1e-15
    reason: The grid is float64
