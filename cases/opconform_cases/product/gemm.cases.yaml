# Where B or C has no shape, it gets the one that suits A and the attrs.
op: Gemm
cases:
  - name: worked
    description: Twice the product, [[19, 22], [43, 50]], less half of a row that is broadcast.
    inputs: [{values: [[1, 2], [3, 4]]}, {values: [[5, 7], [6, 8]]}, {values: [10, 20]}]
    attrs: {alpha: 2, beta: -0.5, transB: true}
    expect: [{values: [[33, 34], [81, 90]]}]

  - name: dtypes
    description: Every dtype, with ordinary and with the largest values.
    inputs: [{shape: [5, 19]}, {shape: [19, 18]}, {shape: [18]}]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    fills: [uniform, extremes]

  - name: old-opset
    description: The version before bfloat16.
    opset: 11
    matrix: {beta: [null, 0.5]}
    inputs: [{shape: [3, 7]}, {shape: [7, 5]}, {shape: [5]}]
    attrs: {beta: $beta}

  - name: transposes
    description: Each pair of flags with both scales, for a B that is packed beforehand or not.
    matrix: {ta: [false, true], tb: [false, true], constant: [false, true]}
    inputs: [{shape: [7, 19]}, {constant: $constant}, {constant: $constant}]
    attrs: {transA: $ta, transB: $tb, alpha: 0.3, beta: -1.7}
    dtypes: [float16, float32]

  - name: transposed-squares
    description: With square matrices, no shape gives a wrong flag away.
    matrix: {ta: [false, true], tb: [false, true]}
    inputs: [{shape: [5, 5]}, {shape: [5, 5]}, {shape: [5]}]
    attrs: {transA: $ta, transB: $tb}
    dtypes: [float32, float64]

  - name: single-row-or-column
    description: Matrix-vector kernels must honour the flags and scales too.
    matrix:
      size: [{a: [1, 19], ta: false}, {a: [19, 1], ta: true}]
      other: [{b: [19, 18], tb: false}, {b: [18, 19], tb: true}, {b: [19, 1], tb: false}]
    inputs: [{shape: $size.a}, {shape: $other.b}, {}]
    attrs: {transA: $size.ta, transB: $other.tb, alpha: -2.5, beta: 0.25}

  - name: bias-shapes
    description: C broadcasts from every shape that it may have.
    matrix: {c: [[], [1], [1, 1], [4], [1, 4], [4, 1], [4, 4]], constant: [false, true]}
    inputs: [{shape: [4, 6]}, {shape: [6, 4], constant: $constant}, {shape: $c, constant: $constant}]
    attrs: {beta: 0.75}

  - name: bias-column
    description: A column of biases, when rows and columns differ in number.
    inputs: [{shape: [3, 6]}, {shape: [6, 17]}, {shape: [3, 1]}]
    dtypes: [float16, float32, float64]

  - name: scales
    description: Scales of 0, 1 and -1 have short cuts.
    matrix: {alpha: [0, 1, -1, 0.1], beta: [0, 1, -1, 3.3]}
    inputs: [{shape: [3, 7]}, {shape: [7, 5], constant: true}, {shape: [5], constant: true}]
    attrs: {alpha: $alpha, beta: $beta}

  - name: scales-of-dtypes
    description: Whole scales leave integers exact, and a scale is not rounded to a half type.
    inputs: [{shape: [3, 7]}, {shape: [7, 5]}, {shape: [3, 5]}]
    attrs: {alpha: 257, beta: 3}
    dtypes: [bfloat16, float64, int32, int64, uint32]

  - name: no-bias
    description: Without C, beta has nothing to scale.
    matrix: {beta: [null, 2], constant: [false, true]}
    inputs: [{shape: [3, 7]}, {shape: [5, 7], constant: $constant}]
    attrs: {transB: true, alpha: 0.5, beta: $beta}

  - name: inner-tails
    description: Inner sizes either side of each vector width; the sums are exact, so a lost term shows.
    matrix: {k: [1, 2, 3, 8, 9, 15, 17, 33, 65, 129, 257]}
    inputs: [{shape: [3, $k]}, {shape: [$k, 5]}, {shape: [5]}]
    fills: [exact]

  - name: blocks
    description: Past one block of any size, C must still be added once and each scale applied once.
    matrix:
      size: [{m: 3, k: 1031, n: 5}, {m: 1, k: 4099, n: 3}, {m: 263, k: 3, n: 3}, {m: 2, k: 3, n: 1031},
             {m: 67, k: 131, n: 69}]
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.n, $size.k]}, {}]
    attrs: {transB: true, alpha: 0.5, beta: 2}
    dtypes: [float16, float32]
    fills: [exact]

  - name: plain-blocks
    description: Long exact sums and several tiles, for a kernel that has none of the attrs.
    matrix: {size: [{m: 2, k: 4099, n: 3}, {m: 67, k: 35, n: 131}]}
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.k, $size.n]}, {shape: [$size.n]}]
    dtypes: [float16, float32]
    fills: [exact]

  - name: narrow-accumulator
    description: A long sum of positive terms stalls in an accumulator of the data's own precision.
    inputs: [{shape: [3, 521]}, {shape: [521, 3]}, {}]
    dtypes: [float16, bfloat16, float32]
    fills: [{uniform: [0.5, 1]}]

  - name: narrow-operands
    description: Odd 12-bit integers lose their last bit in TF32 or half arithmetic.
    matrix: {pair: [{a: odd, b: sparse}, {a: sparse, b: odd}]}
    inputs: [{shape: [17, 40], fill: $pair.a}, {shape: [40, 18], fill: $pair.b}, {fill: odd}]

  - name: subnormal-results
    description: Products of small float16 factors are subnormal, and not zero.
    inputs: [{shape: [4, 9]}, {shape: [9, 5]}]
    dtypes: [float16]
    fills: [{normal: [0, 0.002]}]

  - name: squares
    description: Operands of one shape, in whole vectors or not, and a product of a column and a row.
    matrix: {size: [{n: 16, k: 16}, {n: 19, k: 19}, {n: 4, k: 1}]}
    inputs: [{shape: [$size.n, $size.k]}, {}, {}]

  - name: outer-product
    description: A column times a row, with no C.
    inputs: [{shape: [4, 1]}, {shape: [1, 4]}]

  - name: empty
    description: With an inner size of zero the result is beta times C.
    matrix: {size: [{m: 0, k: 2, n: 3}, {m: 3, k: 2, n: 0}, {m: 3, k: 0, n: 2}], constant: [false, true]}
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.k, $size.n], constant: $constant}, {shape: [$size.n]}]
    attrs: {beta: 2}

  - name: empty-sums
    description: With an inner size of zero and no C, zeros must still be written.
    inputs: [{shape: [3, 0]}, {shape: [0, 2]}]
    dtypes: [float16, float32, float64]

  - name: special
    description: NaN and infinity in each operand reach their own elements and no others.
    matrix:
      trio: [{a: special, b: exact, c: exact}, {a: exact, b: special, c: exact}, {a: exact, b: exact, c: special}]
    inputs: [{shape: [13, 19], fill: $trio.a}, {shape: [19, 19], fill: $trio.b}, {fill: $trio.c}]
    dtypes: [float16, float32]

  - name: layouts
    description: The strides of an operand are not its shape's.
    inputs: [{shape: [5, 9]}, {shape: [9, 7]}, {}]
    layouts: [transposed, strided]

  - name: unread-bias
    description: With a beta of zero, BLAS does not read C; the formula makes NaN of it.
    advisory: true
    inputs: [{values: [[1, 2]]}, {values: [[1, 3], [2, 4]]}, {values: [nan, inf]}]
    attrs: {beta: 0}
    expect: [{values: [[5, 11]]}]

  - name: fractions-of-integers
    description: ONNX does not say how an integer result with a fractional scale is rounded.
    advisory: true
    inputs: [{shape: [3, 4]}, {shape: [4, 5]}, {}]
    attrs: {alpha: 0.5, beta: 1.5}
    dtypes: [int32]

  - name: invalid
    description: Inner sizes that differ, a batch, and a C that does not broadcast or is the larger.
    advisory: true
    matrix:
      trio: [{a: [2, 3], b: [4, 2], c: [2]}, {a: [2, 2, 3], b: [3, 2], c: [2]},
             {a: [2, 3], b: [3, 4], c: [2]}, {a: [1, 3], b: [3, 4], c: [2, 4]}]
    inputs: [{shape: $trio.a}, {shape: $trio.b}, {shape: $trio.c}]
    expect: error

  - name: narrow-factors-in-tiles
    description: A library may turn to TF32 only for matrices that fill its tiles.
    inputs: [{shape: [128, 128], fill: odd}, {shape: [128, 128], fill: sparse}]

  - name: transposed-tiles
    description: Each pair of transposes has its own tiled loop, with whole tiles and with partial ones.
    matrix: {n: [128, 131], transA: [false, true], transB: [false, true]}
    inputs: [{shape: [$n, $n]}, {shape: [$n, $n]}, {shape: [$n]}]
    attrs: {transA: $transA, transB: $transB}
    fills: [exact]

  - name: sweep
    description: Shapes either side of the tile widths, crossed with the flags.
    tier: full
    matrix: {ta: [false, true], tb: [false, true], constant: [false, true]}
    shapes: [[1, 33], [33, 1], [12, 17], [65, 130], [259, 31]]
    inputs: [{}, {constant: $constant}, {}]
    attrs: {transA: $ta, transB: $tb, alpha: 1.3, beta: 0.7}
    dtypes: [float16, bfloat16, float32, float64]
