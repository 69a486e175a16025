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

  - name: special-by-packed-weights
    description: The same in the kernels for one row and for many that pack constant weights.
    matrix: {rows: [1, 39], pair: [{a: special, b: exact}, {a: exact, b: special}]}
    inputs: [{shape: [$rows, 67], fill: $pair.a}, {shape: [67, 80], fill: $pair.b, constant: true}]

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

  - name: round-sizes
    description: Each size runs through small counts, powers of two and model widths, where tiles have no remainder.
    matrix:
      size: [{m: 4, k: 12, n: 32}, {m: 5, k: 13, n: 48}, {m: 6, k: 14, n: 64}, {m: 8, k: 15, n: 80},
             {m: 9, k: 16, n: 96}, {m: 10, k: 17, n: 128}, {m: 11, k: 24, n: 160},
             {m: 12, k: 32, n: 4}, {m: 13, k: 48, n: 5}, {m: 14, k: 64, n: 6}, {m: 15, k: 80, n: 8},
             {m: 16, k: 96, n: 9}, {m: 17, k: 128, n: 10}, {m: 24, k: 160, n: 11},
             {m: 32, k: 4, n: 12}, {m: 48, k: 5, n: 13}, {m: 64, k: 6, n: 14}, {m: 80, k: 8, n: 15},
             {m: 96, k: 9, n: 16}, {m: 128, k: 10, n: 17}, {m: 160, k: 11, n: 24},
             {m: 2, k: 192, n: 16}, {m: 4, k: 256, n: 5}, {m: 256, k: 5, n: 4}, {m: 5, k: 4, n: 256},
             {m: 3, k: 384, n: 32}, {m: 384, k: 32, n: 3}, {m: 32, k: 3, n: 384}, {m: 8, k: 512, n: 2},
             {m: 512, k: 2, n: 8}, {m: 2, k: 8, n: 512}, {m: 16, k: 768, n: 6}, {m: 768, k: 6, n: 16},
             {m: 6, k: 16, n: 768}, {m: 5, k: 1024, n: 4}, {m: 1024, k: 4, n: 5},
             {m: 4, k: 5, n: 1024}, {m: 32, k: 1536, n: 3}, {m: 2, k: 2048, n: 2},
             {m: 2048, k: 2, n: 2}, {m: 2, k: 2, n: 2048}, {m: 6, k: 3072, n: 4},
             {m: 3072, k: 4, n: 6}, {m: 4, k: 6, n: 3072}, {m: 4, k: 4096, n: 3},
             {m: 4096, k: 3, n: 4}, {m: 3, k: 4, n: 4096}, {m: 3, k: 8192, n: 8}]
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.k, $size.n]}]
    fills: [exact]

  - name: crossed-sizes
    description: A vector, part of a tile, whole tiles and several cache blocks, in every combination.
    matrix: {m: [1, 3, 64, 261], k: [2, 32, 96, 521], n: [1, 8, 128, 263]}
    inputs: [{shape: [$m, $k]}, {shape: [$k, $n]}]
    fills: [exact]

  - name: sizes-of-dtypes
    description: Each dtype has its own tiles, whole and partial, and its own kernels for vectors.
    matrix:
      size: [{m: 1, k: 64, n: 40}, {m: 16, k: 32, n: 16}, {m: 64, k: 128, n: 64},
             {m: 35, k: 264, n: 37}, {m: 40, k: 24, n: 1}]
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.k, $size.n]}]
    dtypes: [float16, bfloat16, float64, int32]
    fills: [exact]

  - name: packed-blocks
    description: A constant B is packed in panels, of which there are several each way.
    matrix:
      size: [{m: 1, k: 768, n: 96}, {m: 5, k: 300, n: 270}, {m: 33, k: 512, n: 64},
             {m: 4, k: 64, n: 1024}]
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.k, $size.n], constant: true}]
    fills: [exact]

  - name: round-batches
    description: Batches of each size, over whole tiles, vectors and long sums, shared or not.
    matrix:
      pair: [{a: [4, 16, 32], b: [4, 32, 16]}, {a: [5, 1, 64], b: [5, 64, 33]},
             {a: [7, 33, 64], b: [7, 64, 1]}, {a: [8, 8, 8], b: [8, 8, 8]},
             {a: [2, 6, 32, 64], b: [2, 6, 64, 32]}, {a: [16, 5, 300], b: [300, 17]},
             {a: [35, 40], b: [9, 40, 33]}, {a: [17, 3, 3], b: [17, 3, 3]},
             {a: [64, 4, 4], b: [64, 4, 4]}, {a: [1024, 2, 2], b: [1024, 2, 2]},
             {a: [2, 1, 33, 40], b: [1, 3, 40, 35]}, {a: [300], b: [3, 300, 40]},
             {a: [3, 40, 300], b: [300]}, {a: [4096], b: [4096]}]
    inputs: [{shape: $pair.a}, {shape: $pair.b}]
    fills: [exact]

  - name: equal-counts
    description: Batches of one size, or of one matrix, still broadcast by their shapes.
    matrix:
      pair: [{a: [2, 1, 2, 3], b: [1, 2, 3, 2]}, {a: [3, 2, 3], b: [3, 1, 3, 2]},
             {a: [2, 3, 1, 2, 2], b: [2, 1, 3, 2, 2]}, {a: [1, 1, 2, 3], b: [3, 4]},
             {a: [1, 2, 3], b: [3, 3, 3]}, {a: [3, 3, 3, 3], b: [3, 3, 3]},
             {a: [3, 1, 1], b: [3, 1, 1]}]
    inputs: [{shape: $pair.a}, {shape: $pair.b}]

  - name: past-the-grid
    description: More matrices, rows or columns than a grid has blocks, and a sum of more than 2^18 terms.
    matrix:
      pair: [{a: [70001, 1, 2], b: [70001, 2, 2]}, {a: [70001, 2], b: [2, 3]},
             {a: [2, 2], b: [2, 70001]}, {a: [1, 270001], b: [270001, 2]},
             {a: [1031, 2], b: [2, 1033]}]
    inputs: [{shape: $pair.a}, {shape: $pair.b}]
    fills: [exact]

  - name: subnormal-factors
    description: A float16 subnormal in either operand is not read as zero.
    dtypes: [float16]
    matrix: {deviation: [{a: 2e-5, b: 100}, {a: 100, b: 2e-5}]}
    inputs:
      - {shape: [5, 24], fill: {normal: [0, $deviation.a]}}
      - {shape: [24, 18], fill: {normal: [0, $deviation.b]}}

  - name: factors-past-float16
    description: Either operand may lie above or below float16's range, while the products are ordinary.
    dtypes: [bfloat16, float32]
    matrix: {deviation: [{a: 1e-10, b: 1e10}, {a: 1e10, b: 1e-10}]}
    inputs:
      - {shape: [5, 24], fill: {normal: [0, $deviation.a]}}
      - {shape: [24, 18], fill: {normal: [0, $deviation.b]}}

  - name: stored-partial-sums
    description: The sums are exact in float32, so one that is stored in a half type between blocks shows.
    inputs: [{shape: [17, 1031], fill: odd}, {shape: [1031, 9], fill: sparse}]
    dtypes: [float16, bfloat16]

  - name: special-of-dtypes
    description: NaN and infinity stay in their row or column in whole tiles, and in the other dtypes.
    matrix: {pair: [{a: special, b: exact}, {a: exact, b: special}]}
    inputs: [{shape: [32, 35], fill: $pair.a}, {shape: [35, 32], fill: $pair.b}]
    dtypes: [bfloat16, float64]

  - name: one-layout
    description: One operand alone is transposed or unaligned, in whole tiles.
    matrix:
      pair: [{a: transposed, b: contiguous}, {a: contiguous, b: transposed}, {a: contiguous, b: unaligned}]
    inputs: [{shape: [32, 16], layout: $pair.a}, {shape: [16, 48], layout: $pair.b}]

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

  - name: one-wide-factor
    description: Either factor may fill more than half of the bits, when the other is small.
    matrix:
      wide: [{type: int32, a: 3e7, b: 3}, {type: int32, a: 3, b: 3e7},
             {type: int64, a: 1e17, b: 3}, {type: int64, a: 3, b: 1e17}]
    inputs:
      - {shape: [5, 19], dtype: $wide.type, fill: {uniform: [0, $wide.a]}}
      - {shape: [19, 18], dtype: $wide.type, fill: {uniform: [0, $wide.b]}}

  - name: no-rows-by-constant-batches
    description: An operand without rows is broadcast over the batches of constant weights.
    inputs: [{shape: [0, 4]}, {shape: [2, 4, 2], constant: true}]

  - name: real-inner-size
    description: The longest inner size of a large model, of which its companion shows one lost term.
    inputs: [{shape: [2, 28672]}, {shape: [28672, 3]}]

  - name: real-inner-size-of-dtypes
    description: The same in whole tiles, for one row and for several.
    tier: full
    matrix: {rows: [1, 8]}
    inputs: [{shape: [$rows, 28672]}, {shape: [28672, 32]}]
    dtypes: [float16, bfloat16, float32]

  - name: first-opsets
    from: ../shared/versions.yaml
