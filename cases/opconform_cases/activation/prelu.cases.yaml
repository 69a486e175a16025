op: PRelu
cases:
  - name: worked
    description: Each column has its slope, which only negative numbers meet.
    inputs: [{values: [[-4, -4, -4], [2, 0, -1]]}, {values: [0.25, 2, -1]}]
    expect: [{values: [[-1, -8, 4], [2, 0, 1]]}]

  - name: infinities
    description: Each infinity takes one branch, and the other must not spoil it.
    inputs: [{values: [inf, -inf]}, {values: [0.5, 0.5]}]
    expect: [{values: [inf, -inf]}]

  - name: tails
    description: Lengths around each vector width, with a slope for each element.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n], fill: normal}, {shape: [$n], fill: normal}]

  - name: tails-one-slope
    description: A single slope has a loop of its own.
    matrix: {n: [3, 17, 33, 257, 4099], slope: [0.25, 2.5]}
    inputs: [{shape: [$n], fill: normal}, {shape: [1], fill: {constant: $slope}, constant: true}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]
    fills: [normal]

  - name: broadcast
    description: The slope lines up with the last axes, even if it is as long as the channels.
    matrix:
      constant: [false, true]
      size:
        - {x: [2, 3, 5, 7], slope: []}
        - {x: [2, 3, 5, 7], slope: [7]}
        - {x: [2, 3, 5, 7], slope: [3, 1, 1]}
        - {x: [2, 19, 3, 3], slope: [1, 19, 1, 1]}
        - {x: [2, 3, 5, 7], slope: [5, 1]}
        - {x: [2, 3, 5, 7], slope: [2, 1, 5, 1]}
        - {x: [2, 3, 5, 7], slope: [3, 5, 7]}
        - {x: [2, 3, 3, 3], slope: [3]}
        - {x: [2, 5, 5], slope: [5]}
        - {x: [5, 5], slope: [5, 1]}
        - {x: [3, 37], slope: [37]}
        - {x: [2, 3, 2, 3, 5], slope: [3, 1, 1, 1]}
    inputs:
      - {shape: $size.x, fill: normal}
      - {shape: $size.slope, fill: normal, constant: $constant}

  - name: empty
    description: A zero in each dimension, with a slope that broadcasts to it.
    matrix:
      size: [{x: [0, 3], slope: [3]}, {x: [2, 0], slope: [1]}, {x: [2, 0, 3], slope: [0, 1]}]
    inputs: [{shape: $size.x}, {shape: $size.slope}]

  - name: dtypes
    description: Every dtype, with a slope for each element and for each channel.
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    matrix: {slope: [[2, 3, 47], [3, 1]]}
    inputs: [{shape: [2, 3, 47]}, {shape: $slope}]

  - name: steep
    description: max(x, slope x) is right only up to a slope of 1.
    dtypes: [float16, float32]
    shapes: [[3, 47]]
    fills: [{uniform: [-4, 4]}]

  - name: old-opset
    description: Opset 9 means the same, but may have a kernel of its own.
    opset: 11
    inputs: [{shape: [2, 3, 47]}, {shape: [3, 1], fill: normal}]

  - name: constant
    description: Constant inputs are folded when the model is built, often by other code.
    inputs: [{shape: [2, 3, 3], constant: true}, {shape: [3], constant: true}]

  - {name: layouts, from: ../unary/asin.cases.yaml}

  - name: special
    description: Adding or masking the two branches makes NaN of an infinity.
    dtypes: [float16, float32, float64]
    matrix: {slope: [[13, 19], [1]]}
    inputs: [{shape: [13, 19], fill: special}, {shape: $slope, fill: normal}]

  - name: special-slopes
    description: Positive numbers never meet the slope, whatever it is.
    dtypes: [float16, float32]
    inputs: [{shape: [13, 19], fill: ties}, {shape: [13, 19], fill: {constant: $slope}}]
    matrix: {slope: [inf, nan, 0]}

  - name: unused-overflow
    description: The product overflows only where it is not used.
    inputs: [{shape: [37], fill: {uniform: [1e38, 3e38]}}, {shape: [37], fill: {uniform: [4, 8]}}]

  - name: extremes
    description: The dtype's ends, and integers too long for a float or for 32 bits.
    shapes: [[263]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    fills: [extremes]

  - name: exhaustive
    description: Every value of the narrow dtypes, at one slope.
    dtypes: [float16, bfloat16]
    inputs: [{fill: exhaustive}, {values: [0.3]}]

  - name: slope-does-not-fit
    description: The slope broadcasts to x, never x to the slope, and never along the channels.
    advisory: true
    matrix:
      size: [{x: [2, 3], slope: [2]}, {x: [3], slope: [2, 3]}, {x: [2, 3, 4], slope: [3]}]
    inputs: [{shape: $size.x}, {shape: $size.slope}]
    expect: error

  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}

  - name: large-planes
    description: Planes long enough for a loop of their own, each with its channel's slope in every image.
    shapes: [[2, 3, 9, 11], [3, 3, 87, 89]]
    matrix: {constant: [false, true]}
    inputs: [{fill: normal}, {shape: [3, 1, 1], fill: normal, constant: $constant}]

  - name: round-sizes
    description: Slopes by channel, by column and for all, at sizes that fill whole vectors, and counts that coincide.
    matrix:
      size:
        - {x: [2, 16, 8, 8], slope: [16, 1, 1]}
        - {x: [3, 64, 1, 1], slope: [64, 1, 1]}
        - {x: [2, 4, 4, 32], slope: [32]}
        - {x: [4, 1024], slope: [1024]}
        - {x: [256, 3], slope: [3]}
        - {x: [4096], slope: [1]}
        - {x: [4, 4, 6], slope: [4, 1, 1]}
    inputs: [{shape: $size.x, fill: normal}, {shape: $size.slope, fill: normal}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    inputs: [{shape: [65543, 5], fill: normal}, {shape: [65543, 1], fill: normal}]

  - {name: subnormal-inputs, from: ../shared/binary.yaml}

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64, int32, int64]
    inputs: [{shape: [$n]}, {shape: [$n]}]

  - {name: large, from: ../unary/asin.cases.yaml}

  - name: first-opsets
    from: ../shared/versions.yaml
