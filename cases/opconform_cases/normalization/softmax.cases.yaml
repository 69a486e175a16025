op: Softmax
cases:
  - name: worked
    description: Weights of 1 and 3 share out as a quarter and three quarters.
    inputs: [{values: [[0, 1.0986122886681098], [5, 5]], dtype: float64}]
    expect: [{values: [[0.25, 0.75], [0.5, 0.5]]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 33, 63, 65, 127, 129, 257]}
    inputs: [{shape: [3, $n], fill: {normal: [0, 3]}}]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, spike]

  - name: far-from-zero
    description: Without the maximum subtracted, or with one that starts at 0, exp leaves its range.
    matrix: {mean: [1000, -1000]}
    inputs: [{shape: [3, 19], fill: {normal: [$mean, 2]}}]

  - name: every-axis
    description: Before opset 13 the input is flattened at the axis; from 13 it is not.
    shapes: [[2, 3, 5]]
    opsets: [11, 13]
    axes: all

  - name: axis-out-of-range
    description: A matrix has no axis 2.
    advisory: true
    shapes: [[2, 3]]
    attrs: {axis: 2}
    expect: error
