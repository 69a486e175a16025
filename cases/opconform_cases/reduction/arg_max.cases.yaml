op: ArgMax
cases:
  - name: worked
    description: The place of the greatest in each row; of equals, the first.
    inputs: [{values: [[1, 3, 3], [-0.5, -5, -5]]}]
    attrs: {axis: 1, keepdims: false}
    expect: [{values: [1, 0]}]

  - name: worked-last
    description: Of equals, the last.
    inputs: [{values: [[1, 3, 3], [-0.5, -5, -5]]}]
    attrs: {axis: 1, keepdims: false, select_last_index: true}
    expect: [{values: [2, 0]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [3, $n], fill: spike}]
    attrs: {axis: -1}

  - name: default-axis
    description: With no axis named it is the first, not the last, and the dimension is kept.
    shapes: [[1], [33], [5, 37], [67, 19]]
    fills: [spike, ties]

  - name: many-results
    description: Thousands of results, in whole tiles and with some left over.
    shapes: [[3, 67, 64], [3, 67, 67]]

  - name: every-lane
    description: Enough rows for the answer to fall in every lane of a vector.
    shapes: [[131, 35]]
    dtypes: [float32, float16]
    attrs: {axis: -1}

  - name: long
    description: Indices past a block, and past what float16 and 16-bit integers hold.
    shapes: [[3, 1031], [3, 4099], [1, 70001]]
    dtypes: [float32, float16]
    fills: [spike]
    attrs: {axis: -1}

  - name: ties
    description: Equal values in different lanes and blocks, where the order of merging decides.
    shapes: [[16, 37], [4, 1031]]
    dtypes: [float32, float16, int32]
    fills: [ties]
    matrix: {last: [false, true]}
    attrs: {axis: -1, select_last_index: $last}

  - name: every-axis
    description: Each axis has its own strides, and the last index is counted along it.
    shapes: [[4, 3, 5]]
    fills: [ties]
    axes: all
    attrs: {keepdims: false, select_last_index: true}

  - name: high-rank
    description: A middle axis, and one of size 1, counted from the end.
    shapes: [[2, 3, 1, 4, 2, 3]]
    axes: [-3, -4]

  - name: extremes
    description: Every dtype at its ends, with integers that no float tells apart.
    shapes: [[37, 5]]
    dtypes: [float16, bfloat16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [extremes]
    attrs: {axis: -1}

  - name: close-floats
    description: Neighbours that are equal in a half type.
    dtypes: [float32]
    inputs: [{values: [1.0000001, 1, 1.0000002]}]
    expect: [{values: [2]}]

  - name: close-doubles
    description: Neighbours that are equal as float32.
    dtypes: [float64]
    inputs: [{values: [1.000000000001, 1, 1.000000000002]}]
    expect: [{values: [2]}]

  - name: close-integers
    description: Neighbours that are equal as float32.
    dtypes: [int32]
    inputs: [{values: [1073741825, 1073741824, 1073741826]}]
    expect: [{values: [2]}]

  - name: close-long-integers
    description: Neighbours that are equal as float64.
    dtypes: [int64]
    inputs: [{values: [1152921504606846977, 1152921504606846976, 1152921504606846978]}]
    expect: [{values: [2]}]

  - name: one-sign
    description: A best value that starts at 0 is never replaced.
    shapes: [[5, 19]]
    dtypes: [float32, float16, int32]
    fills: [{uniform: [-100, -1]}]
    attrs: {axis: -1}

  - name: special-values
    description: Infinities, zeros of both signs and rows of -inf; whether a NaN wins is left open.
    opset: 18
    shapes: [[13, 19]]
    dtypes: [float32, float16]
    fills: [special]
    matrix: {last: [false, true]}
    attrs: {axis: -1, select_last_index: $last}

  - name: all-equal
    description: A best value that starts at the end of the range must still give an index.
    matrix: {value: [inf, -inf], last: [false, true]}
    inputs: [{shape: [19], fill: {constant: $value}}]
    attrs: {select_last_index: $last}

  - name: empty-result
    description: A zero in another dimension leaves nothing to compute.
    shapes: [[0, 3, 2], [2, 3, 0]]
    axes: [1, -2]

  - name: old-opsets
    description: Ties go to the first index before there was a choice, too.
    shapes: [[5, 7]]
    fills: [ties]
    opsets: [11, 12]
    attrs: {axis: -1}

  - name: constant
    description: A runtime may fold a constant input with other code than its kernel.
    inputs: [{shape: [5, 7], fill: ties, constant: true}]
    matrix: {last: [false, true]}
    attrs: {axis: -1, select_last_index: $last}

  - {name: axis-out-of-range, from: ../normalization/softmax.cases.yaml}

  - name: empty-axis
    description: No elements have no index.
    advisory: true
    shapes: [[2, 0]]
    attrs: {axis: -1}
    expect: error

  - name: long-of-one-sign
    description: Zeros that pad a block must not win, and the answer may lie in any warp of any block.
    matrix:
      size: [{shape: [131, 1031], axis: 1}, {shape: [3, 8209], axis: 1}, {shape: [263, 5], axis: 0}]
    inputs: [{shape: $size.shape, fill: {uniform: [-100, -1]}}]
    attrs: {axis: $size.axis}

  - name: tied-zeros
    description: Zeros of both signs tie, though a key made from their bits orders them.
    dtypes: [float32, float16]
    inputs: [{values: [[-1, -0.0, 0, -0.0], [-1, 0, -0.0, 0]]}]
    attrs: {axis: -1}

  - {name: shared-among-threads, from: ../layout/concat.cases.yaml}

  - name: round-sizes
    description: Small counts, powers of two and model widths, as the length of a row and as the number of rows.
    shapes: [[4096, 4], [2048, 5], [1024, 6], [768, 10], [512, 11], [384, 12], [256, 13], [128, 14],
             [8192, 2], [1000, 8], [96, 16], [160, 20], [64, 24], [32, 32], [80, 48], [48, 64],
             [40, 80], [24, 96], [20, 128], [17, 160], [16, 197], [15, 256], [14, 320], [13, 384],
             [12, 512], [11, 601], [10, 768], [9, 1000], [8, 1024], [7, 1536], [6, 2048], [5, 3072],
             [4, 4096], [4, 5120], [3, 8192], [2, 12288], [1, 768]]
    fills: [{uniform: [-100, -1]}]
    attrs: {axis: -1}

  - name: round-columns
    description: The same along a middle axis, for its length and for the sizes before and after it.
    shapes: [[1, 4, 1024], [3, 6, 256], [4, 8, 128], [2, 10, 64], [1, 12, 32], [1, 14, 768],
             [2, 16, 12], [32, 32, 4], [1, 96, 6], [1, 256, 32], [1, 512, 16], [2, 1024, 8],
             [1, 4096, 4], [2, 64, 64], [3, 128, 2]]
    fills: [{uniform: [-100, -1]}]
    attrs: {axis: 1}

  - name: ends-of-round-rows
    description: The first, middle and last element each win a row that fills its blocks.
    shapes: [[3, 64], [3, 256], [3, 1024], [3, 4096], [3, 32000]]
    fills: [spike]
    attrs: {axis: -1}

  - name: few-ties
    description: The dtype has 128 values in this range, so equal maxima lie in a few lanes and blocks, anywhere.
    shapes: [[64, 128, 1], [32, 512, 1], [16, 2048, 1], [3, 8192, 1], [2, 300, 35]]
    fills: [{uniform: [8388608, 8388736]}]
    matrix: {last: [false, true]}
    attrs: {axis: 1, select_last_index: $last}

  - name: indices-of-dtypes
    description: An index kept in lanes of the data's own type cannot count this far.
    shapes: [[3, 66001]]
    dtypes: [bfloat16, float64, int8, int16, int32, int64, uint8, uint16]
    fills: [spike]
    attrs: {axis: -1}

  - name: indices-down-columns
    description: The same down columns, past what 8 bits and the half types count.
    shapes: [[2053, 19]]
    dtypes: [float16, bfloat16, int8, uint8]
    fills: [spike]

  - name: ties-of-dtypes
    description: Each dtype has its own vector loop, which must settle ties by index.
    shapes: [[16, 264]]
    dtypes: [bfloat16, float64, int8, int64, uint8]
    fills: [{uniform: [0, 120]}]
    matrix: {last: [false, true]}
    attrs: {axis: -1, select_last_index: $last}

  - name: only-the-least
    description: A best value that starts at the dtype's least must still give the first or the last index.
    matrix:
      least: [{type: int8, value: -128}, {type: uint8, value: 0}, {type: int32, value: -2147483648},
              {type: int64, value: -9223372036854775808}, {type: float16, value: -65504},
              {type: bfloat16, value: -3.38e38}, {type: float32, value: -3.4028234e38}]
      last: [false, true]
    inputs: [{shape: [2, 67], dtype: $least.type, fill: {constant: $least.value}}]
    attrs: {axis: 1, select_last_index: $last}

  - name: ties-down-columns
    description: Down columns, each lane settles its own ties.
    shapes: [[19, 67]]
    dtypes: [float16, bfloat16, int8, int64]
    fills: [ties]
    attrs: {select_last_index: true, keepdims: false}

  - name: one-candidate
    description: Along an axis of size 1 the index is 0, even where the input has the type and shape of the result.
    dtypes: [int64]
    inputs: [{shape: [1, 5], fill: exact}]

  - name: small-and-large
    description: float16 subnormals differ, and so do bfloat16 values past float16's range.
    matrix:
      size: [{type: float16, deviation: 1e-5}, {type: bfloat16, deviation: 1e-12}, {type: bfloat16, deviation: 1e12}]
    inputs: [{shape: [9, 19], dtype: $size.type, fill: {normal: [0, $size.deviation]}}]
    attrs: {axis: -1}

  - name: sizes-of-one
    description: Only the reduced dimension is dropped, whichever others have a size of 1.
    shapes: [[1, 3, 1, 4]]
    axes: [1, 2, -1]
    attrs: {keepdims: false}

  - name: past-the-grid
    description: More rows or columns than a grid has blocks, and more elements than a capped grid has threads.
    shapes: [[70001, 3], [70001, 2, 2], [1, 3, 70001]]
    attrs: {axis: 1}

  - name: past-the-partial-results
    description: More blocks than a second pass has threads, in a row and down columns.
    shapes: [[1, 1200007], [1, 70001, 3]]
    fills: [spike]
    attrs: {axis: 1}

  - {name: layouts-of-whole-vectors, from: ../normalization/softmax.cases.yaml}

  - name: more-tails
    description: The lengths that the quick tier leaves out, in the other float types too.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [3, $n], fill: spike}]
    attrs: {axis: -1}

  - name: ties-in-every-dtype
    description: Ties down columns and along rows, in every dtype.
    tier: full
    shapes: [[35, 37]]
    dtypes: [float16, bfloat16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [ties]
    axes: [0, 1]
    matrix: {last: [false, true]}
    attrs: {select_last_index: $last}

  - name: layouts
    description: The same values, placed otherwise in memory.
    tier: full
    shapes: [[5, 19]]
    fills: [ties]
    layouts: [transposed, strided, reversed, unaligned]
    axes: [0, 1]

  - name: whole-range-in-rows
    description: Integers from all over their type, so on both sides of the sign bit, in rows of many vectors.
    dtypes: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]
    inputs: [{shape: [5, 131], fill: {uniform: [-1e19, 2e19]}}]
    attrs: {axis: 1}

  - name: lone-long-integers
    description: An axis of 1 gives zeros, though the input has the result's own shape and dtype.
    inputs: [{values: [[5], [-3]], dtype: int64}]
    attrs: {axis: 1}
    expect: [{values: [[0], [0]]}]

  - name: close-halves
    description: These values differ in float16, and are all the same in bfloat16.
    dtypes: [float16]
    inputs: [{shape: [11, 16], fill: {uniform: [1025, 1028]}}]
    attrs: {axis: -1}

  - name: first-opsets
    from: ../shared/versions.yaml
    attrs: {axis: 1}
