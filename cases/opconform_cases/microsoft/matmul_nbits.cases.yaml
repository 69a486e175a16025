# The inputs are A, B, the scales, the zero points, g_idx and the bias.
# Only weights that are constants of the model are packed ahead of time, and reach the fast kernels.
op: MatMulNBits
cases:
  - name: worked
    description: The byte 0x9B holds the codes 11 and 9, lowest first, which less the default zero point are 3 and 1.
    inputs:
      - {values: [[10, 1]]}
      - {values: [[[155, 0, 0, 0, 0, 0, 0, 0]]], constant: true}
      - {values: [[0.5]], constant: true}
    attrs: {K: 2, N: 1, block_size: 16, weight_prepacked: 0}
    expect: [{values: [[15.5]]}]

  - name: bits
    description: Each width, with an odd number of blocks, so that each row of packed zero points ends in a part of a byte.
    matrix: {bits: [2, 4, 8], constant: [false, true]}
    inputs:
      - {shape: [2, 3, 96]}
      - {constant: $constant}
      - {constant: $constant}
      - {constant: $constant}
    attrs: {K: 96, N: 19, block_size: 32, bits: $bits}

  - name: default-zero-point
    description: Without zero points the middle code stands for 0. One row and several have kernels of their own.
    matrix: {bits: [2, 4, 8], m: [1, 5]}
    inputs: [{shape: [$m, 128]}, {constant: true}, {constant: true}, null, null, {constant: true}]
    attrs: {K: 128, N: 24, block_size: 64, bits: $bits}

  - name: partial-block
    description: The last block is padded with codes that must not count, at the least and at a large block size.
    matrix: {size: [{k: 37, block: 16, m: 1}, {k: 37, block: 16, m: 9}, {k: 300, block: 256, m: 2}]}
    inputs: [{shape: [$size.m, $size.k]}, {constant: true}, {constant: true}, {constant: true}, null, {}]
    attrs: {K: $size.k, N: 35, block_size: $size.block, bits: 4}

  - name: float-zero-points
    description: Unpacked zero points need not be whole numbers.
    inputs: [{shape: [3, 96]}, {constant: true}, {constant: true}, {shape: [16, 3], dtype: $dtype, constant: true}]
    attrs: {K: 96, N: 16, block_size: 32, bits: 4}
    dtypes: [float16, float32]

  - name: g-idx-with-packed-zero-points
    description: Each column of A names the block whose scale and zero point it takes, as after GPTQ's reordering.
    inputs: [{shape: [3, 64]}, {constant: true}, {constant: true}, {constant: true}, {constant: true}]
    attrs: {K: 64, N: 9, block_size: 16, bits: 4}

  - name: flat-parameters
    description: Earlier exporters wrote the scales and the zero points as vectors.
    inputs: [{shape: [48]}, {constant: true}, {shape: [15], constant: true}, {shape: [10], constant: true}]
    attrs: {K: 48, N: 5, block_size: 16, bits: 4}

  - name: halves
    description: The half types, with widths that fill whole tiles.
    matrix: {bits: [4, 8]}
    inputs: [{shape: [5, 64]}, {constant: true}, {constant: true}]
    attrs: {K: 64, N: 80, block_size: 64, bits: $bits}
    dtypes: [float16, bfloat16]

  - name: halves-with-tails
    description: The half types, with a row that fills no whole vector.
    inputs: [{shape: [5, 40]}, {constant: true}, {constant: true}]
    attrs: {K: 40, N: 7, block_size: 64, bits: 8}
    dtypes: [float16, bfloat16]

  - name: exact-offsets
    description: With a scale of a power of two, a kernel that takes offsets in place of zero points can run too.
    inputs: [{shape: [5, 96]}, {constant: true}, {fill: {constant: 0.25}, constant: true}, {constant: true}]
    attrs: {K: 96, N: 80, block_size: 32, bits: 4}
    dtypes: [bfloat16, float32]

  - name: lower-accuracy
    description: Level 1 keeps float32, and levels 2 and 3 allow a half type.
    matrix: {level: [1, 2, 3]}
    inputs: [{shape: [3, 32]}, {constant: true}, {constant: true}]
    attrs: {K: 32, N: 16, block_size: 32, bits: 4, accuracy_level: $level}

  - name: int8-activations
    description: Zeros stay exact when A is quantized, so a wrong code, scale or zero point shows in the few other terms.
    matrix: {bits: [2, 4, 8], m: [1, 7]}
    inputs: [{shape: [$m, 150], fill: sparse}, {constant: true}, {constant: true}, {constant: true}, null, {constant: true}]
    attrs: {K: 150, N: 35, block_size: 32, bits: $bits, accuracy_level: 4}

  - name: int8-with-fed-parameters
    description: Scales or zero points that are not known when B is packed must still be applied.
    matrix: {scales: [{}, {constant: true}]}
    inputs: [{shape: [3, 64], fill: sparse}, {constant: true}, $scales, {}]
    attrs: {K: 64, N: 8, block_size: 32, bits: 4, accuracy_level: 4}

  - name: int8-steps
    description: Each block of A has its own step, so an outlier leaves the others their digits, and a block of zeros gives no NaN.
    inputs:
      - shape: [2, 32]
        values: [0, 0, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.9, 0, 0, -3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 127, 50.9, 20.9, 9.9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
      - {constant: true}
      - {values: [&scales [0.001, 1], *scales, *scales, *scales, *scales, *scales, *scales, *scales], constant: true}
    attrs: {K: 32, N: 8, block_size: 16, bits: 4, accuracy_level: 4}

  - name: int8-saturation
    description: The greatest activations times the greatest codes overflow a sum of two products in 16 bits.
    matrix: {bits: [4, 8]}
    inputs: [{shape: [2, 128], fill: {constant: 1}}, {fill: {constant: 255}, constant: true}, {constant: true}]
    attrs: {K: 128, N: 8, block_size: 128, bits: $bits, accuracy_level: 4}

  - name: corners
    description: NaN and the infinities reach their own rows alone, and every magnitude is multiplied.
    inputs: [{shape: [13, 32]}, {fill: uniform, constant: true}, {fill: uniform, constant: true}]
    attrs: {K: 32, N: 5, block_size: 16, bits: 4}
    fills: [special, extremes]

  - name: rows
    description: No rows, and more than a grid has blocks.
    matrix: {m: [0, 65543]}
    inputs: [{shape: [$m, 2]}, {constant: true}, {constant: true}]
    attrs: {K: 2, N: 2, block_size: 16, bits: 4}

  - name: short-scales
    description: Too few scales must be refused, and not read past their end.
    inputs: [{shape: [2, 64]}, {}, {shape: [8, 1]}]
    attrs: {K: 64, N: 8, block_size: 32, bits: 4}
    expect: error

  - name: int8-rounding
    description: The step is 1, and each other activation is just below a level. With equal weights, truncation adds up.
    inputs:
      - {values: [[127, 50.9, 20.9, 9.9, 1.9, 2.9, 3.9, 4.9]]}
      - {fill: {constant: 255}, constant: true}
      - {fill: {constant: 0.5}, constant: true}
    attrs: {K: 8, N: 2, block_size: 16, bits: 4, accuracy_level: 4}

  - name: halves-with-large-bias
    description: Where the bias outweighs the product, only the last rounding is left, and must be to the nearest.
    inputs: [{shape: [3, 16]}, {constant: true}, {constant: true}, null, null, {fill: {uniform: [100, 200]}}]
    attrs: {K: 16, N: 35, block_size: 16, bits: 4}
    dtypes: [float16]

  - name: every-kernel
    description: Each width, block size and accuracy has kernels for one row and for tiles of rows.
    tier: full
    matrix: {bits: [2, 4, 8], block: [16, 32, 64, 128, 256], level: [0, 4], m: [1, 11], zeros: [null, {constant: true}]}
    inputs: [{shape: [$m, $block * 3 - 5], fill: sparse}, {constant: true}, {constant: true}, $zeros, null, {}]
    attrs: {K: $block * 3 - 5, N: 37, block_size: $block, bits: $bits, accuracy_level: $level}

  - name: whole-tiles
    description: Round sizes, with weights that are fed in part, or with activations in float16.
    tier: full
    matrix: {bits: [2, 4, 8], level: [0, 4], constant: [false, true]}
    inputs: [{shape: [16, 256], fill: sparse}, {constant: true}, {constant: $constant}, {constant: $constant}, null, {}]
    attrs: {K: 256, N: 128, block_size: 64, bits: $bits, accuracy_level: $level}
    dtypes: [float16, float32]

  - name: model-sizes
    description: A layer of a small language model, for a token and for a prompt.
    tier: full
    matrix: {m: [1, 33], level: [0, 4]}
    inputs: [{shape: [1, $m, 896], fill: normal}, {constant: true}, {constant: true}]
    attrs: {K: 896, N: 4864, block_size: 32, bits: 4, accuracy_level: $level}

  - name: plain-tiles
    description: Without zero points or a bias, rows and columns that end in a part of a tile, for each dtype's kernel.
    tier: full
    matrix: {size: [{bits: 4, block: 32, n: 112}, {bits: 4, block: 128, n: 48}, {bits: 8, block: 256, n: 11}], m: [1, 7]}
    inputs: [{shape: [$m, 256]}, {constant: true}, {constant: true}]
    attrs: {K: 256, N: $size.n, block_size: $size.block, bits: $size.bits}
    dtypes: [float16, bfloat16, float32]

  - name: g-idx
    description: Reordered columns without zero points, and with unpacked ones.
    tier: full
    matrix: {zeros: [null, {shape: [9, 4], dtype: float32, constant: true}]}
    inputs: [{shape: [3, 64]}, {constant: true}, {constant: true}, $zeros, {constant: true}]
    attrs: {K: 64, N: 9, block_size: 16, bits: 4}
