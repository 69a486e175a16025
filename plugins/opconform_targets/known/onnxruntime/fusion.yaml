known:
  - match:
      - bundled/fusion/activation/relu-before-clip-float64-*
      - bundled/fusion/activation/relu-before-clip-int32-*
      - bundled/fusion/smallest/relu-clip
    kind: exception
    raises: Unexpected data type for Clip
    reason: FuseReluClip throws on a lower limit of float64 or of an integer type.

  - match:
      - bundled/fusion/arithmetic/reciprocal-times-int*-one_is1_shape_empty
      - bundled/fusion/arithmetic/times-reciprocal-int64
      - bundled/fusion/smallest/integer-reciprocal-*
    kind: value
    reason: DivMulFusion turns (1 / x) * y into y / x for integers too.

  - match:
      - bundled/fusion/arithmetic/reciprocal-times-*-one_is1_shape1_1
      - bundled/fusion/smallest/reciprocal-rank
    kind: shape
    reason: DivMulFusion drops the axes that the 1 adds.

  - match:
      - bundled/fusion/cast/before-comparison-via_float16
      - bundled/fusion/smallest/half-cast
    kind: value
    reason: Drops a Cast to float16 before an op that it runs in float32.

  - match:
      - bundled/fusion/layout/idle-expand-*-to0
      - bundled/fusion/smallest/expand-to-nothing
    kind: shape
    reason: ExpandElimination takes an Expand from 1 to 0 for idle.

  - match:
      - bundled/fusion/layout/idle-slice-*_step2
      - bundled/fusion/smallest/stepped-slice
    kind: shape
    reason: Removes a Slice from 0 to the greatest int64, whatever its step.

  - match:
      - bundled/fusion/normalization/nearly-layer-norm-form_d_mean_x_*
      - bundled/fusion/normalization/nearly-layer-norm-form_d_x_mean_epsilon0.01_*
      - bundled/fusion/smallest/mean-minus-x
    kind: value
    reason: LayerNormFusion checks neither the order of the Sub's operands, nor `keepdims`, nor the power.

  - match:
      - bundled/fusion/normalization/skip-before-layer-norm-form_axis1_g4-*
      - bundled/fusion/smallest/skip-and-two-axes
    kind: value
    reason: SkipLayerNormFusion normalizes the last axis, whatever `axis` says.

  - match:
      - bundled/fusion/quantize/around-gemm-*_sc4
      - bundled/fusion/smallest/bias-scale
    kind: value
    reason: The fused integer Gemm ignores the bias's own scale.

  - match:
      - bundled/fusion/quantize/conv-scales-by-axis-along1-*
      - bundled/fusion/quantize/matmul-scales-by-axis-along0-*
      - bundled/fusion/smallest/inner-scales
    kind: value
    reason: The fused integer kernels take scales along the summed axis for scales of the outputs.

  - match:
      - bundled/fusion/quantize/conv-with-float-bias-*
      - bundled/fusion/smallest/fine-bias
    kind: value
    reason: Rounds a float bias to the product of the input's and the weights' scales.
    max_error: 4
    when: {version: ">=1.20"}

  - match:
      - bundled/fusion/quantize/integer-matmul-to-float-c4-*-s4_1
      - bundled/fusion/smallest/row-scales
    kind: value
    reason: MatMulIntegerToFloatFusion adds the bias before scales that run along the rows.

  - match:
      - bundled/fusion/quantize/quantized-weights-*
      - bundled/fusion/smallest/small-beside-large
    kind: value
    reason: Fuses dequantized weights into MatMulNBits, which by default quantizes the float operand to int8.
    max_error: 16
    when: {version: ">=1.20"}

  - match:
      - bundled/fusion/quantize/two-round-trips-*
      - bundled/fusion/smallest/coarse-then-fine
    kind: value
    reason: DoubleQDQPairsRemover replaces two different grids with a third.
    max_error: 2

  - match:
      - bundled/fusion/transpose/around-pad-form_axes-1_0*
      - bundled/fusion/smallest/transposed-pad
    kind: exception
    raises: indices element out of data bounds
    reason: Pushing a Transpose through a Pad permutes the pads as if there were no `axes`.

  - match:
      - bundled/fusion/transpose/around-resize-form_axes0_1_3_2*
      - bundled/fusion/transpose/around-resize-form_axes3_2*
      - bundled/fusion/smallest/transposed-resize
    kind: [exception, shape]
    raises:
      - indices element out of data bounds
      - outermost 2 scale values being 1
    reason: Pushing a Transpose through a Resize permutes the scales as if there were no `axes`.

  - match:
      - bundled/fusion/transpose/into-matmul-left-b3-perm0_2_1
      - bundled/fusion/transpose/matrix-and-vector-float*-perm1_0
      - bundled/fusion/smallest/transposed-times-vector
    kind: value
    reason: FusedMatMul ignores the transposition of A when B is a vector.

  - match:
      - bundled/fusion/activation/relu-before-clip-float16-range_max_null_min_null
      - bundled/fusion/conv/clip-float16-*null*
      - bundled/fusion/smallest/half-clip-*
    kind: value
    reason: For float16, a missing limit of Clip is taken to be 0.
    when: {version: "1.19"}

  - match:
      - bundled/fusion/activation/swish-float64-a1.702
      - bundled/fusion/transpose/matrix-and-vector-float64-*
    kind: exception
    raises: the types are incompatible
    reason: Fuses float64 nodes into an op that has no float64 kernel.
    when: {version: "1.19"}

  - match:
      - bundled/fusion/arithmetic/empty-constant-*
      - bundled/fusion/smallest/add-empty
    kind: exception
    raises: Should be unreachable if CanRemoveNodeAndMergeEdges
    reason: NoopElimination takes an empty constant for neutral, and then cannot remove the node.
    when: {version: "1.19"}

  - match:
      - bundled/fusion/cast/three-types-pair_to_bool_via_int32
      - bundled/fusion/smallest/cast-to-bool
    kind: value
    reason: Drops a Cast to an integer before a Cast to bool.
    when: {version: "1.19"}

  - match:
      - bundled/fusion/matmul/activation-of-empty-sum-*
      - bundled/fusion/matmul/bias-of-empty-sum-*
      - bundled/fusion/smallest/empty-sum-and-bias
    kind: [exception, value]
    raises: K_ > 0
    reason: With an inner size of 0, Gemm refuses and a batched MatMul gives zero times what its output held.
    when: {version: "1.19"}

  - match: bundled/fusion/matmul/batch-normalization-a2_3_3-*
    kind: exception
    raises: First input does not have rank 2
    reason: MatMulBnFusion makes a Gemm of a product of rank 3.
    when: {version: "1.19"}

  - match:
      - bundled/fusion/matmul/batch-normalization-after-moves-*
      - bundled/fusion/smallest/transposed-batch-normalization
    kind: value
    reason: MatMulBnFusion looks past a Transpose, and so scales the wrong axis.
    when: {version: "1.19"}

  - match:
      - bundled/fusion/matmul/scale-after-*-s2
      - bundled/fusion/matmul/scale-before-*-s2
      - bundled/fusion/matmul/scaled-vector-*
      - bundled/fusion/smallest/scale-rank
    kind: shape
    reason: MatMulScaleFusion drops the axes that the scale adds.
    when: {version: "1.19"}

  - match:
      - bundled/fusion/normalization/layer-norm-of-dtypes-float64-*
      - bundled/fusion/normalization/nearly-layer-norm-form_d_x_mean_epsilon0.1_*
    kind: value
    reason: LayerNormFusion reads only the first element of a float32 epsilon, and none of a float64 one.
    when: {version: "1.19"}

  - match: bundled/fusion/normalization/rms-norm-form_g1_*
    kind: exception
    raises: Size of scale and bias
    reason: SimplifiedLayerNormFusion takes in a scale that needs broadcasting.
    when: {version: "1.19"}

  - match: bundled/fusion/normalization/rms-norm-form_*_power4-*
    kind: value
    reason: SimplifiedLayerNormFusion does not check the power.
    when: {version: "1.19"}

  - match: bundled/fusion/normalization/skip-before-layer-norm-form_axis1_g4_4-*
    kind: exception
    raises: gamma is expected to have 1 dimension
    reason: SkipLayerNormFusion takes in a scale of rank 2, which its kernel refuses.
    when: {version: "1.19"}

  - match:
      - bundled/fusion/pad/before-average-pool-counted_null-*
      - bundled/fusion/pad/before-ceil-mode-*
      - bundled/fusion/pad/before-max-pool-*-value_null
      - bundled/fusion/pad/through-cast-*
      - bundled/fusion/smallest/pad-max-pool
    kind: value
    reason: PadFusion turns zeros into a pool's own padding, which does not count.
    when: {version: "1.19"}

  - match: bundled/fusion/pad/wider-than-the-window-*
    kind: exception
    raises: Pad should be smaller than kernel
    reason: PadFusion makes pads as wide as the kernel, which the pools refuse.
    when: {version: "1.19"}

  - match: bundled/fusion/quantize/around-activation-op_Softmax-type_int8
    kind: value
    reason: QLinearSoftmax wraps an int8 result where it should saturate.
    when: {version: "1.19"}

  - match:
      - bundled/fusion/quantize/around-conv-*-sc4-*
      - bundled/fusion/quantize/around-gemm-*_alpha2_*
    kind: value
    reason: The fused integer kernels add the bias at the scale of the product, whatever its own and alpha are.
    when: {version: "1.19"}

  - match:
      - bundled/fusion/quantize/around-linear-resize
      - bundled/fusion/smallest/interpolated-integers
    kind: value
    reason: Drops the pair about a linear Resize, whose integer kernel truncates.
    max_error: 1
    when: {version: "1.19"}

  - match:
      - bundled/fusion/quantize/clip-before-range_max63.5_*
      - bundled/fusion/quantize/clip-before-tiny-scale
    kind: exception
    raises: Should be unreachable if CanRemoveNodeAndMergeEdges
    reason: ClipQuantFusion throws when the Clip's input is the graph's.
    when: {version: "1.19"}

  - match:
      - bundled/fusion/transpose/after-gemm-*-perm0_1
      - bundled/fusion/transpose/into-gemm-*0_1*
      - bundled/fusion/smallest/identity-before-gemm
    kind: value
    reason: GemmTransposeFusion takes the identity permutation for a transposition.
    when: {version: "1.19"}

  - match: bundled/fusion/transpose/before-idle-reduction-listed_null
    kind: exception
    raises: Reduction on all axes
    reason: ReduceSum without axes mishandles `noop_with_empty_axes`.
    when: {version: "1.19"}

  - match: bundled/fusion/normalization/rms-norm-constants-*1_1_1*
    kind: shape
    reason: SimplifiedLayerNormFusion drops the axes that epsilon or the power adds.

  - match: bundled/fusion/normalization/rms-norm-constants-*_sum_epsilon_m
    kind: value
    reason: SimplifiedLayerNormFusion uses the default epsilon if epsilon is the Add's first operand.
    when: {version: "1.19"}

  - match: bundled/fusion/normalization/norm-of-a-vector-*-product_g_n
    kind: exception
    raises: "is not a graph input, initializer, or output"
    reason: At rank 1, the fusions into a norm take the normalized values for the scale.

  - match: bundled/fusion/quantize/float-weights-*
    kind: value
    reason: Quantizes float weights to int8 between a quantized input and output.
    when: {version: ">=1.20"}

  - match:
      - bundled/fusion/quantize/batches-by-axis-*
      - bundled/fusion/quantize/scales-by-axis-elsewhere-*-op_MatMul
    kind: exception
    raises:
      - a zero point must be a scalar
      - b zero point is not valid
    reason: Fuses scales by row or by batch into MatMulIntegerToFloat, which refuses them.

  - match: bundled/fusion/quantize/scales-by-axis-elsewhere-*-op_Gemm
    kind: exception
    raises: scale of input a must be a scalar
    reason: Fuses scales by row into QGemm, which refuses them.
    when: {version: "1.19"}

  - match: bundled/fusion/quantize/result-scales-by-axis-*
    kind: [exception, value]
    raises: "_scale must be a scalar"
    reason: Fuses a result's scales by channel into kernels that refuse them, or read only the first.

  - match: bundled/fusion/quantize/softmax-on-a-coarse-grid
    kind: value
    reason: QLinearSoftmax cuts the reciprocal of the result's scale to an integer.
    max_error: 1

  - match: bundled/fusion/quantize/moved-and-still-wanted-*
    kind: value
    reason: Copies a quantize pair to before a Transpose, and so into a graph's output.

  - match: bundled/fusion/quantize/moves-after-int8-*-opset2[13]
    kind: exception
    raises: does not match y_zero_point type
    reason: From opset 21, the QuantizeLinear that it adds after a move has an int8 output and a uint8 zero point.
    when: {version: ">=1.20", machine: x86_64}

  - match: bundled/fusion/quantize/scale-as-a-vector-op_AveragePool
    kind: exception
    raises: Scale and Zero-point must be a scalar
    reason: Fuses a scale of shape [1] into QLinearAveragePool, which wants a scalar.

  - match: bundled/fusion/quantize/matmul-by-opset-*opset21
    kind: exception
    raises: Version mismatch
    reason: Fuses into QLinearMatMul-21, for which it has no kernel.
    when: {version: "1.19"}

  - match: bundled/fusion/transpose/batch-axes-into-matmul-int32-b3_3-*
    kind: crash
    reason: A Transpose of the batch axes crashes the optimizer if a Cast follows and the other operand has rank 2.
    when: {machine: x86_64}

  - match: bundled/fusion/transpose/cast-still-wanted-*
    kind: structure
    reason: Moves a Cast before a Transpose although it is an output, which is then never made.
    when: {version: "1.19"}

  - match: bundled/fusion/transpose/into-gemm-and-still-wanted-*
    kind: structure
    reason: GemmTransposeFusion removes a Transpose that is an output, which is then never made.
    when: {version: "1.19"}

  - match: bundled/fusion/quantize/reduce-by-opset-*-opset11
    kind: exception
    raises: of input parameter (x) of operator (Reduce
    reason: Drops the pair about a reduction at opset 11, which does not allow 8-bit integers.
    when: {version: ">=1.20"}

  - match: bundled/fusion/quantize/left-scales-without-zero-point-*
    kind: value
    reason: The fused integer product misreads the first operand's scales by axis.

  - match: bundled/fusion/normalization/layer-norm-constants-*
    kind: shape
    reason: LayerNormFusion drops the axes that epsilon or the power adds.

  - match: bundled/fusion/quantize/transpose-after-scales-by-axis-*-along-1
    kind: value
    reason: Quantizes again after a Transpose, along the wrong axis if that counts from the end.
    when: {version: "1.19"}

  - match: bundled/fusion/quantize/softmax-of-nothing-*
    kind: structure
    reason: QLinearSoftmax makes no output for an empty input.
    when: {version: "1.19"}

  - match: bundled/fusion/arithmetic/nearly-neutral-inside-*
    kind: value
    reason: NoopElimination compares a float64 constant with 1 in float32.
    max_error: 1e-8

  - match: bundled/fusion/blocks/skip-with-one-weight-*
    kind: exception
    raises: Last dimension of
    reason: SkipLayerNormFusion takes in a scale or a shift that needs broadcasting.

  - match: bundled/fusion/blocks/skip-after-a-narrow-product
    kind: exception
    raises: last two dimensions of skip
    reason: SkipLayerNormFusion takes in a bias that broadcasts the product.
    when: {version: ">=1.20"}

  - match: bundled/fusion/formulas/gelu-by-products-with-company-*_other_h_*
    kind: exception
    raises: "is not a graph input, initializer, or output"
    reason: FastGeluFusion removes the halved input although another node reads it.

  - match: bundled/fusion/formulas/gelu-by-products-with-company-*_x_empty
    kind: exception
    raises: expected to have 1 or more dimensions
    reason: Fuses into FastGelu, which refuses a scalar.

  - match: bundled/fusion/formulas/layer-norm-turned-over-*
    kind: value
    reason: LayerNormFusion does not check the order of the Pow's or the Div's operands.

  - match: bundled/fusion/formulas/norm-with-a-wider-scale-*
    kind: exception
    raises:
      - bias must match X.shape
      - Size of scale and bias
    reason: The fusions into a norm take in a scale that broadcasts the input.

  - match: bundled/fusion/formulas/rms-norm-of-other-rows-*
    kind: [shape, value]
    reason: SimplifiedLayerNormFusion does not check `keepdims`.

  - match: bundled/fusion/matmul/scaled-square-*
    kind: exception
    raises: "is not a graph input, initializer, or output"
    reason: MatMulScaleFusion removes a scaled tensor that a product reads twice.

  - match: bundled/fusion/quantize/batched-weights-by-column-*
    kind: exception
    raises: b zero point is not valid
    reason: Fuses weights of rank 3 with a vector of zero points into MatMulIntegerToFloat, which refuses them.

  - match: bundled/fusion/quantize/clip-inside-a-tiny-grid
    kind: value
    reason: ClipQuantFusion drops a Clip whose limits are within float32's epsilon of the grid's ends.
    max_error: 128

  - match: bundled/fusion/quantize/dynamic-matmul-by-wider-scales
    kind: crash
    reason: Crashes on scales that broadcast an integer product of one column.

  - match: bundled/fusion/quantize/integer-matmul-with-more-axes-*
    kind: shape
    reason: MatMulIntegerToFloatFusion drops the axes that the scale or the bias adds.

  - match: bundled/fusion/quantize/where-with-a-given-zero-point
    kind: crash
    reason: Crashes on a Where between quantize pairs if a zero point is not constant.

  - match: bundled/fusion/formulas/rms-norm-of-another-tensor
    kind: exception
    raises: "is not a graph input, initializer, or output"
    reason: SimplifiedLayerNormFusion removes a Cast whose result the Pow does not read.

  - match: bundled/fusion/pad/before-the-weights-*
    kind: exception
    raises: "is not a graph input, initializer, or output"
    reason: PadFusion takes a Pad of the weights for one of the input.
    when: {version: ">=1.20"}

  - match: bundled/fusion/formulas/gelu-by-cube-still-wanted
    kind: structure
    reason: FastGeluFusion removes a cube that is an output, which is then never made.
    when: {version: "1.19"}

  - match: bundled/fusion/transpose/around-two-axes-of-scales
    kind: crash
    reason: Pushing a Transpose through a quantize pair uses a negative axis as an index.
    when: {version: "1.19"}
