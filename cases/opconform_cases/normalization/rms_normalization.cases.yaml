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

  - name: empty
    description: A zero in the batch leaves nothing to compute.
    shapes: [[0, 3], [2, 0, 3]]

  - name: empty-rows
    description: The statistics of no elements are undefined, though none is needed.
    advisory: true
    shapes: [[2, 0]]

  - name: constant-weights
    description: Runtimes pack constant weights ahead of time, and fold a constant input.
    dtypes: [float32, float16]
    matrix: {folded: [false, true]}
    inputs: [{shape: [3, 19], constant: $folded}, {constant: true}]

  - name: axis-out-of-range
    description: A matrix has no axis 2 or -3.
    advisory: true
    inputs: [{shape: [2, 3]}, {shape: [3]}]
    axes: [2, -3]
    expect: error

  - name: scale-of-another-length
    description: Four weights do not broadcast to rows of three.
    advisory: true
    inputs: [{shape: [2, 3]}, {shape: [4]}]
    expect: error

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

  - name: layouts
    description: The same values, placed otherwise in memory.
    tier: full
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
