op: LogSoftmax
cases:
  - name: worked
    description: Weights of 1 and 3 give the logarithms of a quarter and of three quarters.
    dtypes: [float32, float64]
    inputs: [{values: [[0, 1.0986122886681098]]}]
    expect: [{values: [[-1.3862943611198906, -0.2876820724517809]]}]

  - {name: tails, from: softmax.cases.yaml}
  - {name: dtypes, from: softmax.cases.yaml}
  - {name: long, from: softmax.cases.yaml}
  - {name: many-rows, from: softmax.cases.yaml}
  - {name: long-and-flat, from: softmax.cases.yaml}
  - {name: precision, from: softmax.cases.yaml}
  - {name: far-from-zero, from: softmax.cases.yaml}
  - {name: below-any-mask, from: softmax.cases.yaml}
  - {name: wide-gaps, from: softmax.cases.yaml}
  - {name: wide-gaps-elsewhere, from: softmax.cases.yaml}
  - {name: rising, from: softmax.cases.yaml}
  - {name: small-weights, from: softmax.cases.yaml}

  - name: vanishing-weights
    description: The logarithm of a weight that has underflowed is still finite.
    inputs: [{values: [0, -200, -1000]}]
    expect: [{values: [0, -200, -1000]}]

  - name: half-weights
    description: 1 plus the small weight is 1 in float16, whose logarithm is 0.
    dtypes: [float16]
    inputs: [{values: [0, -8]}]
    expect: [{values: [-0.0003354063728957689, -8.000335406372896]}]

  - {name: one-nan, from: softmax.cases.yaml}

  - name: masks
    description: A masked element gets no weight, whichever large negative number marks it.
    matrix: {mask: [-inf, -3.4028234e38, -1e9]}
    inputs: [{values: [[$mask, 3, $mask, 3]]}]
    expect: [{values: [[$mask, -0.6931471805599453, $mask, -0.6931471805599453]]}]

  - {name: masked-first-block, from: softmax.cases.yaml}
  - {name: huge-logits, from: softmax.cases.yaml}
  - {name: special-values, from: softmax.cases.yaml}
  - {name: special-values-in-columns, from: softmax.cases.yaml}
  - {name: every-axis, from: softmax.cases.yaml}
  - {name: default-axis, from: softmax.cases.yaml}
  - {name: high-rank, from: softmax.cases.yaml}
  - {name: columns, from: softmax.cases.yaml}
  - {name: vector, from: softmax.cases.yaml}
  - {name: empty, from: softmax.cases.yaml}
  - {name: constant, from: softmax.cases.yaml}
  - {name: axis-out-of-range, from: softmax.cases.yaml}
  - {name: maximum-of-long-rows, from: softmax.cases.yaml}
  - {name: wide-columns, from: softmax.cases.yaml}
  - {name: masked-long-start, from: softmax.cases.yaml}
  - {name: row-past-shared-memory, from: softmax.cases.yaml}

  - name: below-any-stand-in
    from: softmax.cases.yaml
    expect: null  # x - (max + log(sum)) is an honest formula, and loses log(4) beside these logits
    tolerance: null

  - {name: round-sizes, from: softmax.cases.yaml}
  - {name: round-columns, from: softmax.cases.yaml}
  - {name: sizes-of-dtypes, from: softmax.cases.yaml}
  - {name: doubles, from: softmax.cases.yaml}
  - {name: ends-of-round-rows, from: softmax.cases.yaml}
  - {name: wide-gaps-in-round-rows, from: softmax.cases.yaml}
  - {name: wide-gaps-of-dtypes, from: softmax.cases.yaml}
  - {name: past-float16, from: softmax.cases.yaml}

  - name: subnormal-results
    description: Where one element all but takes the row, its result is a float16 subnormal.
    dtypes: [float16]
    inputs: [{values: [[0, -10], [-10.5, 0]]}]

  - {name: special-values-elsewhere, from: softmax.cases.yaml}
  - {name: sizes-of-one, from: softmax.cases.yaml}
  - {name: past-the-grid, from: softmax.cases.yaml}
  - {name: past-the-partial-sums, from: softmax.cases.yaml}
  - {name: halves-at-large-sizes, from: softmax.cases.yaml}
  - {name: columns-of-bfloat16, from: softmax.cases.yaml}
  - {name: flattened-in-blocks, from: softmax.cases.yaml}
  - {name: padded-rows, from: softmax.cases.yaml}
  - {name: layouts-of-whole-vectors, from: softmax.cases.yaml}
  - {name: more-tails, from: softmax.cases.yaml}
  - {name: every-dtype-and-axis, from: softmax.cases.yaml}
  - {name: vocabulary, from: softmax.cases.yaml}
  - {name: layouts, from: softmax.cases.yaml}
  - {name: real-vocabulary, from: softmax.cases.yaml}
  - {name: real-vocabulary-in-halves, from: softmax.cases.yaml}

  - name: first-opsets
    from: ../shared/versions.yaml
