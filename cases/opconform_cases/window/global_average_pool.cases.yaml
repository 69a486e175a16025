op: GlobalAveragePool
cases:
  - name: worked
    description: Each channel becomes one element, and the rank stays.
    inputs: [{values: [[[[1, 2], [3, 6]], [[-8, -1], [-2, -5]]]]}]
    expect: [{values: [[[[3]], [[-4]]]]}]

  - name: ranks
    description: One to four spatial axes, some of size 1, in each version.
    shapes: [[2, 3, 5], [2, 3, 1, 1], [2, 3, 4, 5], [1, 2, 1, 7], [2, 2, 3, 4, 5]]
    opsets: [11, 22]

  - name: four-spatial-axes
    description: The op has no limit on its rank.
    shapes: [[1, 2, 2, 3, 2, 3]]

  - name: tails
    description: Planes either side of each vector width, with one dominant element.
    matrix: {n: [2, 3, 7, 8, 9, 17, 31, 33, 65, 129, 257]}
    inputs: [{shape: [2, 3, 1, $n], fill: spike}]

  - name: channel-tails
    description: Channels either side of each block size, for kernels that vectorize over them.
    matrix: {c: [1, 8, 17, 32, 67]}
    inputs: [{shape: [2, $c, 7, 7]}]

  - name: long
    description: Planes, and numbers of planes, beyond a kernel's tile or buffer.
    shapes: [[1, 3, 1, 1031], [1, 3, 1, 4111], [1, 2, 65, 67], [3, 347, 2, 2]]
    fills: [spike]

  - name: dtypes
    description: Every dtype, on ordinary values and at the edge of its range.
    shapes: [[2, 5, 3, 7]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, extremes]

  - name: special-values
    description: NaN and infinities first, in the middle and last in a plane.
    shapes: [[1, 13, 1, 19], [2, 16, 1, 3]]
    dtypes: [float16, float32]
    fills: [special]

  - name: precision
    description: Integers of 12 bits show arithmetic that is narrower than float32.
    shapes: [[2, 5, 2, 4]]
    fills: [odd]

  - name: large-sums
    description: Terms of one sign, whose sum a half type cannot hold though it holds the mean.
    dtypes: [float16, bfloat16, float32]
    inputs: [{shape: [1, 4, 18, 19], fill: {uniform: [200, 400]}}]

  - name: subnormals
    description: Results that float16 holds only as subnormals.
    dtypes: [float16]
    inputs: [{shape: [2, 3, 2, 3], fill: {normal: [0, 2e-5]}}]

  - name: one-spatial-axis
    description: Many channels of short rows, with a tail and without.
    shapes: [[2, 19, 3], [2, 16, 64]]

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    inputs: [{shape: [1, 2, 3, 4], constant: true}]

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[2, 3, 4, 5]]
    layouts: [transposed, strided]

  - name: empty-batch
    description: No images give no images, of the right shape.
    shapes: [[0, 2, 3, 4]]

  - name: empty-image
    description: No channels, or planes with nothing to pool.
    shapes: [[2, 0, 3, 4], [1, 2, 0, 4], [1, 2, 3, 0]]

  - name: no-spatial-axis
    description: The input needs an axis beyond batch and channels. ONNX demands no error.
    advisory: true
    shapes: [[4], [2, 3]]
    expect: error

  - name: stored-block-sums
    description: The terms add up exactly in float32, so a block's sum that is stored in the half type shows.
    dtypes: [float16]
    inputs: [{shape: [1, 67, 23, 23], fill: {uniform: [0.5, 1.5]}}]

  - {name: shared-among-threads, from: ../normalization/instance_normalization.cases.yaml}

  - name: many-planes
    description: More results than a kernel's buffer or grid holds.
    shapes: [[67, 67, 2]]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[2, 512, 2, 2], [1, 96, 4, 4], [4, 4, 4, 8], [2, 24, 14, 14], [1, 16, 16, 16], [2, 3, 32, 32],
             [1, 4, 64, 64], [2, 3, 12, 1]]
    fills: [exact]

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[2, 19, 15, 20]]
    dtypes: [float16, bfloat16, float64]
    fills: [exact]

  - name: past-the-grid
    description: More planes than a grid has blocks, and a plane whose count does not fit 16 bits.
    shapes: [[3, 21851, 1, 5], [1, 3, 257, 257]]
    fills: [exact]

  - name: images
    description: The last pool of image classifiers, and large planes.
    tier: full
    shapes: [[2, 512, 7, 7], [1, 16, 56, 56], [1, 3, 131, 127], [1, 8, 9, 11, 13]]
    dtypes: [float16, float32]
    fills: [normal, spike]

  - name: count-past-half
    description: The number of elements in a plane fits neither float16 nor 16 bits.
    dtypes: [float16]
    inputs: [{shape: [1, 2, 257, 257], fill: {uniform: [1, 2]}}]
