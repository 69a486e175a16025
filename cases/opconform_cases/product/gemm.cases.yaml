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

  - {name: subnormal-results, from: matmul.cases.yaml}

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
    inputs: [{values: [[1, 2]]}, {values: [[1, 3], [2, 4]]}, {values: [nan, inf]}]
    attrs: {beta: 0}

  - name: fractions-of-integers
    description: ONNX does not say how an integer result with a fractional scale is rounded.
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

  - {name: narrow-factors-in-tiles, from: matmul.cases.yaml}

  - name: transposed-tiles
    description: Each pair of transposes has its own tiled loop, with whole tiles and with partial ones.
    matrix: {n: [128, 131], transA: [false, true], transB: [false, true]}
    inputs: [{shape: [$n, $n]}, {shape: [$n, $n]}, {shape: [$n]}]
    attrs: {transA: $transA, transB: $transB}
    fills: [exact]

  - name: round-sizes
    description: Each size runs through small counts, powers of two and model widths, where tiles have no remainder.
    matrix:
      size: [{m: 4, k: 12, n: 32}, {m: 5, k: 13, n: 48}, {m: 6, k: 14, n: 64}, {m: 8, k: 15, n: 80},
             {m: 9, k: 16, n: 96}, {m: 10, k: 17, n: 128}, {m: 11, k: 24, n: 160},
             {m: 12, k: 32, n: 4}, {m: 13, k: 48, n: 5}, {m: 14, k: 64, n: 6}, {m: 15, k: 80, n: 8},
             {m: 16, k: 96, n: 9}, {m: 17, k: 128, n: 10}, {m: 24, k: 160, n: 11},
             {m: 32, k: 4, n: 12}, {m: 48, k: 5, n: 13}, {m: 64, k: 6, n: 14}, {m: 80, k: 8, n: 15},
             {m: 96, k: 9, n: 16}, {m: 128, k: 10, n: 17}, {m: 160, k: 11, n: 24},
             {m: 4, k: 256, n: 5}, {m: 256, k: 5, n: 4}, {m: 5, k: 4, n: 256}, {m: 5, k: 1024, n: 4},
             {m: 1024, k: 4, n: 5}, {m: 4, k: 5, n: 1024}, {m: 4, k: 4096, n: 3},
             {m: 4096, k: 3, n: 4}, {m: 3, k: 4, n: 4096}]
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.k, $size.n]}, {shape: [$size.n]}]
    fills: [exact]

  - name: linear-layers
    description: A transposed B at the widths of real layers, for one token and for many.
    matrix:
      size: [{m: 1, k: 768, n: 96}, {m: 1, k: 64, n: 1024}, {m: 2, k: 4096, n: 8},
             {m: 8, k: 384, n: 128}, {m: 32, k: 128, n: 384}, {m: 256, k: 16, n: 32},
             {m: 261, k: 521, n: 5}]
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.n, $size.k]}, {shape: [$size.n]}]
    attrs: {transB: true}
    fills: [exact]

  - name: feature-pairs
    description: Every pair of a size class, a transpose, a scale, a shape of C and packing meets in some row.
    matrix:
      row:
        - {a: [1, 32], b: [32, 7], c: null, ta: 0, tb: 0, alpha: 1, beta: 0, packed: true}
        - {a: [1, 300], b: [300, 64], c: {shape: [1, 1]}, ta: 0, tb: 0, alpha: -0.5, beta: 2, packed: true}
        - {a: [5, 32], b: [32, 1], c: null, ta: 0, tb: 0, alpha: -0.5, beta: 2, packed: false}
        - {a: [5, 300], b: [300, 1], c: {shape: [5, 1]}, ta: 0, tb: 0, alpha: 1, beta: 1, packed: true}
        - {a: [64, 3], b: [3, 133], c: {shape: [64, 133]}, ta: 0, tb: 0, alpha: -0.5, beta: 1, packed: false}
        - {a: [64, 32], b: [32, 133], c: {shape: [64, 1]}, ta: 0, tb: 0, alpha: 1, beta: 2, packed: false}
        - {a: [133, 32], b: [32, 64], c: {shape: []}, ta: 0, tb: 0, alpha: 1, beta: 0, packed: false}
        - {a: [133, 300], b: [300, 133], c: {shape: [133]}, ta: 0, tb: 0, alpha: -0.5, beta: 1, packed: true}
        - {a: [133, 300], b: [300, 1], c: {shape: [133, 1]}, ta: 0, tb: 0, alpha: -0.5, beta: 2, packed: true}
        - {a: [1, 3], b: [64, 3], c: null, ta: 0, tb: 1, alpha: 1, beta: 1, packed: true}
        - {a: [1, 32], b: [7, 32], c: {shape: [1, 7]}, ta: 0, tb: 1, alpha: -0.5, beta: 1, packed: false}
        - {a: [5, 300], b: [7, 300], c: {shape: [5, 1]}, ta: 0, tb: 1, alpha: -0.5, beta: 0, packed: false}
        - {a: [64, 3], b: [1, 3], c: {shape: [64, 1]}, ta: 0, tb: 1, alpha: 1, beta: 0, packed: false}
        - {a: [64, 3], b: [64, 3], c: {shape: [64]}, ta: 0, tb: 1, alpha: 1, beta: 2, packed: false}
        - {a: [64, 300], b: [7, 300], c: {shape: []}, ta: 0, tb: 1, alpha: -0.5, beta: 2, packed: true}
        - {a: [133, 3], b: [133, 3], c: {shape: []}, ta: 0, tb: 1, alpha: 1, beta: 0, packed: true}
        - {a: [3, 1], b: [3, 1], c: {shape: []}, ta: 1, tb: 0, alpha: -0.5, beta: 2, packed: false}
        - {a: [3, 5], b: [3, 133], c: {shape: []}, ta: 1, tb: 0, alpha: 1, beta: 1, packed: false}
        - {a: [300, 5], b: [300, 7], c: {shape: [7]}, ta: 1, tb: 0, alpha: 1, beta: 2, packed: false}
        - {a: [3, 64], b: [3, 7], c: null, ta: 1, tb: 0, alpha: -0.5, beta: 0, packed: true}
        - {a: [300, 64], b: [300, 64], c: {shape: [64, 64]}, ta: 1, tb: 0, alpha: 1, beta: 0, packed: true}
        - {a: [32, 1], b: [64, 32], c: {shape: []}, ta: 1, tb: 1, alpha: -0.5, beta: 1, packed: true}
        - {a: [300, 1], b: [133, 300], c: null, ta: 1, tb: 1, alpha: -0.5, beta: 0, packed: false}
        - {a: [300, 1], b: [1, 300], c: {shape: [1]}, ta: 1, tb: 1, alpha: 1, beta: 1, packed: false}
        - {a: [3, 5], b: [64, 3], c: {shape: [64]}, ta: 1, tb: 1, alpha: -0.5, beta: 0, packed: true}
        - {a: [32, 5], b: [133, 32], c: {shape: [5, 133]}, ta: 1, tb: 1, alpha: 1, beta: 2, packed: true}
        - {a: [32, 64], b: [7, 32], c: {shape: [7]}, ta: 1, tb: 1, alpha: 1, beta: 1, packed: true}
        - {a: [3, 133], b: [7, 3], c: {shape: [133, 1]}, ta: 1, tb: 1, alpha: 1, beta: 2, packed: false}
        - {a: [32, 133], b: [1, 32], c: {shape: [133, 1]}, ta: 1, tb: 1, alpha: -0.5, beta: 0, packed: true}
        - {a: [300, 133], b: [64, 300], c: null, ta: 1, tb: 1, alpha: -0.5, beta: 1, packed: false}
    inputs: [{shape: $row.a}, {shape: $row.b, constant: $row.packed}, $row.c]
    attrs: {transA: $row.ta, transB: $row.tb, alpha: $row.alpha, beta: $row.beta}
    dtypes: [float16, float32]
    fills: [exact]

  - name: transposes-of-dtypes
    description: The other dtypes have their own tiles for each pair of flags.
    matrix: {ta: [false, true], tb: [false, true]}
    inputs: [{shape: [40, 67]}, {}, {}]
    attrs: {transA: $ta, transB: $tb, alpha: 2, beta: -1}
    dtypes: [bfloat16, float64, int32]
    fills: [exact]

  - name: past-the-grid
    description: More rows or columns than a grid has blocks, and a sum of more than 2^18 terms.
    matrix:
      size: [{m: 70001, k: 2, n: 3}, {m: 2, k: 2, n: 70001}, {m: 1, k: 270001, n: 2}]
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.k, $size.n]}, {shape: [$size.n]}]
    fills: [exact]

  - {name: subnormal-factors, from: matmul.cases.yaml}
  - {name: factors-past-float16, from: matmul.cases.yaml}

  - name: wide-product
    description: The product passes float16's range until alpha scales it.
    inputs: [{shape: [3, 19], fill: {uniform: [100, 200]}}, {shape: [19, 5], fill: {uniform: [100, 200]}}]
    attrs: {alpha: 0.0078125}
    dtypes: [float16]

  - name: cancelling-bias
    description: C takes away most of the product, which must not have been rounded to a half type.
    inputs:
      - {shape: [5, 16], fill: {uniform: [0.9, 1.1]}}
      - {shape: [16, 18], fill: {uniform: [0.9, 1.1]}}
      - {shape: [18], fill: {constant: -16}}
    dtypes: [float16, bfloat16]

  - name: sweep
    description: Shapes either side of the tile widths, crossed with the flags.
    tier: full
    matrix: {ta: [false, true], tb: [false, true], constant: [false, true]}
    shapes: [[1, 33], [33, 1], [12, 17], [65, 130], [259, 31]]
    inputs: [{}, {constant: $constant}, {}]
    attrs: {transA: $ta, transB: $tb, alpha: 1.3, beta: 0.7}
    dtypes: [float16, bfloat16, float32, float64]

  - {name: one-wide-factor, from: matmul.cases.yaml}

  - name: square-bias-column
    description: A column of biases is no row, though it is as long as one.
    inputs: [{shape: [16, 16]}, {shape: [16, 16]}, {shape: [16, 1]}]

  - {name: real-inner-size, from: matmul.cases.yaml}

  - name: real-inner-size-of-dtypes
    description: The same in whole tiles, for one row and for several.
    tier: full
    matrix: {rows: [1, 8]}
    inputs: [{shape: [$rows, 28672]}, {shape: [28672, 32]}, {}]
    dtypes: [float16, bfloat16, float32]

  - name: first-opsets
    from: ../shared/versions.yaml
    opsets: [7, 9]
    shapes: null
    inputs: [{shape: [3, 19]}, {shape: [5, 19]}, {shape: [5]}]
    attrs: {transB: true, alpha: 0.5, beta: 2}

  - name: any-rank
    description: From opset 29 A may be a vector or a batch. `transA` swaps its last two axes, if it has two.
    opset: 29
    matrix:
      s:
        - {a: [19], transA: false, c: [5]}
        - {a: [19], transA: true, c: []}
        - {a: [2, 3, 19], transA: false, c: [2, 1, 5]}
        - {a: [2, 19, 3], transA: true, c: [3, 1]}
        - {a: [2, 2, 19, 3], transA: true, c: [2, 2, 3, 5]}
        - {a: [2, 0, 19], transA: false, c: [5]}
    inputs: [{shape: $s.a}, {shape: [5, 19]}, {shape: $s.c}]
    attrs: {transA: $s.transA, transB: true, alpha: 0.5, beta: -2}

  - name: batch-without-c
    description: A linear layer on a batch of sequences, in a half type and in integers.
    opset: 29
    dtypes: [float16, int32]
    inputs: [{shape: [2, 7, 33]}, {shape: [33, 17]}]

  - name: unread-c
    description: Opset 29 says that C does not contribute when `beta` is 0.
    opset: 29
    inputs: [{values: [1, 2]}, {values: [[1, 2], [3, 4]]}, {values: [nan, inf]}]
    attrs: {beta: 0}
    expect: [{values: [7, 10]}]
