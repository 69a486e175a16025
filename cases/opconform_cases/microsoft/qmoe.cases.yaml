# The inputs are X, the router's logits, the weights, scales and bias of each of three layers, and then their zero points.
op: QMoE
attrs: {k: 2, normalize_routing_weights: true, activation_type: swiglu, swiglu_fusion: 1}
cases:
  - name: worked
    description: The gates are 64, so they pass whole. The bytes 0x89 and 0x98 hold the weights 1, 0 and 0, 1.
    inputs:
      - {values: [[64, 1]]}
      - {values: [[0]]}
      - {values: [[[137], [152], [137], [152]]]}
      - {values: [[1, 1, 1, 2]]}
      - null
      - {values: [[[137], [152]]]}
      - {values: [[0.5, 0.25]]}
    attrs: {activation_type: swiglu, swiglu_fusion: 1, use_sparse_mixer: 0}
    expect: [{values: [[32, 32]]}]

  - name: by-row
    description: Each row of weights has one scale, at each width, and is fed or is packed ahead of time.
    matrix: {bits: [2, 4, 8], constant: [false, true]}
    inputs:
      - {shape: [2, 3, 16]}
      - {shape: [6, 4]}
      - {shape: [4, 48, $bits * 2], constant: $constant}
      - &part {constant: $constant}
      - *part
      - *part
      - *part
      - *part
    attrs: {k: 2, normalize_routing_weights: true, activation_type: swiglu, swiglu_fusion: 1, expert_weight_bits: $bits}

  - name: by-block
    description: Each block has its own scale, with the clamped and shifted activation of gpt-oss.
    matrix: {bits: [2, 4, 8], constant: [false, true]}
    inputs:
      - {shape: [5, 32]}
      - {shape: [5, 3]}
      - {shape: [3, 96, $bits * 4], constant: $constant}
      - *part
      - *part
      - *part
      - *part
      - *part
    attrs:
      {k: 2, activation_type: swiglu, swiglu_fusion: 1, expert_weight_bits: $bits, block_size: 16,
       swiglu_limit: 0.75, activation_alpha: 1.702, activation_beta: 1, normalize_routing_weights: true}

  - name: zero-points
    description: Zero points are packed along the rows, or along each row's odd number of blocks.
    matrix: {block: [null, 16], constant: [false, true]}
    inputs: [{shape: [5, 48]}, {shape: [5, 3]}, {shape: [3, 32, 24], constant: $constant}, *part, null, *part, *part, null, null, null, null, *part, *part]
    attrs: {k: 2, normalize_routing_weights: true, activation_type: swiglu, swiglu_fusion: 1, block_size: $block}

  - name: int8-activations
    description: Level 4 lets each layer quantize its input.
    matrix: {tokens: [1, 7]}
    inputs: [{shape: [$tokens, 32], fill: sparse}, {shape: [$tokens, 3]}, {shape: [3, 64, 16], constant: true}, &fixed {constant: true}, null, *fixed, *fixed]
    attrs: {k: 2, normalize_routing_weights: true, activation_type: swiglu, swiglu_fusion: 1, block_size: 32, accuracy_level: 4}

  - name: unnormalized
    description: By default the weights are a softmax over all experts, so those of the chosen ones add up to less than 1.
    inputs: [{shape: [5, 16]}, {shape: [5, 4]}, {shape: [4, 16, 8]}, {}, null, {}, {}]
    attrs: {k: 2, activation_type: swiglu, swiglu_fusion: 1}

  - name: plain-activation
    description: An activation that has no gate.
    inputs: [{shape: [5, 16]}, {shape: [5, 3]}, {shape: [3, 24, 8]}, {}, {}, {}, {}, {}]
    attrs: {activation_type: relu, normalize_routing_weights: true}

  - name: third-layer
    description: Unfused, the first layer gives the gates and the third what they multiply.
    inputs: [{shape: [5, 16]}, {shape: [5, 3]}, {shape: [3, 8, 8]}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}]
    attrs: {activation_type: swiglu}

  - name: halves
    description: The half types.
    inputs: [{shape: [5, 16]}, {shape: [5, 4]}, {shape: [4, 16, 8], constant: true}, *fixed, *fixed, *fixed, *fixed, *fixed]
    dtypes: [float16, bfloat16]

  - name: special-values
    description: A NaN or an infinity spoils its own token alone.
    inputs: [{shape: [13, 16], fill: special}, {shape: [13, 3]}, {shape: [3, 16, 8]}, {}, null, {}, {}]

  - name: many-tokens
    description: Each expert gets several tiles of rows, and the last is partial.
    inputs: [{shape: [67, 18]}, {shape: [67, 3]}, {shape: [3, 12, 9]}, {}, null, {}, {}]

  - name: wider
    description: Enough experts and tokens to be shared out among threads.
    tier: full
    matrix: {tokens: [1, 67], block: [null, 32, 128]}
    inputs: [{shape: [$tokens, 128]}, {shape: [$tokens, 16]}, {shape: [16, 256, 64], constant: true}, *fixed, *fixed, *fixed, *fixed, *fixed]
    attrs: {k: 4, normalize_routing_weights: true, activation_type: swiglu, swiglu_fusion: 1, block_size: $block}
