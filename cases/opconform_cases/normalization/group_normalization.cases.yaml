op: GroupNormalization
attrs: {num_groups: 2}
cases:
  - name: worked
    description: Two groups of two channels, with means 2 and 4; each channel has its own weights.
    inputs:
      - values: [[[1], [3], [8], [0]]]
      - values: [1, 2, 3, 4]
      - values: [10, 20, 30, 40]
    attrs: {num_groups: 2, epsilon: 0}
    expect: [{values: [[[9], [22], [33], [36]]]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [3, 2, $n], fill: {normal: [0.5, 1]}}, {}, {}]

  - name: long
    description: Primes past likely block sizes, with one element that decides the statistics.
    dtypes: [float32, float16]
    matrix: {n: [1031, 4099]}
    inputs: [{shape: [3, 2, $n], fill: spike}, {}, {}]

  - name: long-half-sums
    description: A total kept in a half type stops growing long before the end.
    dtypes: [float16, bfloat16]
    inputs: [{shape: [2, 2, 4099], fill: {uniform: [0, 2]}}, {}, {}]

  - name: dtypes
    description: Every dtype, on rows short enough to show a division by n - 1 or a rough root.
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [19, 2, 16], fill: normal}, {}, {}]

  - name: large-mean
    description: The mean of the squares less the square of the mean cancels to nothing here.
    dtypes: [float32, float16]
    inputs: [{shape: [8, 2, 7], fill: {normal: [1000, 1]}}, {}, {}]

  - name: small-values
    description: Values so small that epsilon counts, and so does where it is added.
    dtypes: [float32, float16]
    inputs: [{shape: [4, 2, 16], fill: {normal: [0, 3e-3]}}, {}, {}]

  - name: epsilon
    description: An epsilon that is large, tiny, zero, or the default spelled out.
    matrix: {epsilon: [0.5, 1e-12, 0, 1e-5]}
    inputs: [{shape: [4, 2, 16], fill: {normal: [0, 3e-3]}}, {}, {}]
    attrs: {epsilon: $epsilon, num_groups: 2}

  - name: constant-rows
    description: Only epsilon keeps the divisor from zero.
    matrix: {value: [0, 0.7]}
    inputs: [{shape: [2, 2, 19], fill: {constant: $value}}, {}, {}]

  - name: half-squares
    description: The squares pass the largest float16, so they must be taken in float32.
    dtypes: [float16]
    inputs: [{shape: [3, 2, 19], fill: {normal: [0, 1000]}}, {}, {}]

  - name: extremes
    description: Values whose squares only just add up without overflow.
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [8, 2, 19], fill: extremes}, {}, {}]

  - name: special-values
    description: A NaN or an infinity affects all that share its statistics, and nothing else.
    dtypes: [float32, float16]
    inputs: [{shape: [13, 2, 19], fill: special}, {}, {}]

  - name: small-weights
    description: Results below the normal range of float16 are not flushed to zero.
    dtypes: [float16]
    inputs:
      - shape: [4, 2, 7]
      - fill: {normal: [0, 3e-5]}
      - fill: {normal: [0, 3e-5]}

  - name: small-scale
    description: The result is nearly all bias, which is added at the precision of the dtype.
    dtypes: [float32, float64]
    inputs: [{shape: [4, 2, 7]}, {fill: {normal: [0, 1e-6]}}, {}]

  - name: infinite-bias
    description: An infinite result is not clamped.
    inputs: [{shape: [2, 2, 3]}, {}, {fill: {constant: inf}}]

  - name: half-mean
    from: instance_normalization.cases.yaml
    attrs: {num_groups: 1}

  - name: large-mean-worked
    description: The variance is 1, and the squares are 8 apart in float32.
    inputs: [{values: [[[10000, 10002]]]}, {values: [1]}, {values: [0]}]
    attrs: {num_groups: 1}
    expect: [{values: [[[-0.999995, 0.999995]]]}]

  - name: groups
    description: From one group, as in a layer norm, to one for each channel, as in an instance norm.
    shapes: [[2, 12, 3, 5]]
    dtypes: [float32, float16]
    matrix: {groups: [1, 2, 3, 4, 12]}
    attrs: {num_groups: $groups}

  - name: ranks
    description: No spatial axis, one or three; and groups that do not fill whole vectors.
    shapes: [[3, 6], [2, 6, 5], [2, 4, 2, 3, 2], [1, 38, 3, 3], [2, 4, 19, 19]]

  - name: stash-type
    description: The statistics are taken in the stash type, whatever the type of the input.
    shapes: [[2, 4, 3]]
    dtypes: [float16, float64]
    matrix: {stash: [float16, float32, float64]}
    attrs: {stash_type: $stash, num_groups: 2}

  - name: opset-21
    description: The opset from which the weights are per channel.
    opset: 21
    shapes: [[2, 4, 5]]

  - {name: empty, from: instance_normalization.cases.yaml}
  - {name: constant-weights, from: instance_normalization.cases.yaml}
  - {name: weights-of-another-length, from: instance_normalization.cases.yaml}

  - name: divisor-of-long-rows
    from: instance_normalization.cases.yaml
    attrs: {num_groups: 1}

  - name: unequal-groups
    description: The number of groups must divide the number of channels.
    advisory: true
    shapes: [[2, 4, 3]]
    matrix: {groups: [0, 3, 8]}
    attrs: {num_groups: $groups}
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[3, 35, 25, 27]]
    attrs: {num_groups: 5}

  - name: round-sizes
    description: Groups of 1 to 64 channels, with planes of one element up to whole blocks.
    matrix:
      of:
        - {x: [2, 512, 1, 1], groups: 32}
        - {x: [3, 128], groups: 2}
        - {x: [4, 4, 4, 4], groups: 2}
        - {x: [2, 32, 8, 8], groups: 32}
        - {x: [2, 96, 4, 4], groups: 32}
        - {x: [2, 320, 2, 2], groups: 32}
        - {x: [2, 16, 16, 16], groups: 4}
        - {x: [2, 8, 32, 32], groups: 2}
        - {x: [3, 40, 12], groups: 1}
        - {x: [2, 24, 2, 3, 4], groups: 3}
        - {x: [2, 48, 3, 3], groups: 3}
    inputs: [{shape: $of.x, fill: {normal: [1, 1]}}, {}, {}]
    attrs: {num_groups: $of.groups}

  - {name: sizes-of-dtypes, from: instance_normalization.cases.yaml}

  - name: small-values-in-round-planes
    description: The kernel for each range of sizes must add epsilon, and under the root.
    shapes: [[2, 4, 8, 8], [1, 2, 32, 64]]
    inputs: [{fill: {normal: [0, 1e-2]}}, {}, {}]
    attrs: {epsilon: 1e-4, num_groups: 2}

  - {name: large-mean-in-round-planes, from: instance_normalization.cases.yaml}
  - {name: past-the-grid, from: instance_normalization.cases.yaml}

  - name: more-tails
    description: The lengths that the quick tier leaves out, in the other float types too.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [3, 2, $n], fill: {normal: [0.5, 1]}}, {}, {}]

  - name: large
    description: Enough work to be split among threads.
    tier: full
    dtypes: [float32, float16, bfloat16]
    inputs: [{shape: [6, 2, 16411], fill: spike}, {}, {}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    tier: full
    shapes: [[2, 4, 3, 5]]
    layouts: [transposed, strided, reversed, unaligned]

  - name: million-terms
    description: A group of a diffusion model's size, in which the companion shows a lost element at either end.
    tier: full
    inputs: [{shape: [1, 4, 512, 512]}, {}, {}]
    attrs: {num_groups: 1}
    dtypes: [float16, float32]
