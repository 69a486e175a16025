op: Scatter
opset: 9
cases:
  - name: worked
    description: Each update keeps its own column, and the rest of the data stays.
    inputs: [{values: [[1, 2], [3, 4], [5, 6]]}, {values: [[2, 0]]}, {values: [[7, 8]]}]
    expect: [{values: [[1, 8], [3, 4], [7, 6]]}]

  - name: axes
    description: Each axis has its own strides, with indices of either type.
    axes: [0, -2, 2]
    matrix: {index: [int32, int64]}
    inputs: [{shape: [5, 67, 67]}, {dtype: $index}, {}]

  - name: cube
    description: The indices would fit any axis, and the data would do as indices.
    inputs: [{shape: [9, 9, 9], dtype: int64, fill: {indices: 9}}, {shape: [9, 9, 9]}, {}]
    attrs: {axis: 2}

  - name: along-rows
    description: One update for each row, at an index that would fit the other axis too.
    inputs: [{values: [[1, 2], [3, 4]]}, {values: [[1], [0]]}, {values: [[7], [8]]}]
    attrs: {axis: 1}
    expect: [{values: [[1, 7], [8, 4]]}]

  - name: fewer-indices
    description: The indices may be smaller than the data along every axis.
    inputs: [{shape: [4, 300, 7]}, {shape: [3, 33, 5]}, {}]
    attrs: {axis: 1}

  - name: dtypes
    description: Every type is moved exactly.
    shapes: [[5, 19]]
    dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
    fills: [extremes]

  - name: special-values
    description: NaN and the infinities are moved like any other value, in rows of whole vectors.
    shapes: [[13, 32]]
    fills: [special]

  - name: subnormal-halves
    description: So are subnormal numbers.
    shapes: [[11, 11]]
    dtypes: [float16]
    fills: [{normal: [0, 0.0001]}]

  - name: updates-like-indices
    description: The updates would be valid indices too.
    inputs: [{shape: [5, 19], dtype: int64}, {shape: [1, 19]}, {fill: {indices: 5}}]

  - name: no-updates
    description: The result is a copy of the data.
    inputs: [{shape: [3, 5]}, {shape: [0, 5]}, {}]
