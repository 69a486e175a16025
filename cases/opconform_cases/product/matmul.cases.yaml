op: MatMul
cases:
  - name: worked
    description: Each element is a row of A times a column of B.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [[7, 8], [9, 10], [11, 12]]}]
    expect: [{values: [[58, 64], [139, 154]]}]

  - name: dtypes
    description: Every dtype, over a vector body and a tail, with ordinary and with the largest factors.
    inputs: [{shape: [5, 19]}, {shape: [19, 18]}]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    fills: [uniform, extremes]

  - name: old-opset
    description: The version before bfloat16.
    opset: 11
    inputs: [{shape: [2, 3, 7]}, {shape: [7, 5]}]
    dtypes: [float32, int64]

  - name: inner-tails
    description: Inner sizes either side of each vector width; the sums are exact, so a lost term shows.
    matrix: {k: [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 33, 63, 65, 127, 129, 257]}
    inputs: [{shape: [3, $k]}, {shape: [$k, 5]}]
    fills: [exact]

  - name: tiles
    description: Whole and partial tiles of rows and columns, with B packed beforehand or not.
    matrix:
      size: [{m: 1, n: 1}, {m: 1, n: 67}, {m: 67, n: 1}, {m: 2, n: 15}, {m: 7, n: 33}, {m: 16, n: 16},
             {m: 13, n: 131}, {m: 131, n: 17}, {m: 67, n: 67}]
      constant: [false, true]
    inputs: [{shape: [$size.m, 11]}, {shape: [11, $size.n], constant: $constant}]

  - name: blocks
    description: Each size in turn passes the blocks that kernels work in, and the sums stay exact.
    matrix:
      size: [{m: 3, k: 1031, n: 5}, {m: 1, k: 4099, n: 3}, {m: 1031, k: 3, n: 3}, {m: 2, k: 3, n: 1031},
             {m: 67, k: 131, n: 133}]
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.k, $size.n]}]
    dtypes: [float16, float32]
    fills: [exact]

  - name: narrow-accumulator
    description: A long sum of positive terms stalls in an accumulator of the data's own precision.
    inputs: [{shape: [3, 521]}, {shape: [521, 3]}]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [{uniform: [0.5, 1]}]

  - name: narrow-factors
    description: Odd 12-bit integers lose their last bit in TF32 or half arithmetic.
    matrix: {pair: [{a: odd, b: sparse}, {a: sparse, b: odd}]}
    inputs: [{shape: [17, 40], fill: $pair.a}, {shape: [40, 18], fill: $pair.b}]

  - name: wide-partial-sums
    description: Products and partial sums pass float16's range, and the result does not.
    inputs: [{values: [[300, 300, -300, -300, 1]]}, {values: [[300], [256], [300], [256], [3]]}]
    dtypes: [float16]
    expect: [{values: [[3]]}]

  - name: small-and-large
    description: Results far from 1 get through no absolute threshold.
    matrix: {deviation: [1e-12, 1e12]}
    inputs:
      - {shape: [4, 9], fill: {normal: [0, $deviation]}}
      - {shape: [9, 5], fill: {normal: [0, $deviation]}}

  - name: subnormal-results
    description: Products of small float16 factors are subnormal, and not zero.
    inputs: [{shape: [4, 9]}, {shape: [9, 5]}]
    dtypes: [float16]
    fills: [{normal: [0, 0.002]}]

  - name: vectors
    description: A vector is a row on the left and a column on the right, and its axis is dropped.
    matrix:
      pair: [{a: [5], b: [5]}, {a: [5], b: [5, 3]}, {a: [3, 5], b: [5]}, {a: [5], b: [2, 5, 3]},
             {a: [2, 3, 5], b: [5]}, {a: [4], b: [2, 4, 4, 4]}, {a: [4, 4, 4], b: [4]}, {a: [1], b: [1]}]
      constant: [false, true]
    inputs: [{shape: $pair.a}, {shape: $pair.b, constant: $constant}]

  - name: batches
    description: Leading axes broadcast both ways.
    matrix:
      pair: [{a: [3, 4, 5], b: [3, 5, 2]}, {a: [3, 4, 5], b: [5, 2]}, {a: [4, 5], b: [3, 5, 2]},
             {a: [3, 4, 5], b: [1, 1, 5, 2]}, {a: [2, 1, 4, 5], b: [3, 5, 2]}, {a: [1, 3, 1, 5], b: [2, 1, 5, 1]},
             {a: [2, 3, 4, 4], b: [2, 1, 4, 4]}, {a: [2, 1, 2, 1, 3, 4], b: [1, 3, 2, 2, 4, 3]}]
      constant: [false, true]
    inputs: [{shape: $pair.a}, {shape: $pair.b, constant: $constant}]

  - name: batches-of-dtypes
    description: Other dtypes have batch loops of their own.
    inputs: [{shape: [2, 1, 4, 5]}, {shape: [3, 5, 2]}]
    dtypes: [float16, bfloat16, float64, int32, int64]

  - name: constant-left
    description: A constant A may be packed or swapped with B.
    inputs: [{shape: [7, 9], constant: true}, {shape: [2, 9, 5]}]

  - name: empty
    description: A zero in each place; an inner size of zero gives zeros, which must be written.
    matrix:
      pair: [{a: [0, 2], b: [2, 3]}, {a: [3, 2], b: [2, 0]}, {a: [3, 0], b: [0, 2]}, {a: [0, 2], b: [2]},
             {a: [2], b: [2, 0]}, {a: [0], b: [0]}, {a: [3, 0], b: [0]}, {a: [0, 3, 2], b: [2, 4]},
             {a: [1, 3, 2], b: [0, 2, 4]}, {a: [2, 3, 0], b: [2, 0, 4]}, {a: [2], b: [0, 2, 3]}]
    inputs: [{shape: $pair.a}, {shape: $pair.b}]

  - name: empty-sums
    description: An inner size of zero gives zeros in the other kernels too.
    matrix: {constant: [false, true]}
    inputs: [{shape: [3, 0]}, {shape: [0, 2], constant: $constant}]
    dtypes: [float16, float64, int32]

  - name: special
    description: NaN and infinity reach their own row or column and no other.
    matrix: {pair: [{a: special, b: exact}, {a: exact, b: special}]}
    inputs: [{shape: [13, 19], fill: $pair.a}, {shape: [19, 19], fill: $pair.b}]
    dtypes: [float16, float32]

  - name: zero-times-infinity
    description: A kernel that skips zero factors loses the NaN.
    matrix: {constant: [false, true]}
    inputs: [{values: [[0, 1], [1, 1], [1, inf]]}, {values: [[inf, 1], [1, 0]], constant: $constant}]
    expect: [{values: [[nan, 0], [inf, 1], [inf, nan]]}]

  - name: layouts
    description: The strides of an operand are not its shape's.
    inputs: [{shape: [2, 5, 9]}, {shape: [9, 7]}]
    layouts: [transposed, strided, reversed, unaligned]

  - name: invalid
    description: Inner sizes that differ, batches that do not broadcast, and a scalar.
    advisory: true
    matrix:
      pair: [{a: [2, 3], b: [4, 2]}, {a: [2, 3], b: [1, 2]}, {a: [2, 2, 3], b: [3, 3, 2]}, {a: [], b: [2]}]
    inputs: [{shape: $pair.a}, {shape: $pair.b}]
    expect: error

  - name: several-large-sizes
    description: Tiled, split and batched paths start only when two or three sizes are large at once.
    matrix:
      pair:
        - {a: [128, 256], b: [256, 128]}
        - {a: [35, 521], b: [521, 37]}
        - {a: [1, 263], b: [263, 131]}
        - {a: [579, 5], b: [5, 131]}
        - {a: [19, 5], b: [5, 1031]}
        - {a: [2, 67, 9], b: [2, 9, 131]}
        - {a: [3, 2, 1031], b: [3, 1031, 3]}
        - {a: [263, 2, 3], b: [263, 3, 2]}
    inputs: [{shape: $pair.a}, {shape: $pair.b}]
    dtypes: [float16, float32]
    fills: [exact]

  - name: narrow-factors-in-tiles
    description: A library may turn to TF32 only for matrices that fill its tiles.
    inputs: [{shape: [128, 128], fill: odd}, {shape: [128, 128], fill: sparse}]

  - name: sweep
    description: Sizes either side of the tile widths, crossed.
    tier: full
    matrix: {m: [1, 5, 12, 33], k: [1, 8, 37, 259], n: [1, 8, 17, 65]}
    inputs: [{shape: [$m, $k]}, {shape: [$k, $n]}]
    dtypes: [float16, bfloat16, float32]

  - name: large
    description: Several cache blocks each way, enough to be shared among threads.
    tier: full
    matrix: {constant: [false, true]}
    inputs: [{shape: [263, 521]}, {shape: [521, 271], constant: $constant}]
    dtypes: [float16, float32, float64, int32]
    fills: [exact]
