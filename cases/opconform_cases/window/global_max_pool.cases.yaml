op: GlobalMaxPool
cases:
  - name: worked
    description: Each channel becomes one element, and the rank stays.
    inputs: [{values: [[[[1, 2], [3, 6]], [[-8, -1], [-2, -5]]]]}]
    expect: [{values: [[[[6]], [[-1]]]]}]

  - {name: ranks, from: global_average_pool.cases.yaml}
  - {name: four-spatial-axes, from: global_average_pool.cases.yaml}
  - {name: tails, from: global_average_pool.cases.yaml}
  - {name: channel-tails, from: global_average_pool.cases.yaml}
  - {name: long, from: global_average_pool.cases.yaml}
  - {name: dtypes, from: global_average_pool.cases.yaml}
  - {name: special-values, from: global_average_pool.cases.yaml}

  - name: negative
    description: The maximum must not start at zero.
    dtypes: [float16, float32]
    inputs: [{shape: [2, 3, 4, 5], fill: {uniform: [-9, -1]}}]

  - name: far-below-zero
    description: It must start lower than any element, -inf too.
    shapes: [[1, 2, 5], [1, 16, 3, 3]]
    matrix: {value: [-1e30, -inf]}
    inputs: [{fill: {constant: $value}}]

  - {name: subnormals, from: global_average_pool.cases.yaml}
  - {name: one-spatial-axis, from: global_average_pool.cases.yaml}
  - {name: constant-input, from: global_average_pool.cases.yaml}
  - {name: memory-layouts, from: global_average_pool.cases.yaml}
  - {name: empty-batch, from: global_average_pool.cases.yaml}
  - {name: empty-image, from: global_average_pool.cases.yaml}
  - {name: no-spatial-axis, from: global_average_pool.cases.yaml}
  - {name: shared-among-threads, from: ../normalization/instance_normalization.cases.yaml}
  - {name: many-planes, from: global_average_pool.cases.yaml}

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[2, 512, 2, 2], [1, 96, 4, 4], [4, 4, 4, 8], [2, 24, 14, 14], [1, 16, 16, 16], [2, 3, 32, 32],
             [1, 4, 64, 64], [2, 3, 12, 1]]
    fills: [{uniform: [-100, -1]}]

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[2, 19, 15, 20]]
    dtypes: [float16, bfloat16, float64]
    fills: [{uniform: [-100, -1]}]

  - name: past-the-grid
    description: More planes than a grid has blocks, and a plane whose count does not fit 16 bits.
    shapes: [[3, 21851, 1, 5], [1, 3, 257, 257]]
    fills: [spike]

  - {name: images, from: global_average_pool.cases.yaml}
