op: LRN
attrs: {size: 3}
cases:
  - name: worked
    description: With alpha / size = 1, the divisors are 1 + 5, 1 + 14 and 1 + 13.
    inputs: [{values: [[[[1]], [[2]], [[3]]]]}]
    attrs: {size: 3, alpha: 3, beta: 1}
    expect: [{values: [[[[0.16666666666666666]], [[0.13333333333333333]], [[0.21428571428571427]]]]}]

  - name: worked-even-size
    description: An even window reaches one channel further up than down.
    inputs: [{values: [[[[1]], [[2]], [[3]]]]}]
    attrs: {size: 2, alpha: 2, beta: 1}
    expect: [{values: [[[[0.16666666666666666]], [[0.14285714285714285]], [[0.3]]]]}]

  - name: defaults
    description: Values large enough for the default alpha to matter.
    shapes: [[2, 7, 3, 5]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [{normal: [0, 100]}]
    matrix: {size: [3, 5]}
    attrs: {size: $size}

  - name: sizes
    description: Odd and even windows, cut off at both ends, and wider than all the channels.
    shapes: [[2, 6, 2, 3]]
    matrix: {size: [1, 2, 3, 4, 5, 7, 13]}
    attrs: {size: $size, alpha: 2}

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 3, 7, 8, 9, 17, 33, 65, 257, 1031]}
    inputs: [{shape: [1, 4, 1, $n], fill: {normal: [0, 100]}}]

  - name: channel-tails
    description: Kernels also vectorize across the channels, and windows cross their blocks.
    matrix: {n: [1, 2, 8, 16, 17, 67]}
    inputs: [{shape: [2, $n, 2, 2], fill: {normal: [0, 100]}}]

  - name: batch
    description: More instances than channels, and one image that is larger than a tile.
    shapes: [[5, 2, 2, 2], [1, 5, 19, 19]]
    fills: [{normal: [0, 100]}]

  - name: beta
    description: Kernels have fast paths for some exponents, and a general one.
    shapes: [[2, 5, 3, 3]]
    matrix: {beta: [0, 0.5, 0.75, 1, 1.3]}
    attrs: {size: 3, alpha: 2, beta: $beta}

  - name: bias
    description: The bias is inside the power, and is not divided by the size.
    shapes: [[2, 5, 3, 3]]
    matrix: {bias: [0.01, 2]}
    attrs: {size: 3, alpha: 2, bias: $bias}

  - name: fractional-bias
    description: The divisor is 0.5 + 1.5.
    inputs: [{values: [[[[1]]]]}]
    attrs: {size: 1, alpha: 1.5, beta: 1, bias: 0.5}
    expect: [{values: [[[[0.5]]]]}]

  - name: infinity-passes
    description: Subtracting an infinite square from a sliding sum leaves NaN in it.
    inputs: [{values: [[[[inf]], [[1]]]]}]
    attrs: {size: 1, alpha: 3, beta: 1}
    expect: [{values: [[[[nan]], [[0.25]]]]}]

  - name: ranks
    description: One spatial axis, and three.
    shapes: [[2, 5, 7], [2, 5, 2, 3, 2]]
    fills: [{normal: [0, 100]}]

  - name: half-squares
    description: The squares pass the largest float16, so they must be taken in float32.
    shapes: [[1, 5, 3, 3]]
    dtypes: [float16]
    fills: [{normal: [0, 1000]}]

  - name: half-subnormals
    description: Results below the normal range of float16 are not flushed to zero.
    shapes: [[1, 5, 3, 3]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]

  - name: large-values
    description: The squares only just add up without overflow.
    shapes: [[1, 5, 3, 7]]
    fills: [{uniform: [1e18, 3e18]}]

  - name: special-values
    description: A NaN or an infinity reaches its neighbours, and not all the later channels.
    shapes: [[1, 26, 1, 19]]
    fills: [special]

  - name: empty
    description: A zero in the batch, or in the image, leaves nothing to compute.
    shapes: [[0, 3, 2, 2], [2, 3, 0, 2]]

  - name: old-opsets
    description: Opset 13 added only bfloat16.
    shapes: [[2, 5, 2, 3]]
    opsets: [11, 18]
    fills: [{normal: [0, 100]}]

  - name: constant
    description: A runtime may fold a constant input with other code than its kernel.
    inputs: [{shape: [2, 5, 2, 3], fill: {normal: [0, 100]}, constant: true}]

  - name: size-not-positive
    description: A window has at least one channel.
    advisory: true
    shapes: [[1, 3, 2, 2]]
    matrix: {size: [0, -1]}
    attrs: {size: $size}
    expect: error

  - {name: shared-among-threads, from: instance_normalization.cases.yaml}

  - name: result-overflows
    description: A divisor under 1 takes a result past float16, where it is infinite and not clamped.
    dtypes: [float16]
    inputs: [{values: [[[[200]], [[1]], [[-200]]]]}]
    attrs: {size: 3, alpha: 1e-9, beta: 1, bias: 0.001}

  - name: pairs-of-features
    description: The usual size and powers have fast paths, which must heed the other attrs, at round sizes too.
    matrix:
      of:
        - {x: [2, 16, 4, 4], size: 5, alpha: 2, beta: 0.75, bias: 2}
        - {x: [1, 32, 8, 8], size: 5, alpha: 0.5, beta: 0.5, bias: 1}
        - {x: [2, 8, 16, 16], size: 5, alpha: 2, beta: 1, bias: 3}
        - {x: [1, 96, 2, 3], size: 5, alpha: 1, beta: 0.6, bias: 1}
        - {x: [2, 64, 1, 1], size: 3, alpha: 2, beta: 0.75, bias: 3}
        - {x: [1, 4, 32, 32], size: 3, alpha: 1, beta: 0.5, bias: 2}
        - {x: [2, 24, 3, 5], size: 9, alpha: 3, beta: 0.75, bias: 1}
        - {x: [1, 259, 2, 2], size: 7, alpha: 2, beta: 1, bias: 2}
        - {x: [2, 16, 2, 8], size: 11, alpha: 2, beta: 0.75, bias: 2}
        - {x: [2, 40, 1, 3], size: 17, alpha: 4, beta: 2, bias: 1}
    inputs: [{shape: $of.x, fill: normal}]
    attrs: {size: $of.size, alpha: $of.alpha, beta: $of.beta, bias: $of.bias}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[1, 19, 8, 33]]
    dtypes: [float16, bfloat16, float64]
    attrs: {size: 5, alpha: 2}

  - name: past-the-grid
    description: More images, or more places in one, than a grid has blocks.
    shapes: [[65543, 2, 1, 1], [1, 4, 257, 257]]
    attrs: {size: 3, alpha: 2}

  - name: zeroth-power-of-infinity
    description: The divisor is 1, but exp(beta log base) and sliding sums make NaN of it, so only the second place binds.
    inputs: [{values: [[[[inf, 2]], [[1, 3]], [[2, 4]], [[3, 5]]]]}]
    attrs: {size: 3, alpha: 2, beta: 0}

  - name: more-sizes
    description: Each window over more channels, in every dtype.
    tier: full
    shapes: [[2, 3, 5, 7], [1, 96, 5, 7]]
    dtypes: [float16, bfloat16, float32, float64]
    matrix: {size: [1, 3, 5, 9]}
    attrs: {size: $size, alpha: 2}

  - name: extremes
    description: Neighbours of very different sizes, which a sliding sum cannot keep apart.
    tier: full
    shapes: [[1, 5, 3, 7]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [extremes]

  - name: layouts
    description: The same values, placed otherwise in memory.
    tier: full
    shapes: [[2, 5, 3, 4]]
    layouts: [transposed, strided, reversed, unaligned]
    attrs: {size: 3, alpha: 2}
