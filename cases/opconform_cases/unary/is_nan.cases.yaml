op: IsNaN
cases:
  - name: worked
    description: An infinity is a number.
    inputs: [{values: [nan, 1, inf, -inf, 0]}]
    expect: [{values: [true, false, false, false, false]}]

  - name: tails
    description: Lengths around each vector width, with special values in the body and tail.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n], fill: special}]

  - name: all-true
    description: A result that is never written, or written as false, shows everywhere.
    shapes: [[], [1, 1], [5], [67, 19], [2, 1, 3, 2, 1, 2, 3], [4099]]
    fills: [{constant: nan}]

  - name: batches
    description: Rows and batches that differ from their neighbours.
    shapes: [[3, 5, 2], [2, 3, 7, 3]]
    dtypes: [float16, float32]
    fills: [special]

  - name: empty
    description: Nothing to test.
    shapes: [[0], [3, 0, 2]]

  - name: dtypes
    description: Every dtype, with each special value in the vector body and in the tail.
    shapes: [[13, 19]]
    dtypes: [float16, bfloat16, float32, float64, float8_e4m3fn, float8_e5m2]
    fills: [special]

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[13, 19]]
    opsets: [11, 13]
    dtypes: [float32, float64]
    fills: [special]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [13, 19], fill: special, constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[13, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    fills: [special]

  - name: largest-float32
    description: The greatest finite numbers are ordinary ones.
    inputs:
      - values:
          [&single [3.4028234e38, -3.4028234e38, inf, -inf, nan, 65520, -1e38, 1e-45, 0],
           *single, *single, *single, *single]

  - name: largest-float64
    description: The same for float64, where a trip through float32 would overflow.
    dtypes: [float64]
    inputs:
      - values:
          [&double [1.7976931348623157e308, -1.7976931348623157e308, inf, -inf, nan, 1e39, -1e39,
                    5e-324, 0],
           *double, *double, *double, *double]

  - name: exhaustive
    description: Every value of the narrow dtypes.
    dtypes: [float16, bfloat16, float8_e4m3fn, float8_e5m2]
    fills: [exhaustive]

  - name: signed-nan
    description: NaN is NaN whatever its sign bit, which x86 sets in the result of 0 / 0.
    dtypes: [float16, float32, float64]
    inputs:
      - values: [&nans [-nan, nan, 1, -1, -inf, -nan, 0, inf, -nan], *nans, *nans, *nans, *nans]

  - name: shared-among-threads
    description: Every result is true, so that even one element left out of the shares shows.
    inputs: [{shape: [259, 257], values: nan}]

  - name: payloads
    description: Any payload makes a NaN, not only the one that arithmetic gives.
    inputs: [{file: ../quantize/nan_payloads.npy}]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[3, 32], [16, 256]]
    fills: [special]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    fills: [special]

  - name: subnormal-inputs
    from: ../shared/unary.yaml
    description: A value that is only moved or classed is not changed by being subnormal.

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [$n], fill: special}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]
    fills: [special]

  - name: fnuz
    from: ../shared/small_types.yaml
