op: Hardmax
cases:
  - name: worked
    description: A 1 at the greatest of each row; of equals, at the first.
    inputs: [{values: [[1, 3, 3], [-0.5, -5, -2]]}]
    expect: [{values: [[0, 1, 0], [1, 0, 0]]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 33, 63, 65, 127, 129, 257]}
    inputs: [{shape: [3, $n], fill: spike}]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, spike]

  - name: long
    description: Primes past likely block sizes, with the maximum in the last, first and middle block.
    shapes: [[3, 1031], [3, 4099]]
    dtypes: [float32, float16]
    fills: [spike]

  - name: many-rows
    description: More rows than one tile holds, in a batch of them.
    shapes: [[67, 64], [67, 67], [2, 3, 5, 7]]

  - name: ties
    description: Equal maxima in different lanes and blocks, of which only the first is marked.
    shapes: [[16, 37], [4, 1031]]
    dtypes: [float32, float16]
    fills: [ties]

  - name: ties-in-columns
    description: The same along another axis.
    shapes: [[7, 19]]
    fills: [ties]
    attrs: {axis: 0}

  - name: all-negative
    description: A maximum that starts at 0 is never replaced.
    shapes: [[5, 19]]
    fills: [{uniform: [-100, -1]}]

  - name: extremes
    description: Values that a narrower type would overflow, or flush to zero.
    shapes: [[37, 5]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [extremes]

  - name: close-halves
    description: Neighbours that are equal as bfloat16.
    dtypes: [float16]
    inputs: [{values: [1, 1.001]}]
    expect: [{values: [0, 1]}]

  - name: close-floats
    description: Neighbours that are equal in a half type.
    inputs: [{values: [1, 1.0000001]}]
    expect: [{values: [0, 1]}]

  - name: close-doubles
    description: Neighbours that are equal as float32.
    dtypes: [float64]
    inputs: [{values: [1, 1.000000000001]}]
    expect: [{values: [0, 1]}]

  - name: tie-across-vectors
    description: Two equal maxima, the later of which is in a lower lane.
    inputs:
      - values: [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]

  - name: special-values
    description: NaN and infinities first, in the middle and last, and rows of nothing but -inf.
    opset: 18
    shapes: [[13, 19]]
    dtypes: [float32, float16]
    fills: [special]

  - name: special-values-in-columns
    description: Down columns, the lanes of a vector belong to different results.
    shapes: [[5, 26]]
    fills: [special]
    attrs: {axis: 0}

  - name: every-axis
    description: Before opset 13 the input is flattened at the axis; from 13 it is not.
    shapes: [[2, 3, 5]]
    opsets: [11, 13]
    axes: all

  - name: default-axis
    description: The default axis was 1 before opset 13, and is the last from then on.
    shapes: [[2, 3, 5]]
    opsets: [11, 12, 13]

  - name: high-rank
    description: A middle axis, and one of size 1, counted from the end.
    shapes: [[2, 3, 1, 4, 2, 3]]
    opsets: [11, 18]
    axes: [-3, -4]

  - name: columns
    description: Along an inner axis a kernel vectorizes across the results, with tails both ways.
    shapes: [[2, 35, 37]]
    dtypes: [float32, float16]
    attrs: {axis: 1}

  - name: vector
    description: A single row has no batch axis.
    shapes: [[1], [19]]

  - name: empty
    description: A zero along the axis, and across it.
    shapes: [[0, 3], [2, 0]]
    opsets: [11, 18]

  - name: constant
    description: A runtime may fold a constant input with other code than its kernel.
    inputs: [{shape: [2, 3, 5], constant: true}]
    opsets: [11, 18]

  - name: axis-out-of-range
    description: A matrix has no axis 2 or -3.
    advisory: true
    shapes: [[2, 3]]
    axes: [2, -3]
    expect: error

  - name: tied-zeros
    description: Zeros of both signs tie, though a key made from their bits orders them.
    dtypes: [float32, float16]
    inputs: [{values: [[-1, -0.0, 0, -0.0], [-1, 0, -0.0, 0]]}]

  - name: row-past-shared-memory
    description: A row too long to stay in registers or shared memory takes another kernel.
    shapes: [[3, 66001]]
    fills: [spike]

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 257]]
    axes: [0, 1]

  - name: round-sizes
    description: Small counts and powers of two, as the length of the axis and as the sizes before and after it.
    shapes: [[1024, 4], [96, 12], [32, 32], [20, 128], [12, 512], [4, 4096], [2, 6, 256], [3, 64, 16]]
    fills: [{uniform: [-100, -1]}]
    attrs: {axis: 1}

  - name: few-ties
    description: The dtype has 128 values in this range, so equal maxima lie in a few lanes and blocks, anywhere.
    shapes: [[64, 128], [16, 2048], [2, 300, 35]]
    fills: [{uniform: [8388608, 8388736]}]
    attrs: {axis: 1}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]

  - name: more-tails
    description: The lengths that the quick tier leaves out, in the other float types too.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [3, $n], fill: spike}]

  - name: every-dtype-and-axis
    description: The hard inputs again in every dtype, along each axis.
    tier: full
    shapes: [[13, 5, 19]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [special, extremes]
    axes: all

  - name: vocabulary
    description: A row as long as a language model's vocabulary.
    tier: full
    shapes: [[3, 131101]]
    dtypes: [float32, float16, bfloat16]
    fills: [spike]

  - name: layouts
    description: The same values, placed otherwise in memory.
    tier: full
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    axes: [0, 1]
