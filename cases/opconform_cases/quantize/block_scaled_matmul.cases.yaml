op: BlockScaledMatMul
cases:
  - name: worked
    description: Each block of two has its own scale, and the last block is partial.
    attrs: {block_size: 2}
    dtypes: [float4_e2m1fn]
    inputs:
      - {values: [[1, -2, 0.5]]}
      - {values: [[2, 4]], dtype: float8_e8m0fnu}
      - {values: [[3, 1, 6], [0, 1.5, -1]]}
      - {values: [[1, 0.5], [8, 1]]}
      - {values: 0.25}
    expect: [{values: [[2, -12.5]]}]

  - name: microscaling
    description: MXFP4, MXFP6 and MXFP8 have a power of two for each 32 codes. K may end in a partial block.
    dtypes: [float4_e2m1fn, float6_e2m3fn, float6_e3m2fn, float8_e4m3fn, float8_e5m2]
    matrix: {k: [32, 160, 77]}
    inputs: &mx
      - {shape: [3, $k], fill: {quantized: 32}}
      - {dtype: float8_e8m0fnu}
      - {shape: [5, $k], fill: {quantized: 32}}
      - {}

  - name: nvfp4
    description: NVFP4 has a float8 scale for each 16 codes, and a float32 one for the whole product.
    dtypes: [float4_e2m1fn]
    matrix: {k: [16, 208], y: [float32, float16, bfloat16]}
    attrs: {block_size: 16, output_dtype: $y}
    inputs:
      - {shape: [3, $k], fill: {quantized: 16}}
      - {dtype: float8_e4m3fn}
      - {shape: [17, $k], fill: {quantized: 16}}
      - {}
      - {}

  - name: float8-in-tiles
    description: The weights have a float32 scale for each tile of 128 x 128, and the activations one for each 128 of a row.
    dtypes: [float8_e4m3fn, float8_e4m3fnuz]
    matrix: {size: [{n: 256, k: 256}, {n: 131, k: 304}]}
    attrs: {block_size: 128, b_block_rows: 128}
    inputs:
      - {shape: [3, $size.k], fill: {quantized: 128}}
      - {dtype: float32}
      - {shape: [$size.n, $size.k], fill: {quantized: 128}}
      - {}

  - name: float8-by-rows-or-whole
    description: One block may be a whole row, or the whole tensor.
    dtypes: [float8_e4m3fn, float8_e5m2, float8_e5m2fnuz]
    matrix: {rows: [1, 64], y: [float32, bfloat16]}
    attrs: {block_size: 80, a_block_rows: $rows, b_block_rows: $rows, output_dtype: $y}
    inputs:
      - {shape: [7, 80], fill: {quantized: 80}}
      - {dtype: float32}
      - {shape: [48, 80], fill: {quantized: 80}}
      - {}

  - name: integers
    description: Groups of int4 or int8, with a half-precision scale each, and an odd number of codes.
    dtypes: [int4, int8]
    matrix: {scale: [float16, bfloat16]}
    attrs: {block_size: 16}
    inputs:
      - {shape: [3, 45], fill: {quantized: 16}}
      - {dtype: $scale}
      - {shape: [5, 45], fill: {quantized: 16}}
      - {}

  - name: mixed-codes
    description: Activations of 8 bits may meet weights of 4.
    inputs:
      - {shape: [2, 96], dtype: float8_e4m3fn, fill: {quantized: 32}}
      - {dtype: float8_e8m0fnu}
      - {shape: [9, 96], dtype: float4_e2m1fn, fill: {quantized: 32}}
      - {}

  - name: far-scales
    description: Tiny scales on one side make up for huge ones on the other, and neither fits float16.
    dtypes: [float4_e2m1fn]
    inputs:
      - {shape: [3, 64]}
      - {dtype: float8_e8m0fnu, fill: {uniform: [1e-20, 1e-18]}}
      - {shape: [5, 64]}
      - {fill: {uniform: [1e17, 1e19]}}

  - name: blocks-of-zeros
    description: A quantizer gives a block of zeros the scale 0, which must not make NaN.
    dtypes: [float4_e2m1fn]
    attrs: {block_size: 16}
    inputs:
      - {shape: [3, 64], fill: sparse}
      - {dtype: float8_e4m3fn, values: [[0, 1, 0, 2], [0, 0, 0, 0], [0.5, 0, 1, 0]]}
      - {shape: [5, 64]}
      - {}

  - name: one-term-shows
    description: With small integers and scales of 1 the sums are exact, so one lost term shows at a real K.
    dtypes: [float4_e2m1fn, float8_e4m3fn]
    inputs:
      - {shape: [2, 14336], fill: exact}
      - {dtype: float8_e8m0fnu, fill: {constant: 1}}
      - {shape: [3, 14336], fill: exact}
      - {fill: {constant: 1}}

  - name: no-rows
    description: An expert may get no tokens.
    dtypes: [float4_e2m1fn]
    inputs: [{shape: [0, 32]}, {dtype: float8_e8m0fnu}, {shape: [5, 32]}, {}]

  - name: tails
    description: Rows and columns that are left over from whole tiles, more than 4,096 results, and an odd K.
    dtypes: [float4_e2m1fn, float8_e4m3fn]
    attrs: {block_size: 16}
    inputs: [{shape: [67, 45]}, {dtype: float8_e4m3fn}, {shape: [71, 45]}, {}]

  - name: unusual-block
    description: Blocks of 24 need as many scales here as blocks of 32 would.
    dtypes: [float4_e2m1fn]
    attrs: {block_size: 24}
    inputs: [{shape: [3, 48]}, {dtype: float32}, {shape: [5, 48]}, {}]

  - name: special-values
    description: NaN and infinities among the codes reach the results of their rows.
    dtypes: [float8_e5m2]
    inputs: [{shape: [13, 64], fill: special}, {dtype: float32}, {shape: [5, 64], fill: exact}, {}]
