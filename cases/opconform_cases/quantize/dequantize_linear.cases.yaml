op: DequantizeLinear
dtypes: [int8, uint8]
inputs: [{}, {}, {}]
cases:
  - name: worked
    description: Subtract the zero point, then scale.
    inputs: [{values: [0, 3, 128, 255], dtype: uint8}, {values: 0.5}, {values: 128, dtype: uint8}]
    expect: [{values: [-64, -62.5, 0, 63.5]}]

  - name: dtypes
    description: Every quantized dtype with every dtype of scale, which is the result's.
    shapes: [[3, 37]]
    dtypes: &levels [int8, uint8, int16, uint16, float8_e4m3fn, float8_e5m2]
    matrix: {y: [float32, float16, bfloat16]}
    inputs: [{}, {dtype: $y}, {}]

  - name: no-zero-point
    description: It is then 0. An int32 input, such as a bias, has none.
    shapes: [[3, 37]]
    dtypes: [int8, uint8, int32]
    fills: [uniform, extremes]
    inputs: [{}, {}]

  - name: output-dtype
    description: It overrides the scale's.
    shapes: [[3, 37]]
    dtypes: [int8]
    matrix:
      types:
        - {scale: float32, y: float16}
        - {scale: float32, y: bfloat16}
        - {scale: float16, y: float32}
        - {scale: float32, y: float32}
    attrs: {output_dtype: $types.y}
    inputs: [{}, {dtype: $types.scale}, {}]

  - name: tails
    description: Lengths about the vector widths and past the usual block sizes.
    shapes: [[], [1], [7], [16], [33], [255], [1031], [3, 4099], [2, 23, 23]]

  - name: zero-point-at-an-end
    description: The difference needs one bit more than the type has.
    matrix:
      zero:
        - {x: uint8, at: 255}
        - {x: int8, at: -128}
        - {x: int8, at: 127}
        - {x: int16, at: -32768}
        - {x: uint16, at: 65535}
    inputs: [{shape: [131], dtype: $zero.x, fill: extremes}, {}, {values: $zero.at, dtype: $zero.x}]

  - name: difference-first
    description: The difference is small, though bfloat16 cannot hold either of its terms.
    dtypes: [uint16]
    inputs: [{values: [32770]}, {values: 1, dtype: bfloat16}, {values: 32768}]
    expect: [{values: [2]}]

  - name: every-value
    description: Every value of 8 bits, with float8's subnormals, infinities and NaN.
    dtypes: [int8, uint8, float8_e4m3fn, float8_e5m2]
    inputs: [{fill: exhaustive}, {}, {}]

  - name: far-scales
    description: A scale far from 1 is not clamped, nor held in a narrower type.
    shapes: [[37]]
    dtypes: [int8]
    matrix: {scale: [1e-30, 1e30]}
    inputs: [{}, {values: $scale}, {}]

  - name: constant
    description: A runtime may rewrite the op when its parameters are known, or fold a weight.
    matrix: {scales: [[], [3]], weight: [false, true]}
    inputs:
      - {shape: [2, 3, 19], constant: $weight}
      - {shape: $scales, constant: true}
      - {constant: true}

  - name: per-axis
    description: Equal sizes, so that the wrong axis still fits.
    axes: [0, 1, 2, -1, -3]
    inputs: [{shape: [5, 5, 5]}, {shape: [5]}, {}]

  - name: default-axis
    description: It is 1, with runs of any length on each side.
    shapes: [[3, 3], [2, 3, 1031], [1, 3, 4, 5]]
    dtypes: [int8]
    opsets: [13, 24]
    inputs: [{}, {shape: [3]}, {}]

  - name: bias
    description: A vector of int32 with a scale for each element, as a quantized bias has.
    attrs: {axis: 0}
    inputs: [{shape: [19], dtype: int32}, {}]

  - {name: one-element-scale, from: quantize_linear.cases.yaml}

  - name: blocks
    description: Blocks along each axis, of which the last may be short.
    shapes: [[7, 8, 37]]
    dtypes: [int8]
    axes: [0, 1, -1]
    matrix: {size: [1, 4, 32]}
    attrs: {block_size: $size}

  - name: blocks-in-other-dtypes
    description: Each dtype has its own loop over blocks.
    shapes: [[4, 64]]
    dtypes: [uint8, int16, float8_e4m3fn]
    axes: [0, 1]
    attrs: {block_size: 2}

  - name: empty
    description: A zero in each dimension.
    shapes: [[0, 3], [2, 0]]
    dtypes: [uint8]
    axes: [0, 1]

  - name: layouts
    description: The input need not be contiguous.
    shapes: [[5, 19]]
    dtypes: [uint8]
    layouts: [transposed, strided]

  - name: old-opsets
    description: The earlier versions mean the same.
    shapes: [[3, 37]]
    dtypes: [uint8]
    opsets: [11, 13, 19, 21, 23]

  - name: too-few-scales
    description: Axis 1 has three channels.
    advisory: true
    dtypes: [uint8]
    inputs: [{shape: [2, 3]}, {shape: [2]}, {}]
    expect: error

  - {name: many-channels, from: quantize_linear.cases.yaml}

  - name: shared-among-threads
    description: A thread's share starts in the middle of a channel, or of a block.
    shapes: [[3, 7, 3163]]
    dtypes: [uint8]
    matrix: {by: [{axis: 1, block: 0}, {axis: 2, block: 32}]}
    attrs: {axis: $by.axis, block_size: $by.block}

  - name: round-channels
    description: One scale, or scales along the first, a middle and the last axis, with runs that fill whole vectors.
    dtypes: [int8]
    matrix:
      size: [{x: [64], axis: 0, scales: []}, {x: [4096], axis: 0, scales: []},
             {x: [8, 64], axis: 0, scales: [8]}, {x: [256, 3], axis: 0, scales: [256]},
             {x: [2, 16, 8, 8], axis: 1, scales: [16]}, {x: [3, 64, 1, 1], axis: 1, scales: [64]},
             {x: [3, 768], axis: 1, scales: [768]}, {x: [2, 3, 4, 32], axis: -1, scales: [32]},
             {x: [67, 3], axis: -1, scales: [3]}]
    inputs: [{shape: $size.x}, {shape: $size.scales}, {}]
    attrs: {axis: $size.axis}

  - name: round-blocks
    description: Blocks of the usual sizes, that fill the axis or are longer than it.
    dtypes: [uint8]
    matrix:
      size: [{x: [4, 64], axis: 1, block: 16}, {x: [128, 8], axis: 0, block: 64},
             {x: [2, 1024], axis: -1, block: 128}, {x: [2, 96, 5], axis: 1, block: 32},
             {x: [3, 20], axis: 1, block: 32}, {x: [4, 30], axis: 1, block: 3}]
    inputs: [{shape: $size.x}, {}, {}]
    attrs: {axis: $size.axis, block_size: $size.block}

  - name: no-zero-point-by-granularity
    description: Channels and blocks may lack a zero point too.
    shapes: [[4, 37]]
    matrix: {block: [0, 2]}
    inputs: [{}, {}]
    attrs: {axis: 0, block_size: $block}

  - name: channels-of-dtypes
    description: Each pair of dtypes has its own loop over channels, with zero points of its own type.
    dtypes: [uint8, int16, uint16, float8_e4m3fn]
    matrix: {y: [float32, float16]}
    inputs: [{shape: [2, 5, 264]}, {shape: [5], dtype: $y}, {}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, and more channels than a grid has blocks.
    dtypes: [uint8]
    matrix: {scales: [[], [65543]]}
    inputs: [{shape: [65543, 5]}, {shape: $scales}, {}]
    attrs: {axis: 0}

  - name: subnormal-inputs
    description: A device may read a subnormal number as zero, and as nothing else.
    dtypes: [int8]
    inputs:
      - {shape: [19, 2]}
      - {values: [1e-39, 0.5]}

  - name: every-granularity
    description: Every quantized dtype with each kind of scale.
    tier: full
    shapes: [[3, 5, 67]]
    dtypes: *levels
    matrix:
      y: [float32, float16]
      by: [{axis: 1, block: 0}, {axis: -2, block: 0}, {axis: 2, block: 16}]
    attrs: {axis: $by.axis, block_size: $by.block}
    inputs: [{fill: extremes}, {dtype: $y}, {}]

  - name: float8-zero-point
    description: A zero point is unusual for float8, but the formula is the same.
    dtypes: [float8_e4m3fn, float8_e5m2]
    inputs: [{values: [-2, 0, 1, 3]}, {values: 0.5}, {values: 1}]
    expect: [{values: [-1.5, -0.5, 0, 1]}]

  - name: every-small-code
    description: Every code of 4 bits, and of the float8 types without a negative zero.
    dtypes: [int4, uint4, float4_e2m1fn, float8_e4m3fnuz, float8_e5m2fnuz]
    matrix: {y: [float32, float16]}
    inputs: [{fill: exhaustive}, {dtype: $y}, {}]

  - name: nibbles-by-channel
    description: A byte may hold the codes, or the zero points, of two channels.
    shapes: [[3, 5, 7]]
    dtypes: [int4, uint4, float4_e2m1fn]
    axes: [0, -2, 2]

  - name: nibbles-in-blocks
    description: Blocks along either axis. With an odd size, a byte holds codes of two blocks.
    shapes: [[48, 96]]
    dtypes: [int4, uint4, float4_e2m1fn]
    axes: [0, 1]
    matrix: {block: [16, 3]}
    attrs: {block_size: $block}

  - name: partial-blocks-of-nibbles
    description: The last block is short, and of an odd length.
    shapes: [[37, 35]]
    dtypes: [int4, uint4, float4_e2m1fn]
    axes: [0, 1]
    attrs: {block_size: 16}

  - name: constant-nibbles
    description: Weights are constants, which an optimizer may fold.
    dtypes: [int4, uint4]
    attrs: {block_size: 32}
    inputs: [{shape: [5, 96], fill: {quantized: 32}, constant: true}, {constant: true}, {constant: true}]

  - name: power-of-two-scales
    description: The microscaling formats have a float8_e8m0fnu for each 32 codes, which may be tiny or huge.
    dtypes: [float4_e2m1fn, float8_e4m3fn]
    matrix: {y: [float32, bfloat16]}
    attrs: {block_size: 32, output_dtype: $y}
    inputs:
      - {shape: [2, 96], fill: {quantized: 32}}
      - {dtype: float8_e8m0fnu, values: [[1, 0.125, 64], [1e-30, 1e30, 2]]}

  - name: two-bits
    description: From opset 25 a byte may hold the codes of four channels.
    opset: 25
    shapes: [[3, 5, 7]]
    axes: [0, 2]
    dtypes: [int2, uint2]

  - name: two-bits-in-blocks
    description: Blocks of 2-bit codes, of which the last is short.
    opset: 25
    shapes: [[5, 37]]
    attrs: {block_size: 16}
    dtypes: [int2, uint2]

  - name: float6-in-blocks
    description: From opset 28, the microscaling formats of 6 bits.
    opset: 28
    shapes: [[3, 101]]
    attrs: {block_size: 32}
    dtypes: [float6_e2m3fn, float6_e3m2fn]
