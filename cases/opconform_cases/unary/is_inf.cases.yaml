op: IsInf
cases:
  - name: worked
    description: NaN is not infinite.
    inputs: [{values: [nan, 1, inf, -inf, 0]}]
    expect: [{values: [false, false, true, true, false]}]

  - {name: tails, from: is_nan.cases.yaml}

  - name: all-true
    description: A result that is never written, or written as false, shows everywhere.
    shapes: [[], [1, 1], [5], [67, 19], [2, 1, 3, 2, 1, 2, 3], [4099]]
    fills: [{constant: -inf}]

  - {name: batches, from: is_nan.cases.yaml}
  - {name: empty, from: is_nan.cases.yaml}
  - {name: dtypes, from: is_nan.cases.yaml}

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[13, 19]]
    opsets: [11]
    dtypes: [float32, float64]
    fills: [special]

  - {name: constant, from: is_nan.cases.yaml}
  - {name: layouts, from: is_nan.cases.yaml}
  - {name: largest-float32, from: is_nan.cases.yaml}
  - {name: largest-float64, from: is_nan.cases.yaml}
  - {name: exhaustive, from: is_nan.cases.yaml}

  - name: worked-positive
    description: Only the sign that is asked for.
    inputs: [{values: [inf, -inf, -1]}]
    attrs: {detect_negative: false}
    expect: [{values: [true, false, false]}]

  - name: signs
    description: Each choice of signs, neither included.
    shapes: [[13, 19]]
    dtypes: [float16, float32, float64, float8_e5m2]
    fills: [special]
    matrix: {negative: [true, false], positive: [true, false]}
    attrs: {detect_negative: $negative, detect_positive: $positive}

  - name: signs-old-opset
    description: The same choices in opset 10's kernel.
    opset: 11
    shapes: [[13, 19]]
    fills: [special]
    matrix: {negative: [true, false], positive: [true, false]}
    attrs: {detect_negative: $negative, detect_positive: $positive}

  - name: shared-among-threads
    description: Every result is true, so that even one element left out of the shares shows.
    inputs: [{shape: [259, 257], values: inf}]

  - {name: round-sizes, from: is_nan.cases.yaml}
  - {name: past-the-grid, from: is_nan.cases.yaml}

  - name: subnormal-inputs
    from: ../shared/unary.yaml
    description: A value that is only moved or classed is not changed by being subnormal.

  - {name: all-tails, from: is_nan.cases.yaml}
  - {name: large, from: is_nan.cases.yaml}

  - name: fnuz
    from: ../shared/small_types.yaml
