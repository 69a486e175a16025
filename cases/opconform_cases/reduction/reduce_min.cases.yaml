op: ReduceMin
cases:
  - name: worked
    description: The least of each row.
    inputs: [{values: [[1, 3, 2], [-4, -5, -0.5]]}]
    attrs: {axes: [1], keepdims: false}
    expect: [{values: [1, -5]}]

  - {name: tails, from: reduce_max.cases.yaml}
  - {name: columns, from: ../shared/reduction.yaml}
  - {name: many-results, from: ../shared/reduction.yaml}
  - {name: whole-tensor, from: ../shared/reduction.yaml}
  - {name: long, from: reduce_max.cases.yaml}
  - {name: every-subset, from: ../shared/reduction.yaml}
  - {name: high-rank, from: ../shared/reduction.yaml}
  - {name: dtypes, from: reduce_max.cases.yaml}
  - {name: extremes, from: reduce_max.cases.yaml}
  - {name: special-values, from: ../shared/reduction.yaml}
  - {name: one-special-value, from: ../shared/reduction.yaml}
  - {name: half-tails, from: reduce_max.cases.yaml}

  - name: every-lane
    from: reduce_max.cases.yaml
    description: Enough rows for the least element to fall in every lane of a vector.

  - name: one-sign
    description: A result that starts at 0 is never replaced.
    shapes: [[3, 19]]
    dtypes: [float32, float16, int32, int8]
    fills: [{uniform: [1, 100]}]
    attrs: {axes: [-1]}

  - name: only-infinities
    description: A result that starts at the last finite value is never replaced.
    opset: 18
    inputs: [{values: [inf, inf]}]
    expect: [{values: [inf]}]

  - name: past-2-to-the-53
    description: Neighbours that are equal as float64.
    dtypes: [int64]
    inputs: [{values: [[9007199254740993, 9007199254740992], [-9007199254740993, -9007199254740992]]}]
    attrs: {axes: [-1]}
    expect: [{values: [[9007199254740992], [-9007199254740993]]}]

  - {name: wide-integers-in-vectors, from: reduce_max.cases.yaml}

  - name: booleans
    description: False is less than true.
    dtypes: [bool]
    inputs: [{values: [[false, false], [false, true], [true, true]]}]
    attrs: {axes: [-1]}
    expect: [{values: [[false], [false], [true]]}]

  - name: no-integers
    from: reduce_max.cases.yaml
    description: Of no integers, the least is the far end of the dtype.

  - {name: empty-result, from: ../shared/reduction.yaml}

  - name: of-nothing
    from: ../shared/reduction.yaml
    description: The least of no elements is inf.

  - {name: no-axes, from: ../shared/reduction.yaml}
  - {name: old-opsets, from: reduce_max.cases.yaml}
  - {name: constant, from: ../shared/reduction.yaml}
  - {name: invalid-axes, from: ../shared/reduction.yaml}
  - {name: two-stages, from: reduce_max.cases.yaml}

  - name: long-of-one-sign
    description: Zeros that pad a block must not win, and the answer may lie in any warp of any block.
    matrix:
      size: [{shape: [131, 1031], axis: 1}, {shape: [3, 8209], axis: 1}, {shape: [263, 5], axis: 0}]
    inputs: [{shape: $size.shape, fill: {uniform: [1, 100]}}]
    attrs: {axes: [$size.axis]}

  - name: long-and-negative
    description: An atomic minimum of the bits, as integers, puts negative floats in the wrong order.
    inputs: [{shape: [3, 8209], fill: {uniform: [-100, -1]}}]
    attrs: {axes: [1]}

  - {name: unsorted-axes-dropped, from: ../shared/reduction.yaml}
  - {name: one-result-from-threads, from: reduce_l2.cases.yaml}
  - {name: shared-among-threads, from: reduce_l2.cases.yaml}

  - name: round-sizes
    description: Small counts and powers of two, as the reduced length and as the sizes before and after it.
    shapes: [[1024, 4], [96, 12], [32, 32], [20, 128], [12, 512], [2, 6, 256], [3, 64, 16], [1, 256, 4]]
    fills: [{uniform: [1, 100]}]
    attrs: {axes: [1]}

  - name: round-columns
    from: reduce_max.cases.yaml
    fills: [{uniform: [1, 100]}]

  - {name: round-wholes, from: reduce_max.cases.yaml}
  - {name: ends-of-round-rows, from: reduce_l2.cases.yaml}

  - name: several-large-axes
    description: Reduced and kept axes alternate, with whole vectors in them, or sizes of 1 that must stay.
    shapes: [[4, 16, 3, 8], [1, 5, 1, 32]]
    fills: [{uniform: [1, 100]}]
    axes: [[0, 2], [1, 3]]
    attrs: {keepdims: false}

  - {name: sizes-of-one, from: reduce_sum.cases.yaml}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[3, 35, 40]]
    dtypes: [bfloat16, float64, int8]
    fills: [{uniform: [1, 100]}]
    attrs: {axes: [1]}

  - name: long-rows-of-dtypes
    description: The other dtypes have their own loops for long rows.
    shapes: [[5, 300]]
    dtypes: [float64, int64]
    fills: [{uniform: [1, 100]}]
    attrs: {axes: [1]}

  - name: layouts-of-whole-vectors
    from: reduce_max.cases.yaml
    fills: [{uniform: [1, 100]}]

  - name: past-the-grid
    description: More rows or columns than a grid has blocks, and more elements than a capped grid has threads.
    shapes: [[65543, 5], [1, 2, 65543]]
    fills: [{uniform: [1, 100]}]
    attrs: {axes: [1]}

  - {name: past-the-partial-results, from: reduce_max.cases.yaml}
  - {name: special-values-elsewhere, from: reduce_sum.cases.yaml}

  - name: only-the-greatest
    description: A result that starts just below the dtype's greatest value is never replaced.
    matrix:
      greatest: [{type: int8, value: 127}, {type: uint8, value: 255}, {type: int32, value: 2147483647},
                 {type: int64, value: 9223372036854775807}, {type: float16, value: 65504},
                 {type: bfloat16, value: 3.38e38}, {type: float32, value: 3.4028234e38}]
    inputs: [{shape: [2, 67], dtype: $greatest.type, fill: {constant: $greatest.value}}]
    attrs: {axes: [1]}

  - name: extremes-in-vectors
    description: Wide values down columns, and unsigned ones on both sides of the sign bit.
    shapes: [[3, 67]]
    dtypes: [bfloat16, uint8, uint32]
    fills: [extremes]
    attrs: {axes: [0]}

  - {name: subnormals, from: reduce_max.cases.yaml}

  - name: axes-of-dtypes
    from: reduce_max.cases.yaml
    fills: [{uniform: [1, 100]}]

  - {name: more-tails, from: reduce_max.cases.yaml}
  - {name: every-subset-of-four, from: ../shared/reduction.yaml}
  - {name: every-dtype-and-corner, from: reduce_max.cases.yaml}

  - name: of-nothing-in-every-dtype
    description: The starting value of the reduction depends on the dtype.
    tier: full
    shapes: [[2, 0]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64, int8, uint8, bool]
    attrs: {axes: [-1]}

  - {name: large, from: reduce_max.cases.yaml}
  - {name: layouts, from: ../shared/reduction.yaml}
  - {name: whole-range-in-rows, from: reduce_max.cases.yaml}

  - name: all-of-nothing
    description: Without axes, an empty tensor gives the greatest value of its type.
    opset: 18
    shapes: [[2, 0]]
    dtypes: [int32]
    attrs: {keepdims: false}

  - name: nan-among-positives
    description: ONNX leaves open what a NaN gives, but it is not a zero that the row does not hold.
    inputs: [{values: [[1, nan, 3], [nan, 2, 4]]}]
    attrs: {axes: [1]}

  - name: first-reduction
    from: ../shared/versions.yaml
