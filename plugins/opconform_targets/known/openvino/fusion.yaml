known:
  - match: bundled/fusion/activation/gelu-by-tanh-float32-form_c0.045_*
    kind: value
    reason: Takes a coefficient of 0.045 for Gelu's 0.044715.
    max_error: 0.001

  - match:
      - bundled/fusion/activation/gelu-form_*_root1.4142135
      - bundled/fusion/activation/min-and-max-*-b4-order_first_Max*
      - bundled/fusion/activation/swish-of-a-vector
      - bundled/fusion/smallest/max-min
    kind: shape
    reason: The fusions into Gelu, Clamp and Swish drop the axes that a constant adds.

  - match:
      - bundled/fusion/arithmetic/empty-constant-*
      - bundled/fusion/layout/idle-expand-*-to0
      - bundled/fusion/smallest/add-empty
      - bundled/fusion/smallest/expand-to-nothing
    kind: shape
    reason: Does not broadcast a size of 1 against a constant size of 0.

  - match:
      - bundled/fusion/arithmetic/folded-constants-*
      - bundled/fusion/cast/through-another-sign-trio_from_int32_*
    kind: value
    reason: The CPU plugin holds int64 and uint32 in int32.

  - match:
      - bundled/fusion/arithmetic/negated-comparison-op_GreaterOrEqual
      - bundled/fusion/smallest/not-at-least
    kind: value
    reason: GreaterOrEqual is true for NaN.
    when: {cpu: avx512_skx}

  - match:
      - bundled/fusion/arithmetic/unary-pairs-pair_first_Log_*
      - bundled/fusion/smallest/exp-log
    kind: value
    reason: Exp gives infinity for NaN.
    when: {machine: x86_64}

  - match:
      - bundled/fusion/cast/*via_float16
      - bundled/fusion/cast/integer-round-trip-via_int16
      - bundled/fusion/cast/through-another-sign-*_via_uint16
      - bundled/fusion/smallest/half-cast
      - bundled/fusion/smallest/narrow-cast
    kind: value
    reason: Holds 16-bit intermediates in 32 bits, so that a Cast to them loses nothing.

  - match:
      - bundled/fusion/conv/strided-pointwise-*-pads1_0_0_1
      - bundled/fusion/smallest/padded-strided-pointwise
    kind: [shape, value]
    reason: Moves the stride of a 1 x 1 Conv to the Conv before it, although it has pads.

  - match:
      - bundled/fusion/matmul/activation-of-empty-sum-*
      - bundled/fusion/matmul/bias-of-empty-sum-*
      - bundled/fusion/smallest/empty-sum-and-bias
    kind: exception
    raises: degenerate case when bias is provided
    reason: Fuses a bias into a MatMul with an inner size of 0, which then refuses it.

  - match:
      - bundled/fusion/matmul/scales-of-dtypes-int*-op_Div
      - bundled/fusion/smallest/divided-product-*
    kind: value
    reason: An integer Div that is fused into a MatMul rounds to nearest, and does not truncate.
    max_error: 1
    when: {machine: x86_64}

  - match:
      - bundled/fusion/normalization/nearly-layer-norm-*_keep_false_*
      - bundled/fusion/normalization/softmax-form_keep_false_*
      - bundled/fusion/smallest/sums-along-the-other-axis
    kind: value
    reason: The fusions into MVN and Softmax do not check `keepdims`.

  - match:
      - bundled/fusion/normalization/skip-before-layer-norm-form_axis1_g4-*
      - bundled/fusion/smallest/skip-and-two-axes
    kind: exception
    raises: is incompatible with input shape
    reason: LayerNormalization refuses a scale that broadcasts over several normalized axes.

  - match:
      - bundled/fusion/pad/before-conv-transpose-*
      - bundled/fusion/smallest/pad-conv-transpose
    kind: shape
    reason: Subtracts a Pad from ConvTranspose's pads without multiplying it by the stride.

  - match:
      - bundled/fusion/quantize/around-average-pool-counted_true-*
      - bundled/fusion/smallest/counted-padding
    kind: value
    reason: Pools the integers, so that counted padding is 0 and not the zero point.

  - match:
      - bundled/fusion/quantize/around-max-pool-s-0.5-*
      - bundled/fusion/smallest/negative-scale
    kind: value
    reason: Mishandles a negative scale about MaxPool.

  - match: bundled/fusion/quantize/matmul-scales-by-axis-along0-*
    kind: value
    reason: Moves scales along the summed axis to after the MatMul.
    when: {machine: x86_64}

  - match:
      - bundled/fusion/quantize/round-trip-*
      - bundled/fusion/smallest/tie-and-odd-zero-point
    kind: value
    reason: The pair becomes FakeQuantize, which rounds ties after it has added the zero point.
    max_error: 1

  - match: bundled/fusion/arithmetic/integer-division-after-*_op_Re*
    kind: value
    reason: An integer Div that is fused into a Resize or a reduction rounds to nearest, and does not truncate.
    max_error: 1
    when: {machine: x86_64}

  - match: bundled/fusion/layout/empty-constants-*
    kind: shape
    reason: Reads a constant with no elements as a scalar.

  - match:
      - bundled/fusion/matmul/scale-after-a-vector-c_empty-*
      - bundled/fusion/matmul/scale-after-a-vector-c2-*
    kind: exception
    raises: Incompatible MatMul matrix dimension
    reason: MatMulMultiplyFusion folds a scale into a vector as if it were a matrix.

  - match: bundled/fusion/normalization/rms-norm-constants-*1_1_1*
    kind: shape
    reason: The fusion into RMS drops the axes that epsilon or the power adds.
    when: {machine: x86_64}

  - match: bundled/fusion/pad/wrap-before-conv-*
    kind: crash
    reason: Crashes on a wrapping Pad before a Conv, where it refuses the Pad alone.

  - match: bundled/fusion/quantize/clip-after-*
    kind: value
    reason: Clips the integers, so that the limits are rounded to the grid.
    max_error: 1

  - match: bundled/fusion/quantize/wide-round-trip-*
    kind: [exception, value]
    raises: FQ stripping failed
    reason: Removes a pair of 16 bits, and throws if its result is a graph's output.

  - match: bundled/fusion/quantize/concat-with-floats-*-last_d2
    kind: crash
    reason: Crashes on two quantize pairs after a Concat of a quantized and a float operand.

  - match: bundled/fusion/transpose/before-one-number-c1_1_1-*
    kind: shape
    reason: Swaps a Transpose with an op by a constant of one element, and drops the axes that it adds.

  - match: bundled/fusion/quantize/product-by-axis-a2_2-b2_2_2-*
    kind: exception
    raises: non per-tensor quantization for axis
    reason: Fuses a quantization by column into a product of rank 3, and then refuses its axis.
    when: {machine: x86_64}

  - match: bundled/fusion/quantize/batches-by-axis-*
    kind: exception
    raises: cannot be broadcasted (numpy mode)
    reason: MatMulTransformation throws on scales along a batch axis of the first operand.

  - match: bundled/fusion/quantize/weights-with-unit-batches-*-w1_1_2_?
    kind: exception
    raises: final_weights_rank
    reason: ConvertFullyConnectedToFullyConnectedCompressed throws on weights of rank 4.

  - match: bundled/fusion/quantize/mean-stays-float-*
    kind: value
    reason: Rounds an AveragePool of dequantized values to their grid, although nothing quantizes it.
    when: {machine: x86_64}

  - match: bundled/fusion/quantize/pad-and-shared-zero-point-zero10
    kind: value
    reason: Pads the zero point with 0 for its other readers too.

  - match: bundled/fusion/arithmetic/constant-after-a-reduction-c3_1-*-over2
    kind: value
    reason: Applies a constant of lower rank along the wrong axis after a reduction of the last axis.
    when: {machine: x86_64}

  - match: bundled/fusion/normalization/l2-norm-constants-power1_1_1
    kind: shape
    reason: The fusion into NormalizeL2 drops the axes that the power adds.

  - match: bundled/fusion/activation/hard-swish-constants-limit1_1
    kind: shape
    reason: The fusion into HSwish drops the axes that the limit adds.

  - match: bundled/fusion/conv/scale-before-that-adds-an-axis
    kind: exception
    raises: MultiplyConvolutionFusion
    reason: MultiplyConvolutionFusion removes a scale that gives the input its rank.

  - match: bundled/fusion/quantize/scales-by-axis-and-a-constant
    kind: shape
    reason: Folds an Add into a pair with scales by axis, and drops the axes that its constant adds.

  - match: bundled/fusion/quantize/vector-by-column-scales
    kind: shape
    reason: Moves the columns' scales to after the product of a vector, as if that were a matrix.

  - match: bundled/fusion/quantize/mean-of-batches-*-x2_1_2
    kind: value
    reason: A mean of dequantized values of rank 3 with one channel is 0 after the first batch.
    when: {machine: x86_64}

  - match: bundled/fusion/normalization/mean-variance-constants
    kind: shape
    reason: The fusion into MVN drops the axes that the power adds.

  - match:
      - bundled/fusion/formulas/steep-swish-by-division-beta5
      - bundled/fusion/formulas/swish-by-a-vector-of-one
    kind: exception
    raises: beta must be scalar
    reason: The fusions into Swish take in a steepness that is not a scalar.

  - match: bundled/fusion/formulas/prelu-with-a-wider-slope
    kind: shape
    reason: The fusion into PRelu drops the axes that the slope adds.

  - match: bundled/fusion/formulas/norm-with-a-wider-scale-of_x
    kind: [value, crash]
    reason: The fusion into RMS takes in a scale that broadcasts the input, and the rest of the result is garbage.
    when: {machine: x86_64}

  - match: bundled/fusion/formulas/rms-norm-of-other-rows-*
    kind: [shape, value]
    reason: The fusion into RMS does not check `keepdims`.
    when: {machine: x86_64}

  - match: bundled/fusion/blocks/one-key-and-a-wider-mask
    kind: [value, crash]
    reason: The fused attention does not broadcast one key's scores to the mask, and gives garbage.

  - match: bundled/fusion/blocks/values-of-a-higher-rank
    kind: exception
    raises: ReduceDecomposition
    reason: The fused attention throws if V has a higher rank than the scores.

  - match: bundled/fusion/blocks/rotary-that-broadcasts-*
    kind: [shape, value]
    reason: The fusion into RoPE broadcasts neither x along the tokens, nor a cache along the columns.

  - match:
      - bundled/fusion/idioms/convolved-halves-form_order_r_l_*
      - bundled/fusion/idioms/convolved-halves-joined-otherwise-*
    kind: [exception, shape, value]
    raises: out of range
    reason: The fusion into a grouped Conv checks neither the Concat's operands, nor their order, nor its axis.

  - match: bundled/fusion/idioms/reversed-channels-order_g_b_r
    kind: value
    reason: Moves a permutation of the channels into the Conv's weights without inverting it.

  - match: bundled/fusion/idioms/slice-before-gather-elements-index-1_*
    kind: value
    reason: Removes a Slice before GatherElements, although an index counts from its end.

  - match: bundled/fusion/idioms/space-to-batch-transposed
    kind: value
    reason: The fusion into SpaceToBatch does not check the whole of the first permutation.

  - match: bundled/fusion/idioms/batch-to-nothing
    kind: shape
    reason: The fusion into BatchToSpace ignores a Slice that empties the batch.

  - match: bundled/fusion/idioms/split-squeeze-concat-from-the-end
    kind: [crash, exception, shape, value]
    reason: Uses the Concat's negative axis as an index, and corrupts the heap.

  - match: bundled/fusion/quantize/concat-still-wanted
    kind: value
    reason: The other reader of a Concat of dequantized tensors changes what is quantized.

  - match: bundled/fusion/quantize/constant-before-pool
    kind: exception
    raises: contains empty child edge
    reason: Loses the edge from a dequantized constant to a pool.
    when: {machine: x86_64}

  - match: bundled/fusion/quantize/constant-before-split
    kind: value
    reason: A dequantized constant is split and quantized wrongly.

  - match: bundled/fusion/quantize/weights-in-one-batch-*
    kind: shape
    reason: The fused product drops the batch axis of dequantized weights.
    when: {machine: x86_64}

  - match: bundled/fusion/formulas/l2-norm-of-other-rows
    kind: value
    reason: The fusion into NormalizeL2 does not check `keepdims`.

  - match: bundled/fusion/formulas/quotient-by-a-power-with-axes
    kind: shape
    reason: DivideFusion drops the axes that the power adds.

  - match: bundled/fusion/idioms/parts-repeated-along-another-axis
    kind: shape
    reason: The fusion into a Resize does not check the Concat's axis.

  - match: bundled/fusion/transpose/around-an-empty-slice
    kind: shape
    reason: Removes the Slice of one axis whose start and end both are clamped to 0.
