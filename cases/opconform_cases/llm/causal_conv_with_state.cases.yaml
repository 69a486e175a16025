op: CausalConvWithState
opset: 27
cases:
  - name: worked
    description: The last tap meets the present sample. The new state is the last samples, as they came.
    inputs: [{values: [[[3, 4, 5]]]}, {values: [[[100, 10, 1]]]}, {values: [0.5]}, {values: [[[1, 2]]]}]
    expect: [{values: [[[123.5, 234.5, 345.5]]]}, {values: [[[4, 5]]]}]

  - name: lengths
    description: Fewer samples than the state holds, as many, and more. A missing state is zeros.
    matrix: {length: [1, 2, 3, 67], past: [null, {}]}
    inputs: [{shape: [2, 5, $length]}, {}, null, $past]

  - name: activations
    description: It comes after the bias, and does not touch the state. Swish is another name for SiLU.
    matrix: {activation: [none, silu, swish]}
    inputs: &all [{shape: [2, 9, 19], fill: {normal: [0, 2]}}, {}, {}, {}]
    attrs: {activation: $activation}

  - name: taps
    description: One tap needs no state. Kernels have paths for 2 to 4, and a general one.
    matrix: {taps: [1, 2, 3, 9]}
    inputs: [{shape: [2, 3, 11]}, {shape: [3, 1, $taps]}, {}, {}]

  - name: channels
    description: Kernels that decode put the channels in a vector. Those that read a prompt tile the length.
    shapes: [[2, 131, 1], [1, 16, 64], [1, 19, 263]]
    inputs: [{}, {}, {}, {}]
    attrs: {activation: silu}

  - name: dilation
    description: The state holds every sample that the taps span, and not just those that they meet.
    opset: 29
    matrix: {length: [1, 4, 19], past: [null, {}]}
    inputs: [{shape: [2, 3, $length]}, {shape: [3, 1, 3]}, {}, $past]
    attrs: {dilation: 3}

  - name: half-types
    description: The sum is made in float32.
    dtypes: [float16, bfloat16]
    matrix: {activation: [none, silu]}
    inputs: *all
    attrs: {activation: $activation}

  - name: small-values
    description: Values below the normal range of float16 are not flushed.
    dtypes: [float16]
    inputs: [{shape: [1, 3, 9], fill: {normal: [0, 2e-5]}}, {}]

  - name: special-values
    description: A NaN reaches only the next few samples, of its own channel.
    inputs: [{shape: [1, 13, 11], fill: special}, {}]

  - name: no-samples
    description: The state is passed on as it is.
    opset: 29
    inputs: [{shape: [2, 3, 0]}, {}, {}, {}]

  - name: real-layer
    description: The convolution before a gated delta rule, as it decodes and as it reads a prompt.
    tier: full
    dtypes: [float32, float16]
    shapes: [[4, 8192, 1], [1, 1024, 1031]]
    inputs: [{}, {}, {}, {}]
    attrs: {activation: silu}
