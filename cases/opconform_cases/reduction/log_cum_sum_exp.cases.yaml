op: LogCumSumExp
opset: 29
attrs: {axis: -1}
cases:
  - name: worked
    description: A prefix of -inf stays -inf, and a far larger later element must not wipe out the earlier results.
    inputs: [{values: [-inf, -inf, 0, 0, 1000, inf, inf, -inf, nan, inf]}]
    attrs: {}
    expect: [{values: [-inf, -inf, 0, 0.693147181, 1000, inf, inf, inf, nan, nan]}]

  - name: carries
    description: The carry crosses vectors and blocks.
    shapes: [[3, 1], [67, 17], [4, 64], [2, 1031], [70001]]
    fills: [{normal: [0, 3]}]

  - name: late-spikes
    description: The last element outweighs all before it, so it can't be dropped.
    shapes: [[3, 33], [2, 1031]]
    fills: [{spike: last}]

  - name: each-axis
    description: Each axis has its own strides. The default is the first.
    shapes: [[5, 3, 19]]
    matrix: {axis: [null, 1, -2, 2]}
    attrs: {axis: $axis}

  - name: far-from-zero
    description: The exponentials overflow or vanish unless a maximum is subtracted.
    shapes: [[3, 19]]
    fills: [{normal: [500, 3]}, {normal: [-500, 3]}, {normal: [0, 200]}]

  - name: dtypes
    description: ONNX asks for a total in float32. In a half type it stops growing.
    shapes: [[2, 521]]
    dtypes: [float16, bfloat16, float64]

  - name: subnormal-halves
    description: The first result is the first element, however small.
    shapes: [[67, 3]]
    dtypes: [float16]
    fills: [{normal: [0, 0.0001]}]

  - name: special-values
    description: NaN and infinity reach later results only.
    shapes: [[13, 19]]
    dtypes: [float16, float32]
    fills: [special]

  - {name: empty, from: ../normalization/lp_normalization.cases.yaml}
  - {name: axis-out-of-range, from: cum_sum.cases.yaml}
