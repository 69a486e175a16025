op: InstanceNormalization
cases:
  - name: worked
    description: Channels with means 2 and 4 and deviations 1 and 4, each scaled and shifted.
    inputs: [{values: [[[1, 3], [8, 0]]]}, {values: [2, 3]}, {values: [10, 20]}]
    attrs: {epsilon: 0}
    expect: [{values: [[[8, 12], [23, 17]]]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [1, 3, $n], fill: {normal: [0.5, 1]}}, {}, {}]

  - name: long
    description: Primes past likely block sizes, with one element that decides the statistics.
    dtypes: [float32, float16]
    matrix: {n: [1031, 4099]}
    inputs: [{shape: [1, 3, $n], fill: spike}, {}, {}]

  - name: long-half-sums
    description: A total kept in a half type stops growing long before the end.
    dtypes: [float16, bfloat16]
    inputs: [{shape: [1, 2, 4099], fill: {uniform: [0, 2]}}, {}, {}]

  - name: dtypes
    description: Every dtype, on rows short enough to show a division by n - 1 or a rough root.
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [1, 19, 16], fill: normal}, {}, {}]

  - name: large-mean
    description: The mean of the squares less the square of the mean cancels to nothing here.
    dtypes: [float32, float16]
    inputs: [{shape: [1, 8, 7], fill: {normal: [1000, 1]}}, {}, {}]

  - name: small-values
    description: Values so small that epsilon counts, and so does where it is added.
    dtypes: [float32, float16]
    inputs: [{shape: [1, 4, 16], fill: {normal: [0, 3e-3]}}, {}, {}]

  - name: epsilon
    description: An epsilon that is large, tiny, zero, or the default spelled out.
    matrix: {epsilon: [0.5, 1e-12, 0, 1e-5]}
    inputs: [{shape: [1, 4, 16], fill: {normal: [0, 3e-3]}}, {}, {}]
    attrs: {epsilon: $epsilon}

  - name: constant-rows
    description: Only epsilon keeps the divisor from zero.
    matrix: {value: [0, 0.7]}
    inputs: [{shape: [1, 2, 19], fill: {constant: $value}}, {}, {}]

  - name: half-squares
    description: The squares pass the largest float16, so they must be taken in float32.
    dtypes: [float16]
    inputs: [{shape: [1, 3, 19], fill: {normal: [0, 1000]}}, {}, {}]

  - name: extremes
    description: Values whose squares only just add up without overflow.
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [1, 8, 19], fill: extremes}, {}, {}]

  - name: special-values
    description: A NaN or an infinity affects all that share its statistics, and nothing else.
    dtypes: [float32, float16]
    inputs: [{shape: [1, 13, 19], fill: special}, {}, {}]

  - name: small-weights
    description: Results below the normal range of float16 are not flushed to zero.
    dtypes: [float16]
    inputs:
      - shape: [1, 4, 7]
      - fill: {normal: [0, 3e-5]}
      - fill: {normal: [0, 3e-5]}

  - name: small-scale
    description: The result is nearly all bias, which is added at the precision of the dtype.
    dtypes: [float32, float64]
    inputs: [{shape: [1, 4, 7]}, {fill: {normal: [0, 1e-6]}}, {}]

  - name: infinite-bias
    description: An infinite result is not clamped.
    inputs: [{shape: [1, 2, 3]}, {}, {fill: {constant: inf}}]

  - name: half-mean
    description: The mean lies between two values of float16, and must not be rounded to either.
    dtypes: [float16]
    inputs: [{values: [[[1024, 1025]]]}, {values: [1]}, {values: [0]}]
    expect: [{values: [[[-0.99998, 0.99998]]]}]

  - name: large-mean-worked
    from: group_normalization.cases.yaml
    attrs: null

  - name: images
    description: Each instance has its own statistics, over one, two or three spatial axes.
    shapes: [[3, 2, 5], [2, 3, 4, 5], [2, 19, 3, 3], [2, 1, 3, 5], [2, 3, 2, 3, 4]]
    dtypes: [float32, float16]

  - name: old-opsets
    description: Opset 22 added only bfloat16.
    shapes: [[2, 3, 4, 5]]
    opsets: [11, 18]

  - name: empty
    description: A zero in the batch, or in the image, leaves nothing to compute.
    shapes: [[0, 4, 3], [2, 4, 0]]

  - name: constant-weights
    description: Runtimes pack constant weights ahead of time, and fold a constant input.
    dtypes: [float32, float16]
    matrix: {folded: [false, true]}
    inputs: [{shape: [2, 4, 3, 5], constant: $folded}, {constant: true}, {constant: true}]

  - name: weights-of-another-length
    description: There must be one scale and one bias for each channel.
    advisory: true
    matrix: {lengths: [{scale: 2, bias: 4}, {scale: 4, bias: 5}]}
    inputs: [{shape: [2, 4, 3]}, {shape: [$lengths.scale]}, {shape: [$lengths.bias]}]
    expect: error

  - name: divisor-of-long-rows
    description: Long enough for the kernel of long rows, and short enough to show a division by n - 1.
    inputs: [{shape: [1, 3, 2053], fill: spike}, {}, {}]

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[3, 37, 25, 25]]

  - name: round-sizes
    description: Planes and counts of channels that fill whole vectors and blocks, and dimensions of 1.
    shapes: [[2, 256, 2, 2], [4, 4, 4, 4], [2, 16, 8, 8], [3, 8, 96], [2, 32, 16, 16], [2, 3, 32, 32],
             [2, 2, 64, 64], [3, 5, 1, 12], [2, 4, 4, 8, 16]]
    inputs: [{fill: {normal: [1, 1]}}, {}, {}]

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[2, 4, 16, 16], [2, 6, 300]]
    dtypes: [float16, bfloat16, float64]
    exclude: [{shape: [2, 4, 16, 16], dtype: float64}]
    inputs: [{fill: {normal: [1, 1]}}, {}, {}]

  - name: small-values-in-round-planes
    description: The kernel for each range of sizes must add epsilon, and under the root.
    shapes: [[2, 4, 8, 8], [1, 2, 32, 64]]
    inputs: [{fill: {normal: [0, 1e-2]}}, {}, {}]
    attrs: {epsilon: 1e-4}

  - name: large-mean-in-round-planes
    description: The kernels for larger planes must subtract the mean before they square too.
    shapes: [[2, 4, 8, 8]]
    inputs: [{fill: {normal: [4000, 1]}}, {}, {}]

  - name: past-the-grid
    description: More planes than a grid has blocks, and a plane whose count does not fit 16 bits.
    shapes: [[32783, 2, 4], [1, 2, 66001]]
    inputs: [{fill: exact}, {}, {}]

  - name: more-tails
    description: The lengths that the quick tier leaves out, in the other float types too.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [1, 3, $n], fill: {normal: [0.5, 1]}}, {}, {}]

  - name: large
    description: Enough work to be split among threads.
    tier: full
    dtypes: [float32, float16, bfloat16]
    inputs: [{shape: [1, 6, 16411], fill: spike}, {}, {}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    tier: full
    shapes: [[2, 3, 4, 5]]
    layouts: [transposed, strided, reversed, unaligned]

  - name: million-terms
    from: group_normalization.cases.yaml
    attrs: null
