op: Cast
attrs: {to: $to}
cases:
  - name: worked
    description: A float loses its fraction, towards zero.
    matrix: {to: [int8, int32, int64]}
    inputs: [{values: [2.5, 3.5, -2.7, -0.9, 0.99999994, 127.9, -128.9]}]
    expect: [{values: [2, 3, -2, 0, 0, 127, -128]}]

  - name: from-float32
    description: To every dtype, from the smallest value to the edge of its range.
    shapes: [[131]]
    fills: [extremes]
    matrix:
      to: &every [float8_e4m3fn, float8_e5m2, float16, bfloat16, float32, float64, bool,
                  int8, int16, int32, int64, uint8, uint16, uint32, uint64]

  - name: to-float32
    description: From every dtype, with its ends and the integers that must be rounded.
    shapes: [[131]]
    dtypes: *every
    fills: [extremes]
    attrs: {to: float32}

  - name: from-float16
    description: A kernel for float16 alone is asked for each kind of result.
    shapes: [[3, 37]]
    dtypes: [float16]
    matrix: {to: [bfloat16, float64, int8, int32, int64, uint8]}

  - name: to-float16
    description: Integers and doubles that float16 must round.
    shapes: [[131]]
    dtypes: [bool, int16, int32, uint8, float64]
    inputs: [{fill: odd}]
    attrs: {to: float16}

  - name: between-integers
    description: Signs are extended, high bits are discarded, and nothing passes through a float.
    shapes: [[131]]
    dtypes: [int8, int32, int64, uint8, uint32, uint64]
    fills: [extremes]
    matrix: {to: [int8, int32, int64, uint8, uint64]}

  - name: long-doubles
    description: float64 holds integers that float32 does not.
    shapes: [[131]]
    fills: [extremes]
    matrix:
      pair:
        - {from: float64, to: int32}
        - {from: float64, to: int64}
        - {from: float64, to: uint64}
        - {from: int32, to: float64}
        - {from: int64, to: float64}
        - {from: uint64, to: float64}
    attrs: {to: $pair.to}
    inputs: [{dtype: $pair.from}]

  - name: tails
    description: Lengths about the vector widths and past the usual block sizes.
    shapes: [[], [1], [7], [16], [33], [1031], [3, 4099], [2, 23, 23]]
    matrix: {to: [float16, int32]}

  - name: widening-tails
    description: The same from float16, which has vector instructions of its own.
    shapes: [[3], [33], [4099]]
    dtypes: [float16]
    attrs: {to: float32}

  - name: empty
    description: No elements, and still the new dtype.
    shapes: [[0, 3], [2, 0]]
    attrs: {to: int32}

  - name: special
    description: NaN and the infinities, in the vector body and in the tail.
    shapes: [[13, 19]]
    dtypes: [float32, float16]
    fills: [special]
    matrix: {to: [bfloat16, float16, float32, float64, bool, float8_e4m3fn]}

  - name: float16-ties
    description: Ties go to even, among the subnormals and at the edge of overflow too.
    attrs: {to: float16}
    tolerance: exact
    inputs: [{values: [2049, 2051, 2049.001, 65519, 65520, -1e9, 2.98023223876953125e-8, 9e-8]}]
    expect: [{values: [2048, 2052, 2050, 65504, inf, -inf, 0, 1.1920928955078125e-7]}]

  - name: bfloat16-ties
    description: bfloat16 is rounded, not cut off, and the largest float32 overflows it.
    attrs: {to: bfloat16}
    tolerance: exact
    inputs: [{values: [257, 259, 257.01, -259, 511.5, 3.4028234e38]}]
    expect: [{values: [256, 260, 258, -260, 512, inf]}]

  - name: float32-ties
    description: Ties go to even. By way of float64 the last one does too, which ONNX does not forbid.
    attrs: {to: float32}
    tolerance: exact
    inputs: [{values: [16777217, 16777219, -16777219, 1152921573326323713], dtype: int64}]

  - name: overflow
    description: What a float dtype cannot hold becomes infinite.
    dtypes: [int32, float32, float64]
    attrs: {to: float16}
    inputs: [{values: [70000, -70000, 65504]}]
    expect: [{values: [inf, -inf, 65504]}]

  - name: to-bool
    description: Everything but zero is true, however small it is.
    dtypes: [float16, float32, float64]
    attrs: {to: bool}
    inputs: [{values: [0, -0.0, 0.25, -0.001, 256, nan]}]
    expect: [{values: [false, false, true, true, true, true]}]

  - name: float8-to-bool
    description: Negative zero is false in float8 too.
    attrs: {to: bool}
    inputs: [{values: [0, -0.0, 0.25], dtype: float8_e4m3fn}]
    expect: [{values: [false, false, true]}]

  - name: integer-to-bool
    description: An integer is true even if its low bits are all zero.
    attrs: {to: bool}
    inputs: [{values: [0, 2, -1, 256, 4294967296], dtype: int64}]
    expect: [{values: [false, true, true, true, true]}]

  - name: from-bool
    description: True is 1, not a mask of ones.
    shapes: [[37]]
    dtypes: [bool]
    matrix: {to: [int8, int32, int64, uint8]}

  - name: float8-overflow
    description: The largest value; or without `saturate` infinity, or NaN where there is none.
    matrix: {to: [float8_e4m3fn, float8_e5m2], saturate: [null, true, false]}
    attrs: {to: $to, saturate: $saturate}
    inputs: [{values: [448, 464, 465, -500, 57344, 61439, 61440, -1e9, inf, -inf, nan]}]

  - name: float8-ties
    description: Ties go to even in float8, among its subnormals too.
    attrs: {to: float8_e4m3fn}
    tolerance: exact
    inputs: [{values: [17, 19, 17.01, 0.0009765625, 0.001, 0.0029296875, 1000]}]
    expect: [{values: [16, 20, 18, 0, 0.001953125, 0.00390625, 448]}]

  - name: idle-attrs
    description: "`saturate` and `round_mode` concern only types of 8 bits."
    attrs: {to: float16, saturate: false, round_mode: down}
    inputs: [{values: [2051, 2049.5, 70000]}]

  - name: constant
    description: A runtime that folds the cast uses other code for it.
    matrix: {to: [float16, int32, bool]}
    inputs: [{shape: [37], constant: true}]

  - name: layouts
    description: The input need not be contiguous.
    shapes: [[5, 19]]
    layouts: [transposed, strided]
    attrs: {to: float16}

  - name: old-opsets
    description: The earlier versions mean the same.
    shapes: [[37]]
    opsets: [11, 13, 19, 21, 23]
    matrix: {to: [float16, int32]}

  - name: out-of-range
    description: ONNX leaves undefined the integer of a float that does not fit.
    attrs: {to: int32}
    inputs: [{values: [3e9, -3e9, inf, -inf]}]

  - name: rounded-once
    description: By way of float32, this double becomes a tie and falls to even, which ONNX does not forbid.
    attrs: {to: float16}
    inputs: [{values: [2049.00000001], dtype: float64}]

  - name: float8-rounded-once
    description: For float8, ONNX prescribes the nearest value, which a detour through float32 misses.
    attrs: {to: float8_e4m3fn}
    inputs: [{values: [17.0000000001, -18.9999999999], dtype: float64}]
    expect: [{values: [18, -18]}]
    tolerance: exact

  - name: nan-payloads
    description: Rounding the bits of a NaN such as CUDA's 0x7fffffff carries into the sign, and leaves a zero.
    matrix: {to: [bfloat16, float16, float8_e4m3fn, float8_e5m2]}
    attrs: {to: $to}
    inputs: [{file: nan_payloads.npy}]

  - name: round-sizes
    description: Small counts, powers of two and model widths, where a loop has no tail or a size has its own kernel.
    matrix:
      n: [2, 3, 4, 5, 6, 8, 12, 15, 24, 32, 64, 96, 128, 256, 384, 512, 768, 1024, 2048, 4096, 8192,
          65536]
    inputs: [{shape: [$n]}]
    attrs: {to: float16}

  - name: sizes-of-dtypes
    description: Each common conversion packs or unpacks whole vectors in its own way.
    matrix:
      n: [64, 1024]
      pair: [{from: float32, to: bfloat16}, {from: float32, to: int8}, {from: float32, to: int32},
             {from: float16, to: float32}, {from: bfloat16, to: float32}, {from: uint8, to: float32},
             {from: int64, to: int32}]
    inputs: [{shape: [$n], dtype: $pair.from, fill: {uniform: [1, 100]}}]
    attrs: {to: $pair.to}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[70001, 15]]
    attrs: {to: float16}

  - name: low-bits-to-bool
    description: An integer is true even if its low byte or its low half is zero.
    dtypes: [int16, int32, uint16, uint32, uint64]
    attrs: {to: bool}
    inputs: [{values: [&low [0, 256, 2, 512, 128, 16384, 1], *low, *low, *low, *low]}]

  - name: high-bits-to-bool
    description: The same when only its upper half or its top bit is set.
    attrs: {to: bool}
    matrix:
      x:
        - {dtype: int32, values: [65536, 0, -2147483648]}
        - {dtype: uint32, values: [65536, 0, 2147483648]}
        - {dtype: uint64, values: [4294967296, 0, 9223372036854775808]}
    inputs: [{values: $x.values, dtype: $x.dtype}]

  - name: far-doubles-to-bool
    description: A double is true even where float32 would make zero of it.
    dtypes: [float64]
    attrs: {to: bool}
    inputs: [{values: [1e-60, 0, 1e60]}]

  - name: fractions
    description: Every float type is cut towards zero, on both sides of it.
    dtypes: [float16, bfloat16, float64]
    matrix: {to: [int8, int16, int32, int64]}
    inputs: [{shape: [67], fill: {uniform: [-20, 20]}}]

  - name: more-special
    description: NaN and the infinities from the other float types.
    shapes: [[13, 19]]
    dtypes: [bfloat16, float64]
    fills: [special]
    matrix: {to: [bfloat16, float16, float32]}

  - name: dense-rounding
    description: Enough values to fall just beside a tie, among the subnormals of each narrow float too.
    matrix:
      range: [{to: bfloat16, deviation: 1}, {to: float16, deviation: 2e-5},
              {to: float8_e4m3fn, deviation: 100}, {to: float8_e4m3fn, deviation: 0.01},
              {to: float8_e5m2, deviation: 100}, {to: float8_e5m2, deviation: 3e-5}]
    inputs: [{shape: [16411], fill: {normal: [0, $range.deviation]}}]
    attrs: {to: $range.to}

  - name: ties-in-vectors
    description: Odd 12-bit integers all lie halfway between two float16 values, in the vector body too.
    shapes: [[131]]
    fills: [odd]
    attrs: {to: float16}

  - name: bfloat16-ties-in-vectors
    description: So does every other integer from 256 to 512 in bfloat16.
    dtypes: [float32, float64, int32]
    attrs: {to: bfloat16}
    inputs: [{shape: [16, 32], fill: arange}]

  - name: every-value
    description: Every value of each narrow float, into the other floats.
    dtypes: [float8_e4m3fn, float8_e5m2, float16, bfloat16]
    fills: [exhaustive]
    matrix: {to: [float8_e4m3fn, float8_e5m2, float16, bfloat16, float32, bool]}

  - name: every-pair
    description: From every dtype to every other, at the edges of both; float32 has its cases above.
    shapes: [[131]]
    dtypes: *every
    fills: [extremes]
    matrix: {to: *every}
    exclude: [{dtype: float32}, {to: float32}]

  - name: subnormal-inputs
    description: A device may read a subnormal number as zero, and as nothing else.
    dtypes: [float32, float64]
    matrix: {to: [float16, float32, float64, int32, bool]}
    inputs:
      - values:
          [&small [1e-40, -1e-40, 1e-45, -1.1e-38, 1e-310, -2e-308, 0.5, 1.5, 1e-39],
           *small, *small, *small, *small]

  - name: all-small-codes
    description: Every code of the types of 4 bits, of those without a negative zero, and of the one that holds exponents.
    dtypes: [int4, uint4, float4_e2m1fn, float8_e4m3fnuz, float8_e5m2fnuz, float8_e8m0fnu]
    fills: [exhaustive]
    matrix: {to: [float32, bfloat16, bool]}

  - name: from-odd-nibbles
    description: Rows of an odd length start in the middle of a byte, and the last byte is half used.
    dtypes: [int4, uint4, float4_e2m1fn]
    shapes: [[], [3, 37]]
    matrix: {to: [float32, float16, int32]}

  - name: to-odd-nibbles
    description: The same when the codes are written.
    dtypes: [float32, float16]
    shapes: [[], [3, 37]]
    fills: [exact]
    matrix: {to: [int4, uint4, float4_e2m1fn]}

  - name: integers-to-nibbles
    description: The high bits are discarded.
    dtypes: [int8, uint8, int32, int4, uint4]
    shapes: [[37]]
    fills: [extremes]
    matrix: {to: [int4, uint4]}

  - name: fractions-to-nibbles
    description: ONNX's page on int4 rounds to the nearest, and its reference implementation cuts the fraction off. No third value is right.
    inputs: [{values: [0.25, 0.5, 0.75, 1.25, 1.5, 2.5, 3.5, 4.5, 6.75]}]
    matrix: {to: [int4, uint4]}

  - name: to-float4
    description: Each tie goes to the even code, and what is too large saturates, whatever `saturate` says.
    inputs: [{values: [0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5, -0.25, -2.5, -5, 0.26, 5.01, 7, -1e9, inf, -inf]}]
    matrix: {saturate: [true, false]}
    attrs: {to: float4_e2m1fn, saturate: $saturate}
    expect: [{values: [0, 1, 1, 2, 2, 4, 4, 0, -2, -4, 0.5, 6, 6, -6, 6, -6]}]

  - name: every-half-to-small-floats
    description: Every float16, and so every tie and both infinities.
    dtypes: [float16]
    fills: [exhaustive]
    matrix: {to: [float4_e2m1fn, float8_e4m3fnuz, float8_e5m2fnuz], saturate: [true, false]}
    attrs: {to: $to, saturate: $saturate}

  - name: infinity-to-fnuz
    description: Up to opset 23 an infinity becomes NaN though `saturate` is set, and since then the largest value.
    opset: 23
    inputs: [{values: [inf, -inf, 1e9, 1]}]
    attrs: {to: float8_e4m3fnuz}

  - name: worked-exponents
    description: A scale rounds up by default, so that no code of its block overflows. 0 becomes the least.
    inputs: [{values: [1, 1.01, 1.5, 3, 0.3, 0, inf, nan]}]
    attrs: {to: float8_e8m0fnu}
    expect: [{values: [1, 2, 2, 4, 0.5, 5.877471754111438e-39, 1.7014118346046923e38, nan]}]

  - name: to-exponents
    description: Each way to round to a power of two, at ties, at powers and at both ends of the range.
    inputs: [{values: [1, 1.0000001, 1.4999999, 1.5, 1.9999999, 3, 6, 0.75, 1.2e-38, 1e30, 3e38, 0, inf, nan]}]
    matrix: {mode: [up, down, nearest], saturate: [true, false]}
    attrs: {to: float8_e8m0fnu, round_mode: $mode, saturate: $saturate}

  - name: first-opsets
    from: ../shared/versions.yaml
    attrs: {to: float16}

  - name: from-two-bits
    description: Four codes share a byte, and the last byte is partly used.
    opset: 25
    dtypes: [int2, uint2]
    shapes: [[3, 37]]
    matrix: {to: [float32, int8]}

  - name: to-two-bits
    description: The same when the codes are written. An integer's high bits are discarded.
    opset: 25
    matrix: {to: [int2, uint2], x: [float32, int8]}
    inputs: [{shape: [3, 37], dtype: $x, fill: exact}]

  - name: from-float6
    description: Every code. Four of them fill three bytes.
    opset: 28
    dtypes: [float6_e2m3fn, float6_e3m2fn]
    fills: [exhaustive]
    matrix: {to: [float32]}

  - name: to-float6
    description: Each tie goes to the even code, subnormals are kept, and what is too large saturates, whatever `saturate` says.
    opset: 28
    matrix: {to: [float6_e2m3fn, float6_e3m2fn], saturate: [true, false]}
    inputs: [{values: [0.03125, 0.0625, 0.09375, 0.1875, 1.0625, 1.125, 1.1875, -1.375, 7.25, 7.75, 26, 30, -1e9, inf, -inf]}]
    attrs: {to: $to, saturate: $saturate}
