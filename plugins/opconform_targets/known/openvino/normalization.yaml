known:
  - match:
      - bundled/normalization/*softmax/one-nan-float32
      - bundled/normalization/*softmax/one-nan-float64
      - bundled/normalization/*softmax/special-values-*
      - bundled/normalization/*softmax/every-dtype-and-axis-*-fill_special
    kind: value
    reason: Its exponential turns NaN into 0, so a NaN does not reach the rest of its row.

  - match:
      - bundled/normalization/hardmax/tie*
      - bundled/normalization/hardmax/few-ties-*
      - bundled/normalization/hardmax/every-dtype-and-axis-*-axes2-fill_extremes
    kind: value
    reason: Finds the maximum with a TopK that is not stable, so it may mark a later one.
    when: {machine: x86_64}

  - match:
      - bundled/normalization/log_softmax/*-bfloat16*
      - bundled/normalization/lp_normalization/*-bfloat16*
      - bundled/normalization/instance_normalization/*-bfloat16*
      - bundled/normalization/batch_normalization/*-bfloat16*
    kind: value
    accumulate: dtype
    compute: dtype
    reason: Composes the op of steps that each round to bfloat16.

  - match:
      - bundled/normalization/batch_normalization/small-variance-float16-*
      - bundled/normalization/batch_normalization/constant-weights-float16-*
      - bundled/normalization/batch_normalization/training-*-float16*
      - bundled/normalization/batch_normalization/more-tails-float16-*-training_true
    kind: value
    accumulate: dtype
    compute: dtype
    reason: Rounds epsilon, the momentum and folded weights to float16.
    max_error: 4

  - match:
      - bundled/normalization/lp_normalization/small-value*
      - bundled/normalization/lp_normalization/tails-n[123]
      - bundled/normalization/lp_normalization/every-axis-*-axes0-*
      - bundled/normalization/lp_normalization/every-axis-*-axes-2-*
    kind: value
    reason: Adds float32's epsilon to the sum under the root, which ONNX does not do.

  - match:
      - bundled/normalization/lrn/worked-even-size
      - bundled/normalization/lrn/sizes-*-size[24]
    kind: value
    reason: An even window leaves out its last channel.

  - match:
      - bundled/normalization/lrn/fractional-bias
      - bundled/normalization/lrn/result-overflows-float16
      - bundled/normalization/lrn/bias-*-bias0.01
    kind: value
    reason: Truncates the bias to an integer.

  - match:
      - bundled/normalization/lrn/large-values-*
      - bundled/normalization/lrn/extremes-*-bfloat16-*
      - bundled/normalization/lrn/extremes-*-float32-*
    kind: value
    reason: Takes the power 0.75 as the fourth root of a cube, which overflows early.

  - match:
      - bundled/normalization/batch_normalization/mixed-types-*
      - bundled/normalization/rms_normalization/scale-of-another-type-*
    kind: exception
    raises:
      - element types do not match
      - do not have the same element type
    reason: Wants the weights in the type of the input, though ONNX gives them their own.

  - match: bundled/normalization/batch_normalization/ranks-5
    kind: exception
    raises: must have rank of at least 2
    reason: Refuses an input of rank 1, which ONNX defines as one channel.

  - match: bundled/normalization/layer_normalization/broadcast-weights-*
    kind: exception
    raises: is incompatible with input shape
    reason: Reshapes the weights to the normalized shape, where ONNX broadcasts them.

  - match: bundled/normalization/batch_normalization/spatial-2x3x4x5-spatial_false
    kind: exception
    raises: does not have rank 1
    reason: It ignores `spatial`, and so refuses statistics of more than one axis.

  - match: bundled/normalization/mean_variance_normalization/dtypes-*-bfloat16-opset29
    kind: value
    max_error: 0.05
    reason: It runs opset 29 as opset 13, with steps in bfloat16.

  - match: bundled/normalization/mean_variance_normalization/epsilon-*
    kind: value
    reason: It runs opset 29 as opset 13, so it ignores `epsilon`. It takes empty `axes` for none.
