op: QuantizeLinear
cases:
  - name: worked
    description: Divide, round ties to even, add the zero point, and saturate.
    inputs: [{values: [0, 1, 3, 5, -3, 1000, -1000]}, {values: 2}, {values: 127, dtype: uint8}]
    expect: [{values: [127, 127, 129, 129, 125, 255, 0]}]

  - name: dtypes
    description: Every input dtype into every quantized one, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: [float32, float16, bfloat16]
    matrix: {y: &levels [int8, uint8, int16, uint16, float8_e4m3fn, float8_e5m2]}
    inputs: &into [{}, {}, {dtype: $y}]

  - name: int32-input
    description: Integers are divided as floats.
    opsets: [13, 24]
    inputs: [{shape: [3, 37], dtype: int32}, {dtype: float32}, {dtype: int8}]

  - name: no-zero-point
    description: It is then 0, in uint8 or in `output_dtype`.
    shapes: [[3, 37]]
    matrix: {y: [null, int8, uint16, float8_e4m3fn]}
    attrs: {output_dtype: $y}

  - name: tails
    description: Lengths about the vector widths and past the usual block sizes.
    shapes: [[], [1], [7], [16], [33], [255], [1031], [3, 4099], [2, 23, 23]]
    matrix: {y: [int8, uint8]}
    inputs: *into

  - name: ties
    description: Halves go to even, before an odd zero point is added.
    shapes: [[3, 37]]
    dtypes: [float32, float16]
    fills: [ties]
    matrix: {y: [int8, uint8, int16, float8_e5m2]}
    inputs: *into

  - name: half-rounds
    description: A float16 quotient is rounded too, not cut off.
    dtypes: [float16]
    inputs: [{values: [0.75, 1.75]}, {values: 1}, {values: 0}]
    expect: [{values: [1, 2]}]

  - name: nearly-ties
    description: Adding a half and rounding down takes the float just under 0.5 to 1.
    inputs: [{values: [0.49999997, -0.49999997, 0.50000006, 1.4999999]}, {values: 1}, {values: 0}]
    expect: [{values: [0, 0, 1, 1]}]

  - name: saturation
    description: Quotients beyond int32 must saturate, not wrap or change sign.
    shapes: [[131]]
    dtypes: [float32, float16]
    fills: [extremes]
    matrix: {y: [int8, uint8, int16, uint16]}
    inputs: *into

  - name: far-out
    description: The same with a constant scale and zero point, and with the infinities.
    opsets: [18, 24]
    inputs:
      - {values: [1e10, -1e10, inf, -inf, 127.5, -127.6]}
      - {values: 1, constant: true}
      - {values: 0, dtype: int8, constant: true}
    expect: [{values: [127, -128, 127, -128, 127, -128]}]

  - name: zero-point-at-an-end
    description: The quotient may be far outside the type while the sum is inside.
    matrix: {zero: [{y: uint8, at: 255}, {y: int8, at: -128}, {y: int8, at: 127}]}
    inputs:
      - {shape: [131], fill: {uniform: [-300, 300]}}
      - {values: 1.1}
      - {values: $zero.at, dtype: $zero.y}

  - name: far-scales
    description: A scale far from 1 is not clamped, nor given an epsilon.
    matrix: {size: [{x: 1e-28, scale: 1e-30}, {x: 1e32, scale: 1e30}]}
    inputs: [{shape: [37], fill: {uniform: [0, $size.x]}}, {values: $size.scale}]

  - name: constant
    description: A runtime may rewrite the op when its scale and zero point are known.
    shapes: [[2, 3, 19]]
    fills: [uniform, ties]
    matrix: {y: [int8, uint8], scales: [[], [3]]}
    inputs: [{}, {shape: $scales, constant: true}, {dtype: $y, constant: true}]

  - name: per-axis
    description: Equal sizes, so that the wrong axis still fits.
    dtypes: [float32, float16]
    axes: [0, 1, 2, -1, -3]
    inputs: [{shape: [5, 5, 5]}, {shape: [5]}, {}]

  - name: default-axis
    description: It is 1, with runs of any length on each side.
    shapes: [[3, 3], [2, 3, 1031], [1, 3, 4, 5]]
    opsets: [13, 24]
    inputs: [{}, {shape: [3]}, {dtype: int8}]

  - name: one-element-scale
    description: A vector of one scale is for the whole tensor.
    inputs: [{shape: [2, 3, 5]}, {shape: [1]}, {}]

  - name: blocks
    description: Blocks along each axis, of which the last may be short.
    shapes: [[7, 8, 37]]
    axes: [0, 1, -1]
    matrix: {size: [1, 4, 32]}
    attrs: {block_size: $size}
    inputs: [{}, {}, {dtype: int8}]

  - name: blocks-in-other-dtypes
    description: Each dtype has its own loop over blocks.
    shapes: [[3, 67]]
    dtypes: [float32, float16]
    matrix: {y: [uint8, int16, float8_e4m3fn]}
    attrs: {block_size: 16}
    inputs: *into

  - name: float8-overflow
    description: The largest value; or without `saturate` infinity, or NaN where there is none.
    matrix: {y: [float8_e4m3fn, float8_e5m2], saturate: [null, false]}
    attrs: {saturate: $saturate}
    inputs: [{values: [34, 38, 896, 1000, -1e9, inf, nan]}, {values: 2}, {dtype: $y}]

  - name: integers-always-saturate
    description: "`saturate` concerns only float8."
    attrs: {saturate: false}
    inputs: [{values: [300, -300]}, {values: 1}, {values: 0, dtype: int8}]
    expect: [{values: [127, -128]}]

  - name: mixed-precision
    description: The division is in the scale's dtype, or in `precision`.
    shapes: [[131]]
    matrix:
      types:
        - {x: float16, scale: float32, precision: null}
        - {x: float32, scale: float16, precision: null}
        - {x: float16, scale: float16, precision: float32}
        - {x: float32, scale: float32, precision: float16}
    attrs: {precision: $types.precision}
    inputs: [{dtype: $types.x}, {dtype: $types.scale}, {dtype: int16}]

  - name: empty
    description: A zero in each dimension.
    shapes: [[0, 3], [2, 0]]
    axes: [0, 1]
    inputs: &all [{}, {}, {}]

  - name: layouts
    description: The input need not be contiguous.
    shapes: [[5, 19]]
    layouts: [transposed, strided]
    inputs: *all

  - name: old-opsets
    description: The earlier versions mean the same.
    shapes: [[3, 37]]
    opsets: [11, 13, 19, 21, 23]
    fills: [uniform, ties]
    inputs: *all

  - name: nan
    description: No integer stands for NaN; the zero point is the least harmful.
    inputs: [{values: [nan, 1]}, {values: 1}, {values: 5}]

  - name: too-few-scales
    description: Axis 1 has three channels.
    advisory: true
    inputs: [{shape: [2, 3]}, {shape: [2]}, {}]
    expect: error

  - name: axis-out-of-range
    description: A matrix has no axis 2.
    advisory: true
    attrs: {axis: 2}
    inputs: [{shape: [2, 3]}, {shape: [3]}, {}]
    expect: error

  - name: many-channels
    description: More scales than 8 bits count or a block keeps at hand.
    inputs: [{shape: [2, 1031, 3]}, {shape: [1031]}, {shape: [1031]}]

  - name: round-sizes
    description: Small counts, powers of two and model widths, where a loop has no tail or a size has its own kernel.
    matrix:
      n: [2, 3, 4, 5, 6, 8, 12, 15, 24, 32, 48, 64, 96, 128, 256, 384, 512, 768, 1024, 2048, 4096,
          8192, 65536]
    inputs: [{shape: [$n]}, {}, {dtype: int8}]

  - name: sizes-of-dtypes
    description: Each pair of dtypes packs whole vectors in its own way.
    shapes: [[1024]]
    dtypes: [float32, float16, bfloat16]
    matrix: {y: [uint8, int16, float8_e4m3fn]}
    inputs: *into

  - name: round-channels
    description: Scales along the first, a middle and the last axis, with runs that fill whole vectors.
    matrix:
      size: [{x: [8, 64], axis: 0, scales: [8]}, {x: [96, 32], axis: 0, scales: [96]},
             {x: [4, 1024], axis: 0, scales: [4]}, {x: [256, 3], axis: 0, scales: [256]},
             {x: [2, 16, 8, 8], axis: 1, scales: [16]}, {x: [3, 64, 1, 1], axis: 1, scales: [64]},
             {x: [2, 4, 128], axis: -2, scales: [4]}, {x: [5, 16], axis: -1, scales: [16]},
             {x: [3, 768], axis: 1, scales: [768]}, {x: [2, 3, 4, 32], axis: 3, scales: [32]},
             {x: [67, 3], axis: -1, scales: [3]}, {x: [37], axis: 0, scales: [37]},
             {x: [1, 5, 1], axis: 1, scales: [5]}]
    inputs: [{shape: $size.x}, {shape: $size.scales}, {dtype: int8}]
    attrs: {axis: $size.axis}

  - name: round-blocks
    description: Blocks of the usual sizes, that fill the axis or are longer than it.
    matrix:
      size: [{x: [4, 64], axis: 1, block: 16}, {x: [3, 256], axis: 1, block: 32},
             {x: [128, 8], axis: 0, block: 64}, {x: [2, 1024], axis: -1, block: 128},
             {x: [2, 96, 5], axis: 1, block: 32}, {x: [3, 20], axis: 1, block: 32},
             {x: [4, 30], axis: 1, block: 3}, {x: [6, 6], axis: 0, block: 2}]
    inputs: [{shape: $size.x}, {}, {dtype: uint8}]
    attrs: {axis: $size.axis, block_size: $size.block}

  - name: hard-values-by-granularity
    description: The loops for channels and for blocks must round and saturate as the plain one does.
    shapes: [[4, 3, 37]]
    fills: [ties, extremes]
    matrix:
      y: [int8, uint8]
      by: [{axis: 0, block: 0}, {axis: 2, block: 0}, {axis: 2, block: 16}]
    attrs: {axis: $by.axis, block_size: $by.block}
    inputs: *into

  - name: no-zero-point-by-granularity
    description: Channels and blocks may lack a zero point too.
    shapes: [[4, 37]]
    matrix: {y: [null, int8], block: [0, 2]}
    attrs: {axis: 0, block_size: $block, output_dtype: $y}

  - name: channels-of-dtypes
    description: Each pair of dtypes has its own loop over channels, with zero points of its own type.
    dtypes: [float32, bfloat16]
    matrix: {y: [uint8, int16, uint16, float8_e4m3fn]}
    inputs: [{shape: [2, 19, 35]}, {shape: [19]}, {dtype: $y}]

  - name: hard-bfloat16
    description: Halves, and values far past float16, from bfloat16.
    shapes: [[131]]
    dtypes: [bfloat16]
    fills: [ties, extremes]
    matrix: {y: [int8, uint8]}
    inputs: *into

  - name: far-half-scales
    description: A bfloat16 scale need not fit float16.
    dtypes: [bfloat16]
    matrix: {size: [{x: 1e-8, scale: 1e-10}, {x: 1e10, scale: 1e8}]}
    inputs: [{shape: [37], fill: {uniform: [0, $size.x]}}, {values: $size.scale}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, and more channels than a grid has blocks.
    matrix: {size: [{x: [1050011], scales: []}, {x: [70001, 2], scales: [70001]}]}
    inputs: [{shape: $size.x}, {shape: $size.scales}, {}]
    attrs: {axis: 0}

  - name: every-granularity
    description: Every quantized dtype with each kind of scale, on halves and on extremes too.
    tier: full
    shapes: [[3, 5, 67]]
    dtypes: [float32, float16]
    fills: [uniform, ties, extremes]
    matrix:
      y: *levels
      by: [{axis: 1, block: 0}, {axis: -2, block: 0}, {axis: 2, block: 16}]
    attrs: {axis: $by.axis, block_size: $by.block}
    inputs: *into

  - name: subnormal-half-scale
    description: The reciprocal of this scale does not fit float16.
    dtypes: [float16]
    inputs: [{shape: [37], fill: {uniform: [-1e-3, 1e-3]}}, {values: 1e-5}, {dtype: int8, values: 0}]

  - name: subnormal-inputs
    description: A device may read a subnormal number as zero, and as nothing else.
    inputs:
      - values:
          [&small [1e-40, -1e-40, 1e-45, -1.1e-38, 1e-42, -5e-39, 0.5, 1.5, 1e-39],
           *small, *small, *small, *small]
      - {values: 0.125}
      - {values: 5}

  - name: nibbles
    description: Codes of 4 bits, in rows that start in the middle of a byte, with ties and saturation.
    shapes: [[3, 37]]
    dtypes: [float32, float16]
    fills: [uniform, ties]
    matrix: {y: [int4, uint4, float4_e2m1fn]}
    inputs: [{}, {}, {dtype: $y}]

  - name: worked-int4
    description: Ties go to even before the zero point is added, and the range is -8 to 7.
    inputs: [{values: [-40, -17, -1, 1, 3, 11, 13]}, {values: 2}, {values: 1, dtype: int4}]
    expect: [{values: [-8, -7, 1, 1, 3, 7, 7]}]

  - name: nibbles-by-channel
    description: A byte may hold the codes of two channels.
    shapes: [[3, 5, 7]]
    axes: [0, -2, 2]
    matrix: {y: [int4, uint4]}
    inputs: [{}, {}, {dtype: $y}]

  - name: nibbles-in-blocks
    description: Blocks along either axis. With an odd size, a byte holds codes of two blocks.
    shapes: [[48, 96]]
    axes: [0, 1]
    matrix: {y: [int4, uint4, float4_e2m1fn], block: [16, 3]}
    attrs: {block_size: $block}
    inputs: [{}, {}, {dtype: $y}]

  - name: partial-blocks-of-nibbles
    description: The last block is short, and of an odd length.
    shapes: [[37, 35]]
    axes: [0, 1]
    matrix: {y: [int4, uint4]}
    attrs: {block_size: 16}
    inputs: [{}, {}, {dtype: $y}]

  - name: nibbles-without-zero-point
    description: A block of zeros, and one that saturates.
    matrix: {y: [int4, uint4, float4_e2m1fn]}
    attrs: {block_size: 2, output_dtype: $y}
    inputs: [{values: [[0, 0, 1e9, -1e9, 3, -1]]}, {values: [[1e-30, 1, 0.5]]}]

  - name: power-of-two-scales
    description: The microscaling formats divide each block of 32 by a float8_e8m0fnu.
    shapes: [[3, 96]]
    matrix: {y: [float4_e2m1fn, float8_e4m3fn]}
    attrs: {block_size: 32, output_dtype: $y}
    inputs: [{}, {dtype: float8_e8m0fnu}]

  - name: fnuz
    description: The float8 types without a negative zero, with and without saturation.
    shapes: [[3, 37]]
    matrix: {y: [float8_e4m3fnuz, float8_e5m2fnuz], saturate: [true, false]}
    attrs: {saturate: $saturate}
    inputs: [{}, {}, {dtype: $y}]

  - name: infinity-over-a-large-scale
    description: An infinity saturates, although the largest finite float16 would not.
    inputs:
      - {values: [inf, -inf, 65504, -65504], dtype: float16}
      - {values: 1024}
      - {values: 0, dtype: int8}
    expect: [{values: [127, -128, 64, -64]}]

  - name: two-bits
    description: From opset 25 a byte may hold the codes of four channels.
    opset: 25
    shapes: [[3, 5, 7]]
    axes: [0, 2]
    matrix: {y: [int2, uint2]}
    inputs: [{}, {}, {dtype: $y}]

  - name: two-bits-in-blocks
    description: Blocks of 2-bit codes, of which the last is short.
    opset: 25
    shapes: [[5, 37]]
    attrs: {block_size: 16}
    matrix: {y: [int2, uint2]}
    inputs: [{}, {}, {dtype: $y}]

  - name: float6-in-blocks
    description: From opset 28, the microscaling formats of 6 bits.
    opset: 28
    shapes: [[3, 101]]
    attrs: {block_size: 32}
    matrix: {y: [float6_e2m3fn, float6_e3m2fn]}
    inputs: [{}, {}, {dtype: $y}]
