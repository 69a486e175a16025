op: Upsample
opset: 9
cases:
  - name: worked
    description: Coordinates count from the first element's corner, so the last output repeats the edge.
    opsets: [7, 9]
    inputs: [{values: [[[[1, 3], [5, 7]]]]}]
    attrs: {mode: linear, scales: [1, 1, 2, 2]}
    expect: [{values: [[[[1, 2, 3, 3], [3, 4, 5, 5], [5, 6, 7, 7], [5, 6, 7, 7]]]]}]

  - name: scales
    description: Doubling has a path of its own. A fraction rounds the length down, and not the scale.
    shapes: [[2, 3, 5, 19]]
    matrix: {mode: [nearest, linear], scales: [[1, 1, 2, 2], [1, 1, 1, 3], [1, 1, 1.5, 2.25], [1, 1, 1, 1]]}
    attrs: {mode: $mode, scales: $scales}

  - name: other-axes
    description: Any axis of any rank may grow.
    matrix: {s: [{x: [7], by: [2]}, {x: [2, 3, 2, 2], by: [2, 2, 1, 1]}, {x: [1, 2, 2, 3, 4], by: [1, 1, 2, 2, 2]}]}
    inputs: [{shape: $s.x}]
    attrs: {scales: $s.by}

  - name: dtypes
    description: The nearest element is copied exactly, whatever its type.
    shapes: [[1, 2, 3, 5]]
    dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
    fills: [extremes]
    attrs: {scales: [1, 1, 2, 3]}

  - name: images
    description: Rows and planes that are longer than a block, and no images at all.
    shapes: [[1, 3, 21, 67], [0, 3, 2, 2]]
    matrix: {mode: [nearest, linear]}
    attrs: {mode: $mode, scales: [1, 1, 2, 2]}

  - name: special-values
    description: NaN and the infinities are repeated like any other value.
    shapes: [[1, 1, 13, 19]]
    fills: [special]
    attrs: {scales: [1, 1, 2, 2]}

  - name: halves
    description: An interpolated float16 is rounded once, also where it is subnormal.
    shapes: [[1, 2, 5, 19]]
    dtypes: [float16]
    fills: [uniform, {normal: [0, 0.0001]}]
    attrs: {mode: linear, scales: [1, 1, 2, 4]}

  - name: shrinking
    description: A scale below 1 needs Resize.
    advisory: true
    shapes: [[1, 1, 4, 4]]
    attrs: {scales: [1, 1, 0.5, 1]}
    expect: error
