op: ArgMin
cases:
  - name: worked
    description: The place of the least in each row; of equals, the first.
    inputs: [{values: [[1, 3, 3], [-0.5, -5, -5]]}]
    attrs: {axis: 1, keepdims: false}
    expect: [{values: [0, 1]}]

  - name: worked-last
    description: Of equals, the last.
    inputs: [{values: [[1, 3, 3], [-0.5, -5, -5]]}]
    attrs: {axis: 1, keepdims: false, select_last_index: true}
    expect: [{values: [0, 2]}]

  - {name: tails, from: arg_max.cases.yaml}
  - {name: default-axis, from: arg_max.cases.yaml}
  - {name: many-results, from: arg_max.cases.yaml}
  - {name: every-lane, from: arg_max.cases.yaml}
  - {name: long, from: arg_max.cases.yaml}
  - {name: ties, from: arg_max.cases.yaml}
  - {name: every-axis, from: arg_max.cases.yaml}
  - {name: high-rank, from: arg_max.cases.yaml}
  - {name: extremes, from: arg_max.cases.yaml}

  - name: close-floats
    description: Neighbours that are equal in a half type.
    dtypes: [float32]
    inputs: [{values: [1.0000001, 1, 1.0000002]}]
    expect: [{values: [1]}]

  - name: close-doubles
    description: Neighbours that are equal as float32.
    dtypes: [float64]
    inputs: [{values: [1.000000000001, 1, 1.000000000002]}]
    expect: [{values: [1]}]

  - name: close-integers
    description: Neighbours that are equal as float32.
    dtypes: [int32]
    inputs: [{values: [1073741825, 1073741824, 1073741826]}]
    expect: [{values: [1]}]

  - name: close-long-integers
    description: Neighbours that are equal as float64.
    dtypes: [int64]
    inputs: [{values: [1152921504606846977, 1152921504606846976, 1152921504606846978]}]
    expect: [{values: [1]}]

  - name: one-sign
    description: A best value that starts at 0 is never replaced.
    shapes: [[5, 19]]
    dtypes: [float32, float16, int32]
    fills: [{uniform: [1, 100]}]
    attrs: {axis: -1}

  - {name: special-values, from: arg_max.cases.yaml}
  - {name: all-equal, from: arg_max.cases.yaml}
  - {name: empty-result, from: arg_max.cases.yaml}
  - {name: old-opsets, from: arg_max.cases.yaml}
  - {name: constant, from: arg_max.cases.yaml}
  - {name: axis-out-of-range, from: ../normalization/softmax.cases.yaml}
  - {name: empty-axis, from: arg_max.cases.yaml}

  - name: long-of-one-sign
    description: Zeros that pad a block must not win, and the answer may lie in any warp of any block.
    matrix:
      size: [{shape: [131, 1031], axis: 1}, {shape: [3, 8209], axis: 1}, {shape: [263, 5], axis: 0}]
    inputs: [{shape: $size.shape, fill: {uniform: [1, 100]}}]
    attrs: {axis: $size.axis}

  - name: tied-zeros
    description: Zeros of both signs tie, though a key made from their bits orders them.
    dtypes: [float32, float16]
    inputs: [{values: [[1, -0.0, 0, -0.0], [1, 0, -0.0, 0]]}]
    attrs: {axis: -1}

  - {name: shared-among-threads, from: ../layout/concat.cases.yaml}

  - name: round-sizes
    description: Small counts and powers of two, as the length of the axis and as the sizes before and after it.
    shapes: [[1024, 4], [96, 12], [32, 32], [20, 128], [12, 512], [4, 4096], [2, 6, 256], [3, 64, 16]]
    fills: [{uniform: [1, 100]}]
    attrs: {axis: 1}

  - name: round-columns
    from: arg_max.cases.yaml
    fills: [{uniform: [1, 100]}]

  - {name: ends-of-round-rows, from: arg_max.cases.yaml}

  - name: few-ties
    description: The dtype has 128 values in this range, so equal minima lie in a few lanes and blocks, anywhere.
    shapes: [[64, 128], [16, 2048], [2, 300, 35]]
    fills: [{uniform: [8388608, 8388736]}]
    matrix: {last: [false, true]}
    attrs: {axis: 1, select_last_index: $last}

  - name: indices-of-dtypes
    description: An index kept in lanes of the data's own type cannot count this far.
    shapes: [[3, 66001]]
    dtypes: [bfloat16, int8, int16, uint8]
    fills: [spike]
    attrs: {axis: -1}

  - {name: indices-down-columns, from: arg_max.cases.yaml}

  - name: ties-of-dtypes
    description: Each dtype has its own vector loop, which must settle ties by index.
    shapes: [[16, 264]]
    dtypes: [bfloat16, float64, int8, int64]
    fills: [{uniform: [0, 120]}]
    attrs: {axis: -1, select_last_index: true}

  - {name: ties-down-columns, from: arg_max.cases.yaml}
  - {name: one-candidate, from: arg_max.cases.yaml}
  - {name: small-and-large, from: arg_max.cases.yaml}

  - name: only-the-greatest
    description: A best value that starts at the dtype's greatest must still give the last index.
    matrix:
      greatest: [{type: uint8, value: 255}, {type: int32, value: 2147483647}, {type: float16, value: 65504}]
    inputs: [{shape: [2, 67], dtype: $greatest.type, fill: {constant: $greatest.value}}]
    attrs: {axis: 1, select_last_index: true}

  - name: sizes-of-one
    description: Only the reduced dimension is dropped, whichever others have a size of 1.
    shapes: [[1, 3, 1, 4]]
    axes: [1, 2]
    attrs: {keepdims: false}

  - name: past-the-grid
    description: More rows or columns than a grid has blocks.
    shapes: [[65543, 5], [1, 3, 65543]]
    attrs: {axis: 1}

  - {name: past-the-partial-results, from: arg_max.cases.yaml}
  - {name: layouts-of-whole-vectors, from: ../normalization/softmax.cases.yaml}
  - {name: more-tails, from: arg_max.cases.yaml}
  - {name: ties-in-every-dtype, from: arg_max.cases.yaml}
  - {name: layouts, from: arg_max.cases.yaml}
  - {name: whole-range-in-rows, from: arg_max.cases.yaml}
  - {name: lone-long-integers, from: arg_max.cases.yaml}
  - {name: close-halves, from: arg_max.cases.yaml}

  - name: first-opsets
    from: ../shared/versions.yaml
    attrs: {axis: 1}
