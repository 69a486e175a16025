op: CumProd
opset: 26
attrs: {axis: -1}
cases:
  - name: worked
    description: The four ways to run along 2, 3, 0, 5. An exclusive product cannot divide by the zero.
    matrix:
      way:
        - {exclusive: false, reverse: false, y: [2, 6, 0, 0]}
        - {exclusive: true, reverse: false, y: [1, 2, 6, 0]}
        - {exclusive: false, reverse: true, y: [0, 0, 0, 5]}
        - {exclusive: true, reverse: true, y: [0, 0, 5, 1]}
    inputs: [{values: [2, 3, 0, 5]}]
    attrs: {axis: 0, exclusive: $way.exclusive, reverse: $way.reverse}
    expect: [{values: $way.y}]

  - name: carries
    description: The carry crosses vectors and blocks. Factors near 1 keep the product in range.
    shapes: [[67, 17], [4, 64], [2, 1031], [70001]]
    fills: [{uniform: [0.99, 1.01]}]

  - name: half-products
    description: A product that is kept in a half type drifts.
    shapes: [[2, 257]]
    dtypes: [float16, bfloat16]
    fills: [{uniform: [0.95, 1.05]}]

  - name: subnormal-halves
    description: A float16 product fades through the subnormal numbers.
    dtypes: [float16]
    inputs: [{shape: [27], values: 0.5}]

  - name: out-of-range
    description: A partial product leaves the range, though a later result is within it.
    dtypes: [float64]
    inputs: [{values: [1e200, 1e200, 1e-250, -2]}]

  - name: past-2-to-the-24
    description: Nor does an int32 fit a float32.
    dtypes: [int32]
    inputs: [{values: [16777217, 3]}]

  - name: past-2-to-the-53
    description: A float64 product would lose the last digit.
    dtypes: [int64]
    inputs: [{values: [3002399751580331, 3]}]
    expect: [{values: [3002399751580331, 9007199254740993]}]

  - {name: every-axis-and-way, from: cum_sum.cases.yaml, axes: [0, -2], shapes: [[5, 3, 19]]}
  - {name: dtypes, from: cum_sum.cases.yaml, shapes: [[19, 5]], fills: [extremes]}
  - {name: special-values, from: cum_sum.cases.yaml, matrix: {exclusive: [false, true], reverse: [false]}}
  - {name: empty, from: cum_sum.cases.yaml}
  - {name: axis-out-of-range, from: cum_sum.cases.yaml}
