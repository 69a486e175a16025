op: Compress
cases:
  - name: worked
    description: Without an axis the input is flattened. What lies past the condition's end is dropped.
    matrix: {c: [{axis: 0, y: [[3, 4]]}, {axis: 1, y: [[2], [4], [6]]}, {axis: null, y: [2]}]}
    inputs: [{values: [[1, 2], [3, 4], [5, 6]]}, {values: [false, true]}]
    attrs: {axis: $c.axis}
    expect: [{values: $c.y}]

  - name: every-axis
    description: The axis counts from either end.
    shapes: [[9, 11, 11]]
    axes: [0, 1, 2, -2, -3]

  - name: sizes
    description: Slices and conditions that are longer than a vector or a block, with a tail and without.
    matrix: {s: [{x: [9001], axis: 0}, {x: [75, 131], axis: 0}, {x: [19, 263], axis: 1}, {x: [16, 64], axis: 0}]}
    inputs: [{shape: $s.x}, {}]
    attrs: {axis: $s.axis}

  - name: all-or-none
    description: The result is empty, or a copy.
    matrix: {keep: [false, true], axis: [1, null]}
    inputs: [{shape: [3, 67]}, {fill: {constant: $keep}}]
    attrs: {axis: $axis}

  - name: empty
    description: A zero along the axis, and beside it.
    shapes: [[0, 3], [3, 0]]
    attrs: {axis: 0}

  - name: common-dtypes
    description: Elements of each size are moved exactly, to the ends of their range.
    dtypes: [uint8, float16, int32, float64, int64]
    inputs: &extremes [{shape: [9, 19], fill: extremes}, {}]
    attrs: {axis: 0}

  - name: special-values
    description: NaN, infinities and the smallest float16 values are moved as they are.
    fills: [special, {normal: [0, 3e-5]}]
    inputs: [{shape: [13, 7], dtype: float16}, {fill: {constant: true}}]

  - name: long-condition
    description: ONNX speaks only of a shorter condition. This one picks nothing past the end.
    inputs: [{shape: [2, 3]}, {values: [true, false, false, false]}]
    attrs: {axis: 0}

  - name: constant-condition
    description: A runtime then knows the result's shape when it builds the model.
    opset: 9
    inputs: [{shape: [3, 9]}, {constant: true}]
    attrs: {axis: 1}

  - name: dtypes
    description: Every dtype is moved exactly.
    tier: full
    dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
    inputs: *extremes

  - name: bfloat16
    description: Opset 28 added it.
    tier: full
    opset: 28
    inputs: [{shape: [9, 19], dtype: bfloat16}, {}]

  - name: past-the-grid
    description: More slices than a grid has blocks.
    tier: full
    shapes: [[140003, 5]]
    attrs: {axis: 0}
