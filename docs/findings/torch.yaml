# The keys are described in ../make_findings_page.py. The classes are model-labelled.
runtime: PyTorch
current: 2.13.0
findings:
  - op: Sinh, Cosh
    class: documented
    versions: [2.13.0]
    input: float32, 32 times 89.25 (likewise bfloat16, and float64 near 710)
    gives: inf
    right: 2.8823884e38
    reason: The result is finite; the scalar loop gets it
    note: '"Numerical accuracy" says that an intermediate result may overflow where the final one fits'

  - op: Gelu
    class: bug
    versions: [2.13.0]
    input: float32 [2e38, inf]
    gives: "[inf, NaN]"
    right: "[2e38, inf]"
    reason: y = 0.5 x (1 + erf(x / sqrt 2)), which is x here
    note: NaN for inf is the bug. "Numerical accuracy" allows the early overflow

  - op: HardSwish
    class: documented
    versions: [2.13.0]
    input: float32 [1e38]
    gives: inf
    right: 1e38
    reason: y = x max(0, min(1, x / 6 + 0.5))
    note: '"Numerical accuracy" says that an intermediate result may overflow where the final one fits'

  - op: Mod
    class: documented
    versions: [2.13.0]
    input: 19 times 2^127 by 0.25, `fmod`
    gives: NaN in the first 16
    right: 0
    reason: The remainder is exact, as C's fmod
    note: '"Numerical accuracy" says that an intermediate result may overflow where the final one fits'

  - op: ReduceProd
    class: documented
    versions: [2.13.0]
    input: float16 [1024, 1024, 2^-10]
    gives: inf
    right: 1024
    reason: "Accuracy: the running product is kept in the half type"
    note: '"Numerical accuracy" says that an intermediate result may overflow where the final one fits'

  - op: ReduceLogSumExp
    class: unclear
    versions: [2.13.0]
    input: float16 [0, -8]
    gives: 0
    right: 0.0003355
    reason: "Accuracy: each step rounds to the half type"
    note: ONNX does not say in what precision the steps are taken

  - op: InstanceNormalization
    class: unclear
    versions: [2.13.0]
    input: float16 [1024, 1025]
    gives: 0 first
    right: -1
    reason: The mean is 1024.5; it is rounded to float16 before it is subtracted
    note: ONNX does not say in what precision the steps are taken

  - op: InstanceNormalization
    class: bug
    versions: [2.13.0]
    input: shape [0, 4, 3]
    gives: an error
    right: an empty output
    reason: Nothing forbids an empty batch

  - op: LogSoftmax; Softmax along an inner axis
    class: unclear
    versions: [2.13.0]
    input: LogSoftmax of float16 [0, -8]
    gives: 0 first
    right: -0.0003355
    reason: "Accuracy: the sum, or the exponentials, are rounded to the half type"
    note: ONNX does not say in what precision the steps are taken

  - op: ConvTranspose
    class: unclear
    versions: [2.13.0]
    input: float16 X of four ones, 2048 and four ones, W of nine ones, pads [8, 8]
    gives: 2052
    right: 2056
    reason: Only the result is a float16
    note: ONNX does not say in what precision the steps are taken

  - op: ConvTranspose
    class: unclear
    versions: [2.13.0]
    seen_on: held to AVX2
    input: ordinary bfloat16 values
    gives: up to 300 times the limit
    right: a result within the bound
    reason: "Accuracy: only the result is a bfloat16"
    note: ONNX does not say in what precision the steps are taken

  - op: Einsum
    class: documented
    versions: [2.13.0]
    input: "`ij->i` on int32"
    gives: int64
    right: int32
    reason: The output has the inputs' type
    note: Einsum sums that axis with `torch.sum`, whose page says that int32 may become int64

  - op: LpPool
    class: bug
    versions: [2.13.0]
    input: "[3, 4, 2], kernel 2, stride 2, ceil_mode"
    gives: "[5, 2.83]"
    right: "[5, 2]"
    reason: The output is the Lp norm of the window's values
    note: "`LPPool1d`'s own formula gives 2"

  - op: LpPool
    class: documented
    versions: [2.13.0]
    input: float16 [300], kernel 1
    gives: inf
    right: 300
    reason: The norm fits; only its square, in float16, does not
    note: '"Numerical accuracy" says that an intermediate result may overflow where the final one fits'

  - op: Resize (linear only)
    class: unclear
    versions: [2.13.0]
    input: "[0, 10], scale 1.25, linear"
    gives: "[0, 10]"
    right: "[0, 7]"
    reason: x_original = (x_resized + 0.5) / scale - 0.5, whatever the length
    note: The text also defines the scale as length_resized / length_original, which is 1 here

  - op: Resize
    class: unclear
    versions: [2.13.0]
    input: 14 elements to 46, nearest, asymmetric, floor
    gives: element 6 for output 23
    right: element 7
    reason: x_original is exactly 7
    note: ONNX does not say in what precision a coordinate is worked out

  - op: Slice
    class: bug
    versions: [2.13.0]
    input: 7 elements, start 1, end 7, step 2^63 - 1
    gives: no element
    right: element 1
    reason: The start is always taken when it is before the end

  - op: MatMulInteger, ConvInteger, QLinearConv
    class: documented
    versions: [2.13.0]
    seen_on: held to AVX2
    input: uint8 [255, 255] by int8 [127, 127]
    gives: 32767
    right: 64770
    reason: Sums may overflow only at 32 bits
    note: The observers' `reduce_range` is documented as a way to avoid this overflow. MatMulInteger runs on the private `_int_mm`

  - op: QuantizeLinear
    class: documented
    versions: [2.13.0]
    input: 1, scale 2, zero point 127
    gives: 128
    right: 127
    reason: x / scale is rounded to even before the zero point is added
    note: '"Quantization API Reference" gives the formula as clamp(x / s + z), and names no rounding before the sum'

  - case: fusion/smallest/tie-and-odd-zero-point
    class: documented
    versions: [2.13.0]
    input: 0.5, quantized and dequantized with scale 1 and zero point 3
    gives: 1
    right: 0
    reason: x / scale is rounded to even before the zero point is added
    note: '"Quantization API Reference" gives the formula as clamp(x / s + z), and names no rounding before the sum'

  - op: Conv
    class: unclear
    versions: [2.13.0]
    seen_on: Arm
    input: float16 X = [2048, 1, 1], W of three ones
    gives: 2048
    right: 2050
    reason: "Accuracy: only the result is a float16"
    note: ONNX does not say in what precision the steps are taken

  - op: Gelu(approximate=tanh)
    class: documented
    versions: [2.13.0]
    seen_on: Arm
    input: float32 [2e38, 2e38]
    gives: inf
    right: 2e38
    reason: The tanh is 1, so y = x
    note: '"Numerical accuracy" says that an intermediate result may overflow where the final one fits'

  - op: QuantizeLinear
    class: bug
    versions: [2.13.0]
    seen_on: Arm
    input: "[[3e9]], per channel, scale 1, uint8 zero point 1"
    gives: 0
    right: 255
    reason: The result saturates

  - op: QLinearMatMul, QLinearConv
    class: refusal
    versions: [2.13.0]
    seen_on: Arm
    input: any, with the default quantized engine
    gives: 'an error: "unknown architecure"'
    right: the product
    reason: ONNX allows it on any processor
    note: The target chooses QNNPACK on Arm, which passes

  - op: Conv
    class: refusal
    versions: [2.13.0]
    seen_on: Arm Cortex-A72
    input: any float16, on a processor without its arithmetic
    gives: an error from oneDNN
    right: the convolution
    reason: ONNX allows float16

  - op: Reciprocal
    class: unclear
    versions: [2.13.0]
    seen_on: Arm with SVE
    input: bfloat16 [1.5]
    gives: 0.6641, the processor's estimate
    right: 0.6680
    reason: One rounding, to nearest
    note: ONNX sets no limit on the error

  - op: MatMul
    class: unclear
    versions: [2.13.0]
    seen_on: Arm with SVE
    input: bfloat16; `matmul/stored-partial-sums`
    gives: 238
    right: 235
    reason: "Accuracy: only the result is a bfloat16"
    note: ONNX does not say in what precision the steps are taken

  - op: Squeeze
    class: documented
    versions: [2.13.0]
    input: shape [1, 3], axes [1]
    gives: a result
    right: an error
    reason: An error is raised for a size that is not 1
    note: The page of `torch.squeeze` says that such an axis is left as it is

  - op: LogSoftmax, ReduceLogSumExp
    class: documented
    versions: [2.13.0]
    input: 65,536 float16 zeros
    gives: -inf; inf
    right: -11.09; 11.09
    reason: The result fits; only the sum of the exponentials, in float16, does not
    note: '"Numerical accuracy" says that an intermediate result may overflow where the final one fits'

  - op: Attention
    class: bug
    versions: [2.13.0]
    input: Q [[NaN]], K [[1]], V [[2]]
    gives: 0
    right: NaN
    reason: The softmax of NaN is NaN
    note: Only with fewer keys than a vector holds

  - op: MatMul
    class: bug
    versions: [2.13.0]
    input: bfloat16 ones of shapes [32, 35] and [35, 32], with inf in A's last column
    gives: NaN
    right: inf
    reason: inf plus finite terms is inf (IEEE 754)
    note: An inner size of 34 gives inf

  - op: Conv
    class: bug
    versions: [2.13.0]
    input: X of shape [1, 0, 3], W of shape [2, 0, 2], pads [1, 1]
    gives: shape [1, 0, 4]
    right: shape [1, 2, 4]
    reason: The output has a map for each filter

  - op: Cast
    class: bug
    versions: [2.13.0]
    input: float64 17.0000000001 to float8_e4m3fn
    gives: 16
    right: 18
    reason: The tables for float8 ask for one rounding, to nearest even
    note: PyTorch rounds float32 to the nearest float8, but float64 by way of float32

  - op: Resize
    class: unclear
    versions: [2.13.0]
    input: uint8 [[0, 255], [255, 0]], doubled, cubic
    gives: 58 first in the second row
    right: 43
    reason: The true value is 43.07; it clamps to uint8 between the two axes
    note: ONNX does not say in what precision the steps are taken

  - op: MaxPool, AveragePool, LpPool, GlobalMaxPool
    class: refusal
    versions: [2.13.0]
    input: shape [2, 0, 4, 5]
    gives: an error
    right: an empty output
    reason: Nothing asks for a channel

  - op: Range
    class: bug
    versions: [2.13.0]
    input: torch.arange(514, 546, dtype=torch.bfloat16), element 2
    gives: 512
    right: 516
    reason: bfloat16 holds 516 exactly

  - op: NegativeLogLikelihoodLoss, SoftmaxCrossEntropyLoss
    class: unclear
    versions: [2.13.0]
    input: the sum of the bfloat16 losses 0, 256 and eight ones
    gives: 256
    right: 264
    reason: "Accuracy: the losses are added up in the half type"
    note: ONNX does not say in what precision the steps are taken

  - op: NegativeLogLikelihoodLoss, SoftmaxCrossEntropyLoss
    class: documented
    versions: [2.13.0]
    input: the mean of 70,000 float16 losses of 1
    gives: NaN
    right: 1
    reason: The mean fits; only the sum and the count, in float16, do not
    note: '"Numerical accuracy" says that an intermediate result may overflow where the final one fits'

  - op: MatMulNBits
    class: bug
    versions: [2.13.0]
    seen_on: x86-64 with AVX-512
    input: _weight_int8pack_mm of bfloat16 ones [2, 8] and int8 ones [2, 8], with scales of 1
    gives: "[[16, 8], [8, 8]], or other values. With 5 rows of 40, a crash"
    right: 8 everywhere
    reason: Each result sums 8 ones. The kernel loads 16 aligned elements at a time, and the row length is not checked

  - op: Dropout
    class: bug
    versions: [2.13.0]
    input: "native_dropout of float32 of shape [2, 0]"
    gives: "a mask of float32"
    right: "a mask of bool"
    reason: "The mask is bool for any other input"

  - op: HannWindow, HammingWindow, BlackmanWindow
    class: documented
    versions: [2.13.0]
    input: a periodic window of one element
    gives: '1'
    right: 0, or 0.087 for Hamming
    reason: ONNX's formula at n = 0
    note: The documentation of each window says that a length of 1 gives the single value 1
