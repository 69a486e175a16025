known:
  - match:
      - bundled/normalization/log_softmax/one-nan-float64
      - bundled/normalization/log_softmax/every-dtype-and-axis-*-float64-*-fill_special
    kind: value
    reason: In float64 it keeps the sum from going below 1e-20 with a maximum that drops NaN, so the rest of the row is finite.
    when: {machine: x86_64}

  - match:
      - bundled/normalization/group_normalization/large-mean-*
      - bundled/normalization/group_normalization/tails-n2
    kind: value
    reason: Runs ONNX's function body, which takes the variance as the mean square less the squared mean.

  - match: bundled/normalization/group_normalization/empty-*
    kind: exception
    raises: reshape_helper
    reason: Runs ONNX's function body, whose Reshape cannot infer a dimension of an empty tensor.

  - match: bundled/normalization/rms_normalization/scale-of-another-type-*
    kind: exception
    raises: Optype (Mul) bound to different types
    reason: Expands a function body that multiplies by the scale without casting to its type.

  - match:
      - bundled/normalization/lrn/worked-even-size
      - bundled/normalization/lrn/sizes-*-size[24]
      - bundled/normalization/lrn/beta-*-beta0
      - bundled/normalization/lrn/zeroth-power-of-infinity
      - bundled/normalization/lrn/ranks-*
    kind: exception
    raises:
      - size_ % 2 == 1
      - beta_ > 0
      - NumDimensions() == 4
    reason: Refuses an even size, a beta of 0 and any rank but 4, all of which ONNX defines.

  - match:
      - bundled/normalization/lrn/infinity-passes
      - bundled/normalization/lrn/special-values-*
    kind: value
    reason: Slides one sum along the channels, so a NaN or an infinity makes all later channels NaN.

  - match:
      - bundled/normalization/layer_normalization/large-mean-*
      - bundled/normalization/layer_normalization/round-sizes-*x[24568]
      - bundled/normalization/layer_normalization/tails-n2
      - bundled/normalization/layer_normalization/without-bias-*_normal1000_1
    kind: value
    reason: Takes the variance as the mean square less the squared mean, where ONNX subtracts the mean first.
    when: {version: "1.19"}

  - match: bundled/normalization/layer_normalization/broadcast-weights-*
    kind: exception
    raises: Size of scale and bias
    reason: Refuses a scale or a bias that has to be broadcast.
    when: {version: "1.19"}

  - match: bundled/normalization/batch_normalization/ranks-5
    kind: crash
    reason: Aborts on an input of rank 1, which ONNX defines as one channel.
    when: {version: "1.19"}

  - match: bundled/normalization/lp_normalization/empty-2x0
    kind: crash
    reason: An empty axis ends the process with a division by zero.
    when: {version: "1.19", machine: x86_64}

  - match: bundled/normalization/group_normalization/unequal-groups-*-groups0
    kind: crash
    reason: Zero groups end the process with a division by zero, where they should be refused.
    when: {version: "1.19", machine: x86_64}

  - match: bundled/normalization/mean_variance_normalization/dtypes-*-opset13
    kind: exception
    raises: bound to different types
    reason: It has no kernel for these types, and ONNX's function body adds a float32 epsilon to them.

  - match: bundled/normalization/mean_variance_normalization/tiny-spread-*
    kind: value
    reason: It leaves out the epsilon of 1e-9.
