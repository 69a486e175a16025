# The inputs are X, the router's logits, and the weights and the bias of each of two or three layers.
op: MoE
cases:
  - name: worked
    description: The last two experts are chosen, with equal weights. They give 2 x 3 and, after Relu, 0.
    inputs: [{values: [[1]]}, {values: [[-5, 2, 2]]}, {values: [[[9]], [[2]], [[-1]]]}, null, {values: [[[9]], [[3]], [[7]]]}]
    attrs: {k: 2, normalize_routing_weights: true, use_sparse_mixer: 0}
    expect: [{values: [[3]]}]

  - name: activations
    description: Each plain activation, with a bias for each layer of each expert.
    matrix: {activation: [relu, gelu, silu, identity]}
    inputs: [{shape: [2, 3, 9]}, {shape: [6, 4]}, {shape: [4, 17, 9], constant: true}, {constant: true}, {constant: true}, {constant: true}]
    attrs: {k: 2, activation_type: $activation}

  - name: routing
    description: The weights are a softmax over all experts, or over the chosen ones if they are normalized.
    matrix: {k: [1, 3, 5], normalize: [false, true]}
    inputs: [{shape: [7, 8]}, {shape: [7, 5]}, {shape: [5, 8, 8]}, null, {}]
    attrs: {k: $k, normalize_routing_weights: $normalize}

  - name: swiglu
    description: The gates alternate with what they multiply, or fill the first half. The limit clamps gates from above only.
    matrix: {fusion: [1, 2], limit: [null, 0.75]}
    inputs: [{shape: [5, 9]}, {shape: [5, 3]}, {shape: [3, 14, 9]}, {}, {}, {}]
    attrs: {k: 2, activation_type: swiglu, swiglu_fusion: $fusion, swiglu_limit: $limit, activation_alpha: 1.702, activation_beta: 1}

  - name: third-layer
    description: Unfused, the first layer gives the gates and the third what they multiply.
    inputs: [{shape: [5, 9]}, {shape: [5, 3]}, {shape: [3, 7, 9]}, {}, {}, {}, {}, {}]
    attrs: {activation_type: swiglu}

  - name: halves
    description: The half types.
    inputs: [{shape: [5, 8]}, {shape: [5, 4]}, {shape: [4, 16, 8]}, {}, {}, {}]
    attrs: {k: 2}
    dtypes: [float16, bfloat16]

  - name: tokens
    description: One token leaves most experts idle, and many give each several tiles of rows.
    matrix: {tokens: [1, 300]}
    inputs: [{shape: [$tokens, 5]}, {shape: [$tokens, 8]}, {shape: [8, 3, 5]}, {}, {}, {}]
    attrs: {k: 2}

  - name: high-logits
    description: Logits in the hundreds overflow an exponential from which no maximum is taken.
    inputs: [{shape: [9, 5]}, {shape: [9, 4], fill: {uniform: [200, 204]}}, {shape: [4, 3, 5]}, null, {}]
    attrs: {k: 2}

  - name: special-values
    description: A NaN or an infinity spoils its own token alone.
    inputs: [{shape: [13, 9], fill: special}, {shape: [13, 3]}, {shape: [3, 5, 9]}, null, {}]
    attrs: {activation_type: identity}

  - name: shapes
    description: No tokens, rows that end in a part of a vector, and as many experts as columns.
    matrix: {size: [{tokens: 0, hidden: 4}, {tokens: 67, hidden: 75}, {tokens: 3, hidden: 4}]}
    inputs: [{shape: [$size.tokens, $size.hidden]}, {shape: [$size.tokens, 4]}, {shape: [4, 6, $size.hidden]}, null, {}]

  - name: halves-from-the-bias
    description: Where the last bias outweighs the rest, few roundings are left, and results may be subnormal.
    matrix: {bias: [{uniform: [1, 2]}, {normal: [0, 3e-5]}]}
    inputs: [{shape: [4, 35]}, {shape: [4, 2]}, {shape: [2, 1, 35]}, null, {fill: {constant: 0}}, {fill: $bias}]
    attrs: {normalize_routing_weights: true}
    dtypes: [float16]

  - name: wider
    description: Enough experts and tokens to be shared out among threads.
    tier: full
    inputs: [{shape: [1, 67, 128]}, {shape: [67, 32]}, {shape: [32, 192, 128], fill: {normal: [0, 0.1]}}, {}, {}, {}]
    attrs: {k: 4, activation_type: swiglu, swiglu_fusion: 1, swiglu_limit: 7, normalize_routing_weights: true}
