# Cases that RNN, GRU and LSTM share. The inputs are X, W, R, B, sequence_lens and initial_h.
cases:
  - name: directions
    description: Every direction, with and without lengths. A reversed sequence starts at its own end.
    matrix: {direction: [forward, reverse, bidirectional], lengths: [null, {values: [5, 1, 3]}]}
    inputs: [{shape: [5, 3, 4]}, {}, {}, {}, $lengths, {}]
    attrs: {hidden_size: 6, direction: $direction}

  - name: batch-first
    description: With `layout`, the batch comes first in X, Y and the states.
    inputs: [{shape: [3, 5, 4]}, {}, {}, {}, {values: [5, 2, 4]}, {}]
    attrs: {hidden_size: 6, direction: bidirectional, layout: 1}

  - name: only-y
    description: No optional input, and one output.
    inputs: [{shape: [4, 2, 3]}, {}, {}]
    attrs: {hidden_size: 5}
    outputs: 1

  - name: constant-weights
    description: Runtimes repack weights that are constants. The sizes are just past a vector's width.
    matrix: {direction: [forward, bidirectional]}
    inputs: [{shape: [3, 9, 17]}, {constant: true}, {constant: true}, {constant: true}, null, {}]
    attrs: {hidden_size: 33, direction: $direction}

  - name: one-step
    description: A streaming model runs one step of one sequence.
    inputs: [{shape: [1, 1, 8]}, {constant: true}, {constant: true}, {constant: true}, null, {}]
    attrs: {hidden_size: 16}

  - name: clip
    description: The whole input of an activation is clipped, with its bias.
    matrix: {constant: [false, true]}
    inputs: [{shape: [4, 2, 3]}, {constant: $constant}, {constant: $constant}, {constant: $constant}, null, {}]
    attrs: {hidden_size: 5, clip: 0.6}

  - name: saturated
    description: Large inputs must not overflow an exponential.
    inputs: [{shape: [3, 2, 4], fill: {uniform: [-500, 500]}}, {}, {}, {}]
    attrs: {hidden_size: 8}

  - name: padding-is-not-read
    description: What lies past a sequence's end must not reach a result, even if it is NaN.
    inputs: [{values: [[[0.5], [1]], [[nan], [-1]], [[inf], [0.25]]]}, {}, {}, {}, {values: [1, 3]}]
    attrs: {hidden_size: 3, direction: bidirectional}

  - name: short-batch
    description: No sequence fills X, and one has no steps at all.
    matrix: {lengths: [[2, 3], [0, 3]]}
    inputs: [{shape: [5, 2, 3]}, {}, {}, {}, {values: $lengths}, {}]
    attrs: {hidden_size: 4}

  - name: tails
    description: More than 4,096 elements, in rows and blocks that leave tails.
    inputs: [{shape: [3, 21, 67]}, {}, {}, {}]
    attrs: {hidden_size: 67}

  - name: square-batch-first
    description: With as many steps as sequences, no shape shows a kernel that ignores `layout`.
    inputs: [{shape: [3, 3, 4]}, {}, {}]
    attrs: {hidden_size: 3, layout: 1}

  - name: no-sequences
    description: An empty batch.
    inputs: [{shape: [3, 0, 4]}, {}, {}]
    attrs: {hidden_size: 3}

  - name: subnormal
    description: States that are subnormal in float16.
    inputs: [{shape: [2, 2, 4], dtype: float16, fill: {uniform: [-1e-4, 1e-4]}}, {}, {}]
    attrs: {hidden_size: 8}

  - name: equal-units
    description: Units that are all alike make the same rounding errors, which then add up.
    inputs: [{shape: [12, 1, 64], fill: {constant: 0.1}}, {fill: {constant: 0.003}}, {fill: {constant: 0.0131}}, {fill: {constant: 0.03}}]
    attrs: {hidden_size: 64}

  - name: dtypes
    description: The other types.
    dtypes: [float16, bfloat16, float64]
    inputs: [{shape: [6, 2, 8]}, {}, {}, {}, null, {}]
    attrs: {hidden_size: 8}

  - name: versions
    description: The earlier versions.
    opsets: [7, 14]
    inputs: [{shape: [3, 2, 4]}, {}, {}, {}]
    attrs: {hidden_size: 1}

  - name: speech
    description: The size of a speech model's layer.
    tier: full
    matrix: {direction: [forward, bidirectional]}
    inputs: [{shape: [200, 2, 128]}, {constant: true}, {constant: true}, {constant: true}]
    attrs: {hidden_size: 256, direction: $direction}

  - name: wide-batch
    description: Runtimes split a large batch between threads.
    tier: full
    inputs: [{shape: [12, 67, 16]}, {}, {}, {}, {}, {}]
    attrs: {hidden_size: 40, direction: bidirectional}
