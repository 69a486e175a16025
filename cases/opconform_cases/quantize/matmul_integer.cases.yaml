op: MatMulInteger
dtypes: [uint8]
cases:
  - name: worked
    description: Each operand loses its zero point before the product.
    inputs: [{values: [[3, 4], [5, 6]]}, {values: [[2], [4]]}, {values: 1}, {values: 1}]
    expect: [{values: [[11], [19]]}]

  - name: signs
    description: Each operand is signed or not, on its own.
    dtypes: [uint8, int8]
    matrix: {b: [uint8, int8]}
    inputs: [{shape: [5, 37]}, {shape: [37, 19], dtype: $b}, {}, {}]

  - name: sizes
    description: Each of the three sizes about the tile widths, and a long sum.
    dtypes: [uint8, int8]
    matrix:
      size:
        - {m: 1, k: 1, n: 1}
        - {m: 5, k: 1, n: 7}
        - {m: 1, k: 67, n: 33}
        - {m: 17, k: 3, n: 1}
        - {m: 4, k: 16, n: 16}
        - {m: 7, k: 130, n: 65}
        - {m: 67, k: 5, n: 71}
        - {m: 2, k: 1031, n: 5}
        - {m: 2, k: 9, n: 259}
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.k, $size.n]}, {}, {}]

  - name: batches
    description: Batches broadcast, and a vector is a row or a column.
    dtypes: [uint8, int8]
    matrix:
      pair:
        - {a: [2, 3, 5], b: [5, 4]}
        - {a: [3, 5], b: [2, 5, 4]}
        - {a: [2, 1, 3, 5], b: [3, 5, 4]}
        - {a: [5], b: [2, 5, 4]}
        - {a: [2, 3, 5], b: [5]}
        - {a: [5], b: [5]}
    inputs: &paired [{shape: $pair.a}, {shape: $pair.b}, {}, {}]

  - name: empty
    description: A zero in each dimension; a sum of nothing is a real 0.
    matrix:
      pair:
        - {a: [0, 3], b: [3, 2]}
        - {a: [2, 3], b: [3, 0]}
        - {a: [2, 0], b: [0, 3]}
        - {a: [0, 2, 3], b: [3, 2]}
        - {a: [0, 2], b: [2]}
    inputs: *paired

  - name: per-column
    description: B may have parameters for each column, and runtimes pack a constant one.
    dtypes: [uint8, int8]
    matrix: {known: [false, true]}
    inputs: [{shape: [9, 9]}, {shape: [9, 9], constant: $known}, {}, {shape: [9], constant: $known}]

  - name: per-row
    description: A may have parameters for each row.
    inputs: [{shape: [9, 9]}, {shape: [9, 9]}, {shape: [9]}, {}]

  - name: per-column-in-batches
    description: With batches, the parameters have the rank of their operand.
    inputs: [{shape: [2, 3, 5]}, {shape: [2, 5, 4]}, {}, {shape: [2, 1, 4]}]

  - name: constant-weights
    description: The usual model, whose signed weights are known and centred on 0.
    dtypes: [uint8, int8]
    inputs:
      - {shape: [5, 67]}
      - {shape: [67, 19], dtype: int8, constant: true}
      - {constant: true}
      - {values: 0, constant: true}

  - name: extremes
    description: Pairs of products at the types' ends overflow 16 bits.
    dtypes: [uint8, int8]
    matrix: {b: [uint8, int8]}
    fills: [extremes]
    inputs: [{shape: [5, 37]}, {shape: [37, 19], dtype: $b}, {}, {}]

  - name: layouts
    description: The operands need not be contiguous.
    shapes: [[5, 19]]
    layouts: [transposed, strided]
    inputs: [{}, {}, {}, {}]

  - name: zero-points-left-out
    description: Each is then 0.
    dtypes: [uint8, int8]
    matrix: {zero: [{a: null, b: null}, {a: {}, b: null}, {a: null, b: {}}]}
    inputs: [{shape: [5, 37]}, {}, $zero.a, $zero.b]

  - name: one-element-zero-points
    description: A tensor of one zero point is for the whole operand.
    inputs: [{shape: [5, 1]}, {shape: [1, 1]}, {shape: [1]}, {shape: [1]}]

  - name: outer-product
    description: A column times a row.
    inputs: [{values: [[1], [2]]}, {values: [[3, 4]]}]
    expect: [{values: [[3, 4], [6, 8]]}]

  - name: no-terms
    description: A sum of nothing is 0, and must still be written.
    inputs: [{shape: [2, 0]}, {shape: [0, 3]}]
    expect: [{shape: [2, 3], values: 0}]

  - name: largest-pair
    description: Two products whose sum is past 16 bits, where AVX2 saturates.
    opset: 18
    inputs: [{values: [[255, 255]]}, {values: [[127], [127]], dtype: int8}]
    expect: [{values: [[64770]]}]

  - name: past-float32
    description: Sums that float32 cannot hold.
    dtypes: [uint8, int8]
    inputs: [{shape: [3, 4099], fill: {uniform: [100, 128]}}, {fill: {uniform: [100, 128]}}]

  - name: inner-sizes-differ
    description: A has three columns and B two rows.
    advisory: true
    inputs: [{shape: [2, 3]}, {shape: [2, 3]}, {}, {}]
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    dtypes: [uint8, int8]
    inputs: [{shape: [259, 19]}, {shape: [19, 257]}, {}, {}]

  - name: per-column-past-a-panel
    description: Each panel of columns must move on to its own parameters, also for a single row.
    matrix: {m: [1, 5], known: [false, true]}
    inputs: [{shape: [$m, 9]}, {shape: [9, 259], constant: $known}, {}, {shape: [259], constant: $known}]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    matrix:
      size: [{m: 1, k: 256, n: 128}, {m: 2, k: 32, n: 1024}, {m: 3, k: 12, n: 48}, {m: 6, k: 96, n: 24},
             {m: 8, k: 2048, n: 8}, {m: 32, k: 32, n: 32}, {m: 64, k: 128, n: 64}, {m: 256, k: 4, n: 4},
             {m: 128, k: 64, n: 1}, {m: 16, k: 512, n: 96}]
    # Weights of 7 bits, so that processors that add two products in 16 bits are right too.
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.k, $size.n], dtype: int8, fill: {uniform: [-64, 64]}}, {}, {}]

  - name: larger-batches
    description: Each matrix of a batch has its own sums of rows and columns, which correct for the zero points.
    matrix:
      pair:
        - {a: [4, 4, 4], b: [4, 4, 4], each: []}
        - {a: [2, 3, 5, 32], b: [2, 1, 32, 16], each: []}
        - {a: [1, 9, 16], b: [3, 16, 20], each: []}
        - {a: [3, 1, 40], b: [40, 33], each: [33]}
        - {a: [2, 17, 64], b: [64, 64], each: [64]}
    dtypes: [uint8, int8]
    inputs: [{shape: $pair.a}, {shape: $pair.b}, {}, {shape: $pair.each}]

  - name: per-row-and-column
    description: Zero points of rows and of columns meet, past a tile of each.
    inputs: [{shape: [67, 20]}, {shape: [20, 35]}, {shape: [67]}, {shape: [35]}]

  - name: past-the-grid
    description: More batches than a grid has blocks, and more results than a capped grid has threads.
    inputs: [{shape: [65543, 1, 2]}, {shape: [2, 5]}, {}, {}]

  - name: every-size
    description: The sizes crossed, past the blocks of the larger kernels.
    tier: full
    dtypes: [uint8, int8]
    matrix: {m: [1, 6, 131], k: [2, 63, 517], n: [15, 64, 133]}
    inputs: [{shape: [$m, $k]}, {shape: [$k, $n]}, {}, {}]
