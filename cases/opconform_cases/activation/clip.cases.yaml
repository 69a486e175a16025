op: Clip
cases:
  - name: worked
    description: Values outside the interval go to its ends.
    inputs: [{values: [-3, -1, 0.5, 2, 7]}]
    attrs: {min: -1, max: 2}
    expect: [{values: [-1, -1, 0.5, 2, 2]}]

  - name: no-min
    description: A missing limit is not 0.
    dtypes: [float16]
    inputs: [{values: [-2, 2]}]
    attrs: {max: 1}
    expect: [{values: [-2, 1]}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n], fill: {normal: [0, 3]}}]
    attrs: {min: -1.5, max: 2.25}

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]
    fills: [{normal: [0, 3]}]
    attrs: {min: -1.5, max: 2.25}

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[0], [7], [3, 35, 47]]
    dtypes: [float16, bfloat16, float64]
    fills: [{normal: [0, 3]}]
    attrs: {min: -1.5, max: 2.25}

  - name: integers
    description: Every integer dtype, over a vector body and a tail.
    shapes: [[3, 47]]
    dtypes: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    attrs: {min: 2, max: 5}

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [11, 12]
    fills: [{normal: [0, 3]}]
    attrs: {min: -1.5, max: 2.25}

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], fill: {normal: [0, 3]}, constant: true}]
    attrs: {min: -1.5, max: 2.25}

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    fills: [{normal: [0, 3]}]
    attrs: {min: -1.5, max: 2.25}

  - name: limits
    description: Either limit may be missing, 0 is not missing, and the interval need not hold 0.
    shapes: [[3, 47]]
    dtypes: [float16, float32, int32]
    fills: [{uniform: [-9, 9]}]
    matrix:
      limit:
        - {min: -2, max: null}
        - {min: null, max: 3}
        - {min: 0, max: 6}
        - {min: 0, max: null}
        - {min: null, max: 0}
        - {min: -5, max: -2}
        - {min: 3, max: 3}
    attrs: {min: $limit.min, max: $limit.max}

  - name: worked-crossed
    description: When min is greater than max, everything becomes max.
    inputs: [{values: [-3, 1.5, 7]}]
    attrs: {min: 2, max: 1}
    expect: [{values: [1, 1, 1]}]

  - name: crossed
    description: The same in the vector body, and for other dtypes.
    shapes: [[3, 47]]
    dtypes: [float16, float32, float64, int8, int64]
    attrs: {min: 2, max: -1}

  - name: crossed-old-opsets
    description: Before opset 13, ONNX does not say which limit wins.
    shapes: [[3, 47]]
    opsets: [11, 12]
    attrs: {min: 2, max: -1}

  - name: unlimited
    description: Without limits nothing finite changes, up to the dtype's ends.
    shapes: [[263]]
    dtypes: [float16, bfloat16, float32, float64, int8, int32, int64, uint8, uint32, uint64]
    fills: [extremes]

  - name: one-sided-extremes
    description: The missing limit is that of the data's dtype, not float32's or int32's.
    shapes: [[263]]
    dtypes: [float32, float64, int32, int64, uint64]
    fills: [extremes]
    matrix: {limit: [{min: 1, max: null}, {min: null, max: 1}]}
    attrs: {min: $limit.min, max: $limit.max}

  - name: long-limits-single
    description: Limits that a half type would change.
    shapes: [[263]]
    dtypes: [float32]
    fills: [extremes]
    attrs: {min: -0.1, max: 1e30}

  - name: long-limits-double
    description: Limits that float32 would change.
    shapes: [[263]]
    dtypes: [float64]
    fills: [extremes]
    attrs: {min: -0.1, max: 1e300}

  - name: long-limits-int32
    description: Limits that float32 would round.
    shapes: [[263]]
    dtypes: [int32]
    fills: [extremes]
    attrs: {min: -16777217, max: 16777217}

  - name: long-limits-int64
    description: Limits that float64 would round.
    shapes: [[263]]
    dtypes: [int64]
    fills: [extremes]
    attrs: {min: -9007199254740993, max: 9007199254740993}

  - name: long-limits-uint8
    description: A limit that is negative as an int8.
    shapes: [[263]]
    dtypes: [uint8]
    fills: [extremes]
    attrs: {min: 100, max: 200}

  - name: long-limits-uint32
    description: A limit that is negative as an int32.
    shapes: [[263]]
    dtypes: [uint32]
    fills: [extremes]
    attrs: {min: 16777217, max: 2147483649}

  - name: long-limits-uint64
    description: A limit that is negative as an int64.
    shapes: [[263]]
    dtypes: [uint64]
    fills: [extremes]
    attrs: {min: 9007199254740993, max: 9223372036854775809}

  - name: halves
    description: Integers whose low 32 bits alone would lie on the other side of a limit.
    dtypes: [int64]
    attrs: {min: -5, max: 5}
    inputs:
      - values:
          [&halves [4294967296, -4294967296, 2147483648, -2147483649, 4294967295, -4294967295,
                    1099511627776, -1, 0],
           *halves, *halves, *halves, *halves]

  - name: exhaustive
    description: Every value of the narrow dtypes.
    dtypes: [float16, bfloat16, int8, int16, uint8, uint16]
    fills: [exhaustive]
    attrs: {min: 2, max: 5}

  - name: infinities
    description: The infinities go to the limits.
    dtypes: [float16, float32, float64]
    attrs: {min: -1.5, max: 2.25}
    inputs:
      - values:
          [&infinities [inf, -inf, 1, -1, 0, -0.0, inf, 2, -inf],
           *infinities, *infinities, *infinities, *infinities]

  - name: infinite-limits
    description: Infinite limits change nothing.
    attrs: {min: -inf, max: inf}
    inputs:
      - values:
          [&limits [inf, -inf, 3e38, -3e38, 0, 1, inf, -1, -inf],
           *limits, *limits, *limits, *limits]

  - name: unlimited-infinities
    description: A missing limit is the finite end in ONNX's text, and none in its function body.
    inputs:
      - values:
          [&unlimited [inf, -inf, 1, -1, 0, -0.0, inf, 2, -inf],
           *unlimited, *unlimited, *unlimited, *unlimited]

  - name: special
    description: ONNX does not say whether a maximum or minimum keeps NaN.
    shapes: [[13, 19]]
    dtypes: [float16, float32, float64]
    fills: [special]
    attrs: {min: -1.5, max: 2.25}

  - name: nan-limit
    description: Nor does it say what a limit of NaN does.
    shapes: [[19]]
    matrix: {limit: [{min: nan, max: 1}, {min: -1, max: nan}]}
    attrs: {min: $limit.min, max: $limit.max}

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]
    fills: [{normal: [0, 3]}]
    attrs: {min: -1.5, max: 2.25}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    fills: [{normal: [0, 3]}]
    attrs: {min: -1.5, max: 2.25}

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32,
             uint64]
    inputs: [{shape: [$n], fill: {uniform: [0, 9]}}]
    attrs: {min: 2, max: 5}

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]
    fills: [{uniform: [0, 9]}]
    attrs: {min: 2, max: 5}

  - name: constant-corners
    description: Folding must treat the corners as the kernel does.
    tier: full
    dtypes: [float16, bfloat16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32,
             uint64]
    fills: [extremes]
    inputs: [{shape: [13, 19], constant: true}]
    attrs: {min: 2, max: 5}

  - name: almost-relu6
    description: Limits that a runtime swaps for a fixed activation must match it on both sides.
    shapes: [[3, 47]]
    fills: [{uniform: [-12, 12]}]
    matrix: {limit: [{min: 0, max: 8}, {min: 0, max: 5}, {min: -1, max: 6}, {min: 1, max: 6}, {min: -1, max: 2}]}
    attrs: {min: $limit.min, max: $limit.max}

  - name: subnormal-inputs
    description: A device may read a subnormal number as zero, and as nothing else.
    dtypes: [float32, float64]
    attrs: {min: 0, max: 1}
    inputs:
      - values:
          [&small [1e-40, -1e-40, 1e-45, -1.1e-38, 1e-310, -2e-308, 0.5, 1.5, 1e-39],
           *small, *small, *small, *small]

  - name: float-limits
    description: Before opset 11 the limits are float32 attributes, which a half type may not hold.
    opset: 7
    dtypes: [float16, float32]
    matrix: {limits: [{min: -0.3, max: 0.7}, {min: 0.1, max: null}]}
    inputs: [{shape: [3, 19]}]
    attrs: {min: $limits.min, max: $limits.max}

  - name: default-float-limits
    description: Those limits default to the ends of float32, where later versions have none.
    opset: 7
    dtypes: [float32, float64]
    inputs: [{values: [-inf, -1.7014118346046923e38, 0.5, 1.7014118346046923e38, inf]}]

  - name: subnormal-halves
    description: Small float16 numbers between the limits pass through, subnormal or not.
    inputs: [{dtype: float16, shape: [67], fill: {normal: [0, 0.0001]}}]
    attrs: {min: -1.5, max: 2.25}
