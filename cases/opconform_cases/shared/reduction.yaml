# Cases for the Reduce ops.
# The file of each op takes those that suit it with `from`.
cases:
  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [3, $n], fill: exact}]
    attrs: {axes: [-1]}

  - name: columns
    description: Down columns a kernel vectorizes across the results, with tails both ways.
    shapes: [[5, 37], [67, 19]]
    attrs: {axes: [0]}

  - name: many-results
    description: Thousands of results, in whole tiles and with some left over.
    matrix:
      size:
        - {shape: [2, 67, 64], axes: [0]}
        - {shape: [2, 67, 67], axes: [0]}
        - {shape: [67, 67, 2], axes: [2]}
    inputs: [{shape: $size.shape}]
    attrs: {axes: $size.axes, keepdims: false}

  - name: whole-tensor
    description: With no axes named, everything is reduced to one element.
    shapes: [[], [1], [7], [3, 37]]
    dtypes: [float32, float16]

  - name: every-subset
    description: Each pattern of kept and reduced axes takes its own path in a kernel.
    shapes: [[2, 3, 5]]
    axes: all
    attrs: {keepdims: false}

  - name: high-rank
    description: Axes apart, negative and out of order, around a dimension of 1.
    shapes: [[2, 3, 1, 2, 2, 3]]
    axes: [[0, 2, 4], [-2, 1], [2]]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[5, 19]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    attrs: {axes: [-1]}

  - name: extremes
    description: Values at the edge of what fits, and integers that no float holds.
    shapes: [[37, 3]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    fills: [extremes]
    attrs: {axes: [-1]}

  - name: special-values
    description: NaN and infinities first, in the middle and last, along rows and down columns.
    matrix: {size: [{shape: [13, 19], axes: [1]}, {shape: [5, 26], axes: [0]}]}
    dtypes: [float32, float16]
    inputs: [{shape: $size.shape, fill: special}]
    attrs: {axes: $size.axes}

  - name: one-special-value
    description: A NaN or an infinity must reach the result of a whole tensor too.
    matrix: {value: [nan, inf, -inf]}
    inputs: [{values: [1, 2, $value, 3, 4]}]

  - name: precision
    description: Short rows of 12-bit values, which TF32 and float16 cannot hold.
    shapes: [[16, 7]]
    fills: [odd]
    attrs: {axes: [-1]}

  - name: long-half-sums
    description: A total kept in a half type stops growing long before the end.
    dtypes: [float16, bfloat16]
    matrix:
      size: [{shape: [2, 4099], axes: [1]}, {shape: [1031, 2], axes: [0]}, {shape: [4099], axes: null}]
    inputs: [{shape: $size.shape, fill: {uniform: [0.5, 1.5]}}]
    attrs: {axes: $size.axes}

  - name: empty-result
    description: A zero in a kept dimension leaves nothing to compute.
    matrix: {size: [{shape: [0, 3], axes: [-1]}, {shape: [2, 3, 0], axes: [1]}]}
    inputs: [{shape: $size.shape}]
    attrs: {axes: $size.axes}

  - name: no-axes
    description: Omitted or empty axes mean all of them, or none; named axes override the flag.
    opset: 18
    shapes: [[2, 3]]
    matrix:
      corner:
        - {axes: [], noop: false}
        - {axes: [], noop: true}
        - {axes: null, noop: true}
        - {axes: [1], noop: true}
    attrs: {axes: $corner.axes, noop_with_empty_axes: $corner.noop, keepdims: false}

  - name: of-nothing
    description: Reducing no elements gives the value that the reduction starts from.
    opset: 18
    matrix:
      corner:
        - {axes: [1], keepdims: true}
        - {axes: [-2], keepdims: false}
        - {axes: null, keepdims: true}
    inputs: [{shape: [2, 0, 3]}]
    attrs: {axes: $corner.axes, keepdims: $corner.keepdims}

  - name: constant
    description: A runtime may fold a constant input with other code than its kernel.
    inputs: [{shape: [3, 5], constant: true}]
    attrs: {axes: [-1]}

  - name: old-opsets
    description: ONNX turned the axes from an attribute into an input; the meaning stayed.
    shapes: [[2, 3, 5]]
    opsets: [11, 13, 18]
    attrs: {axes: [-1, 0]}

  - name: invalid-axes
    description: A matrix has no axis 2 or -3, and no axis can be reduced twice.
    advisory: true
    shapes: [[2, 3]]
    axes: [[2], [-3], [1, -1]]
    expect: error

  - name: unsorted-axes-dropped
    description: Dropping one axis renumbers the later ones, so their order must not matter.
    shapes: [[2, 3, 4, 5]]
    axes: [[2, 0], [-1, 0, 1]]
    attrs: {keepdims: false}

  - name: every-subset-of-four
    description: Every pattern of four axes, with and without the reduced dimensions.
    tier: full
    shapes: [[3, 2, 5, 4]]
    axes: all
    matrix: {keep: [true, false]}
    attrs: {keepdims: $keep}

  - name: every-dtype-and-corner
    description: The hard inputs again in every dtype, down columns.
    tier: full
    shapes: [[19, 26], [2, 26]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    fills: [special, extremes]
    attrs: {axes: [0]}

  - name: of-nothing-in-every-dtype
    description: The starting value of the reduction depends on the dtype.
    tier: full
    shapes: [[2, 0]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    attrs: {axes: [-1]}

  - name: layouts
    description: The same values, placed otherwise in memory.
    tier: full
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    axes: [[0], [1]]
