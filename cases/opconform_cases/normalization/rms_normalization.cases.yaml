op: RMSNormalization
cases:
  - name: worked
    description: Rows with root mean squares of 5 and 2, scaled.
    inputs: [{values: [[1, 7], [-2, 2]]}, {values: [10, 5]}]
    attrs: {epsilon: 0}
    expect: [{values: [[2, 7], [-10, 5]]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [3, $n], fill: {normal: [0.5, 1]}}, {}]

  - name: long
    description: Primes past likely block sizes, with one element that decides the statistics.
    dtypes: [float32, float16]
    matrix: {n: [1031, 4099]}
    inputs: [{shape: [3, $n], fill: spike}, {}]

  - name: long-half-sums
    description: A total kept in a half type stops growing long before the end.
    dtypes: [float16, bfloat16]
    inputs: [{shape: [2, 4099], fill: {uniform: [0, 2]}}, {}]

  - name: dtypes
    description: Every dtype, on rows short enough to show a division by n - 1 or a rough root.
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [19, 16], fill: normal}, {}]

  - name: small-values
    description: Values so small that epsilon counts, and so does where it is added.
    dtypes: [float32, float16]
    inputs: [{shape: [4, 16], fill: {normal: [0, 3e-3]}}, {}]

  - name: epsilon
    description: An epsilon that is large, tiny, zero, or the default spelled out.
    matrix: {epsilon: [0.5, 1e-12, 0, 1e-5]}
    inputs: [{shape: [4, 16], fill: {normal: [0, 3e-3]}}, {}]
    attrs: {epsilon: $epsilon}

  - name: constant-rows
    description: Rows of one value; with zeros, only epsilon keeps the divisor from zero.
    matrix: {value: [0, 0.7]}
    inputs: [{shape: [2, 19], fill: {constant: $value}}, {}]

  - name: half-squares
    description: The squares pass the largest float16, so they must be taken in float32.
    dtypes: [float16]
    inputs: [{shape: [3, 19], fill: {normal: [0, 1000]}}, {}]

  - name: extremes
    description: Values whose squares only just add up without overflow.
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [8, 19], fill: extremes}, {}]

  - name: special-values
    description: A NaN or an infinity affects all that share its statistics, and nothing else.
    dtypes: [float32, float16]
    inputs: [{shape: [13, 19], fill: special}, {}]

  - name: small-weights
    description: Results below the normal range of float16 are not flushed to zero.
    dtypes: [float16]
    inputs:
      - shape: [4, 7]
      - fill: {normal: [0, 3e-5]}

  - name: stash-type
    description: The statistics are taken in the stash type, whatever the type of the input.
    shapes: [[3, 7]]
    dtypes: [float16, float64]
    matrix: {stash: [float16, float32, float64]}
    attrs: {stash_type: $stash}

  - name: scale-of-another-type
    description: The output has the type of the scale.
    matrix: {types: [{x: float16, scale: float32}, {x: float32, scale: float16}]}
    inputs: [{shape: [3, 19], dtype: $types.x}, {dtype: $types.scale}]

  - name: opset-23
    description: The opset in which the op came.
    opset: 23
    shapes: [[3, 19]]

  - name: every-axis
    description: All the axes from the named one to the last are normalized together.
    shapes: [[2, 3, 5]]
    axes: [0, 1, 2, -1, -2, -3]
    inputs: [{}, {}]

  - name: ranks
    description: A single row, more rows than one tile holds, and a high rank.
    shapes: [[19], [67, 64], [67, 67], [2, 1, 3, 2, 1, 5]]
    inputs: [{}, {}]

  - name: broadcast-weights
    description: The weights may have any shape that broadcasts to the input.
    matrix: {weights: [[], [1], [5], [3, 1], [1, 3, 5], [2, 1, 5], [2, 3, 5]]}
    inputs: [{shape: [2, 3, 5]}, {shape: $weights}]
    attrs: {axis: 1}

  - {name: empty, from: layer_normalization.cases.yaml}
  - {name: empty-rows, from: layer_normalization.cases.yaml}

  - name: constant-weights
    description: Runtimes pack constant weights ahead of time, and fold a constant input.
    dtypes: [float32, float16]
    matrix: {folded: [false, true]}
    inputs: [{shape: [3, 19], constant: $folded}, {constant: true}]

  - {name: axis-out-of-range, from: layer_normalization.cases.yaml}
  - {name: scale-of-another-length, from: layer_normalization.cases.yaml}

  - name: past-one-block
    description: More rows than a grid has blocks, and rows too long to stay in registers.
    shapes: [[1031, 7], [2, 16411]]
    dtypes: [float32, float16]
    inputs: [{fill: {normal: [0.5, 1]}}, {}]

  - name: epsilon-elsewhere
    description: The kernel for long rows takes epsilon too, and float16 cannot hold this one.
    shapes: [[4, 16], [2, 1031]]
    dtypes: [float32, float16]
    inputs: [{fill: {normal: [0, 2e-4]}}, {}]
    attrs: {epsilon: 2e-8}

  - name: divisor-of-long-rows
    description: Long enough for the kernel of long rows, and short enough to show a division by n - 1.
    inputs: [{shape: [3, 2053], fill: spike}, {}]

  - name: round-sizes
    description: Small counts, powers of two and model widths, as the length of a row and as the number of rows.
    shapes: [[4096, 4], [2048, 5], [1024, 6], [768, 10], [512, 11], [384, 12], [256, 13], [128, 14],
             [8192, 2], [1000, 8], [96, 16], [160, 20], [64, 24], [32, 32], [80, 48], [48, 64],
             [40, 80], [24, 96], [20, 128], [17, 160], [16, 197], [15, 256], [14, 320], [13, 384],
             [12, 512], [11, 601], [10, 768], [9, 1000], [8, 1024], [7, 1536], [6, 2048], [5, 3072],
             [4, 4096], [4, 5120], [3, 8192], [2, 12288], [1, 768]]
    inputs: [{fill: {normal: [1, 1]}}, {}]

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[5, 8], [4, 30], [9, 64], [3, 100], [4, 264], [3, 768], [2, 2048]]
    dtypes: [float16, bfloat16]
    inputs: [{fill: {normal: [1, 1]}}, {}]

  - name: doubles
    description: float64 has its own loops for whole blocks and for long rows.
    shapes: [[4, 64], [3, 1031]]
    dtypes: [float64]
    inputs: [{fill: {normal: [1, 1]}}, {}]

  - name: ends-of-round-rows
    description: The first, middle and last element each decide a row that fills its blocks.
    shapes: [[3, 1024], [3, 4096], [3, 8192], [3, 16384]]
    inputs: [{fill: spike}, {}]

  - name: small-values-in-round-rows
    description: The kernel for each range of lengths must add epsilon, and under the root.
    shapes: [[4, 64], [4, 256], [3, 768], [2, 4096]]
    inputs: [{fill: {normal: [0, 1e-2]}}, {}]
    attrs: {epsilon: 1e-4}

  - name: far-values-of-dtypes
    description: Squares outside float16's range, in rows that have a kernel of their own.
    shapes: [[3, 64], [2, 1031]]
    dtypes: [float16, bfloat16]
    matrix: {deviation: [2e-5, 1e4]}
    inputs: [{fill: {normal: [0, $deviation]}}, {}]
    attrs: {epsilon: 1e-12}

  - name: wide-weights
    description: bfloat16 weights need not fit float16.
    dtypes: [bfloat16]
    inputs: [{shape: [3, 40]}, {fill: {normal: [0, 1e6]}}]

  - name: several-axes
    description: Long rows that span axes, equal sizes that hide a wrong axis, and dimensions of 1.
    shapes: [[2, 8, 16, 16], [4, 4, 4, 4], [3, 1, 5, 1]]
    axes: [1, -2]
    inputs: [{fill: {normal: [1, 1]}}, {}]

  - name: special-values-elsewhere
    description: NaN and infinities in the other dtypes, and across the blocks of a long row.
    shapes: [[13, 1031]]
    dtypes: [bfloat16, float32]
    inputs: [{fill: special}, {}]

  - name: past-the-grid
    description: More rows than a grid has blocks, and more elements than a capped grid has threads.
    shapes: [[70001, 15]]
    inputs: [{fill: {normal: [1, 1]}}, {}]

  - name: past-shared-memory
    description: A row too long to keep is read twice, and its count does not fit 16 bits.
    shapes: [[2, 70001]]
    dtypes: [float32, float16]
    inputs: [{fill: {normal: [0.5, 1]}}, {}]

  - name: many-half-rows
    description: The half types have their own launch, and their own way with several axes.
    shapes: [[66001, 2, 3]]
    dtypes: [float16, bfloat16]
    inputs: [{fill: {normal: [1, 1]}}, {}]
    attrs: {axis: 1}

  - name: rows-of-zeros
    description: An epsilon too small for float16 must still keep the divisor from zero.
    shapes: [[2, 64], [2, 1031]]
    dtypes: [float16]
    inputs: [{fill: {constant: 0}}, {}]
    attrs: {epsilon: 1e-12}

  - name: layouts-of-whole-vectors
    description: Rows that fill whole vectors need be neither adjacent nor aligned.
    shapes: [[2, 8, 32]]
    layouts: [transposed, strided, unaligned]
    inputs: [{fill: {normal: [1, 1]}}, {}]

  - name: more-tails
    description: The lengths that the quick tier leaves out, in the other float types too.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [3, $n], fill: {normal: [0.5, 1]}}, {}]

  - name: large
    description: Enough work to be split among threads.
    tier: full
    dtypes: [float32, float16, bfloat16]
    inputs: [{shape: [6, 16411], fill: spike}, {}]

  - {name: layouts, from: layer_normalization.cases.yaml}

  - name: result-overflows
    description: A result past the range of float16 is infinite, and not the largest finite value.
    dtypes: [float16]
    inputs: [{values: [[2, 0, 0, 0], [0, -2, 0, 0]]}, {values: [60000, 60000, 1, 1]}]
