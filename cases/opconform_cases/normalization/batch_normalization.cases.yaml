op: BatchNormalization
cases:
  - name: worked
    description: Each channel takes its given mean and variance, then its scale and bias.
    inputs:
      - values: [[[1, 3], [8, 0]]]
      - values: [2, 3]
      - values: [10, 20]
      - values: [1, 2]
      - values: [4, 16]
    attrs: {epsilon: 0}
    expect: [{values: [[[10, 12], [24.5, 18.5]]]}]

  - name: worked-training
    description: The batch has mean 2 and variance 4, which move the running ones a quarter of the way.
    inputs: [{values: [[0], [4]]}, {values: [3]}, {values: [10]}, {values: [6]}, {values: [8]}]
    attrs: {epsilon: 0, momentum: 0.75, training_mode: true}
    expect: [{values: [[7], [13]]}, {values: [5]}, {values: [7]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [2, 3, $n]}, {}, {}, {}, {}]

  - name: channel-tails
    description: Kernels also vectorize across the channels, or lay them out in blocks.
    matrix: {n: [1, 7, 16, 17, 67]}
    inputs: [{shape: [2, $n, 2, 3]}, {}, {}, {}, {}]

  - name: ranks
    description: From a vector, which is one channel, to three spatial axes; and past a block.
    shapes: [[5], [3, 19], [2, 3, 19, 19], [2, 3, 2, 3, 4], [1, 2, 4099]]

  - name: dtypes
    description: Every dtype, with ordinary values and with those at the edge of what fits.
    shapes: [[2, 5, 19]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, extremes]

  - name: small-variance
    description: Variances so small that epsilon counts, and so does where it is added.
    dtypes: [float32, float16]
    matrix: {variance: [{uniform: [1e-6, 2e-5]}, {constant: 0}]}
    inputs: [{shape: [2, 4, 5]}, {}, {}, {}, {fill: $variance}]

  - name: epsilon
    description: An epsilon that is large, tiny, zero, or the default spelled out.
    matrix: {epsilon: [0.5, 1e-12, 0, 1e-5]}
    inputs: [{shape: [2, 4, 5]}, {}, {}, {}, {fill: {uniform: [1e-6, 2e-5]}}]
    attrs: {epsilon: $epsilon}

  - name: large-mean
    description: Folded into the bias in a half type, a large mean loses the result.
    dtypes: [float32, float16]
    inputs: [{shape: [2, 4, 5], fill: {normal: [1000, 2]}}, {}, {}, {fill: {normal: [1000, 2]}}, {}]

  - name: special-values
    description: A NaN or an infinity stays in its own element.
    opset: 18
    dtypes: [float32, float16]
    inputs: [{shape: [1, 13, 19], fill: special}, {}, {}, {}, {}]

  - name: momentum-unused
    description: Outside training, the momentum changes nothing.
    shapes: [[2, 3, 5]]
    attrs: {momentum: 0.5, training_mode: false}

  - name: mixed-types
    description: From opset 15 the weights and the statistics each have a type of their own.
    matrix: {weights: [float16, float32]}
    inputs:
      - {shape: [2, 3, 5], dtype: float16}
      - {dtype: $weights}
      - {dtype: $weights}
      - {dtype: float32}
      - {dtype: float32}

  - name: old-opsets
    description: Inference is the same in every version.
    shapes: [[2, 3, 4, 5]]
    opsets: [11, 14, 18]

  - name: empty
    description: A zero in the batch, or in the image, leaves nothing to compute.
    shapes: [[0, 3, 2], [2, 3, 0]]

  - name: constant-weights
    description: Runtimes pack constant weights ahead of time, and fold a constant input.
    dtypes: [float32, float16]
    matrix: {folded: [false, true]}
    inputs:
      - {shape: [2, 19, 3, 5], constant: $folded}
      - {constant: true}
      - {constant: true}
      - {constant: true}
      - {constant: true}

  - name: training
    description: The statistics are those of the batch, over every axis but the channels.
    shapes: [[7, 3], [2, 3, 8], [3, 19, 2, 3], [1, 2, 37]]
    attrs: {training_mode: true}

  - name: training-dtypes
    description: Every dtype, in the running statistics too.
    shapes: [[2, 3, 8]]
    dtypes: [float16, bfloat16, float32, float64]
    attrs: {training_mode: true}

  - name: training-long
    description: A long batch with outliers, which a total kept in a half type would lose.
    dtypes: [float32, float16]
    matrix: {values: [spike, {uniform: [0, 2]}]}
    inputs: [{shape: [3, 2, 1031], fill: $values}, {}, {}, {}, {}]
    attrs: {training_mode: true}

  - name: training-variance
    description: A large mean defeats a one-pass variance, and a small spread shows epsilon.
    matrix: {values: [{normal: [1000, 1]}, {normal: [0, 3e-3]}]}
    inputs: [{shape: [7, 8], fill: $values}, {}, {}, {}, {}]
    attrs: {training_mode: true}

  - name: training-half-squares
    description: The squares pass the largest float16, so they must be taken in float32.
    dtypes: [float16]
    inputs: [{shape: [4, 3, 5], fill: {normal: [0, 200]}}, {}, {}, {}, {}]
    attrs: {training_mode: true}

  - name: training-special-values
    description: A NaN or an infinity affects its whole channel, and no other.
    inputs: [{shape: [1, 13, 19], fill: special}, {}, {}, {}, {}]
    attrs: {training_mode: true}

  - name: momentum
    description: The momentum is the share of the old statistics that is kept.
    shapes: [[2, 3, 5]]
    opset: 14
    matrix: {momentum: [0, 0.25, 1]}
    attrs: {momentum: $momentum, training_mode: true}

  - name: training-before-14
    description: Five outputs meant training, but ONNX did not define the statistics.
    opset: 11
    shapes: [[2, 3, 5]]
    outputs: 5

  - name: statistics-of-another-length
    description: There must be one mean for each channel.
    advisory: true
    inputs: [{shape: [2, 3, 5]}, {}, {}, {shape: [4]}, {}]
    expect: error

  - {name: shared-among-threads, from: instance_normalization.cases.yaml}

  - name: round-sizes
    description: Planes and counts of channels that fill whole vectors and blocks, and dimensions of 1.
    shapes: [[32, 64], [3, 1031], [4, 256, 1, 1], [4, 4, 4, 4], [2, 16, 8, 8], [2, 3, 32, 32], [3, 1, 96]]
    matrix: {training: [false, true]}
    inputs: [{fill: {normal: [1, 1]}}, {}, {}, {}, {}]
    attrs: {training_mode: $training, epsilon: 0.01}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[2, 3, 264], [3, 40]]
    dtypes: [float16, bfloat16, float64]
    inputs: [{fill: {normal: [1, 1]}}, {}, {}, {}, {}]

  - name: past-the-grid
    description: More planes than a grid has blocks, and more elements than a capped grid has threads.
    shapes: [[21851, 3, 5]]
    inputs: [{fill: {normal: [1, 1]}}, {}, {}, {}, {}]

  - name: many-images-in-training
    description: The statistics gather more images than a block has threads.
    shapes: [[1031, 3, 2]]
    inputs: [{fill: {normal: [1, 1]}}, {}, {}, {}, {}]
    attrs: {training_mode: true, momentum: 0.5}

  - name: more-tails
    description: The lengths that the quick tier leaves out, in both modes.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053], training: [false, true]}
    dtypes: [float32, float16, bfloat16]
    inputs: [{shape: [2, 3, $n]}, {}, {}, {}, {}]
    attrs: {training_mode: $training}

  - {name: layouts, from: instance_normalization.cases.yaml}

  - name: zero-scale
    description: A pruned or zero-initialised channel gives its bias, so no folding may divide by the scale.
    matrix: {known: [false, true]}
    inputs: [{shape: [2, 4, 5]}, {values: [0, 1, -2, 0], constant: $known}, {}, {}, {}]

  - name: subnormal-results
    description: Results that are subnormal in float16 are kept.
    dtypes: [float16]
    inputs: [{shape: [2, 3, 19], fill: {normal: [0, 2e-4]}}, {values: [0.1, 0.1, 0.1]},
             {values: [0, 0, 0]}, {values: [0, 0, 0]}, {values: [1, 1, 1]}]

  - name: spatial
    description: In opsets 7 and 8, each element of a sample may have statistics of its own.
    opset: 7
    shapes: [[2, 3, 4, 5], [3, 19]]
    matrix: {spatial: [true, false]}
    attrs: {spatial: $spatial, epsilon: 0.01}
