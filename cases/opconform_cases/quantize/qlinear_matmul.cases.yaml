op: QLinearMatMul
dtypes: [uint8]
cases:
  - name: worked
    description: The sums 8 and 15 are scaled by a half; the tie 7.5 goes to even.
    inputs:
      - {values: [[3, 3], [4, 5]]}
      - {values: 4}
      - {values: 1}
      - {values: [[2], [4]]}
      - {values: 0.25}
      - {values: 1}
      - {values: 2}
      - {values: 101}
    expect: [{values: [[105], [109]]}]

  - name: signs
    description: Each operand is signed or not, on its own.
    dtypes: [uint8, int8]
    matrix: {b: [uint8, int8], y: [uint8, int8]}
    inputs: [{shape: [5, 37]}, {}, {}, {shape: [37, 19], dtype: $b}, {}, {}, {}, {dtype: $y}]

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
    inputs:
      - {shape: [$size.m, $size.k]}
      - {}
      - {}
      - {shape: [$size.k, $size.n]}
      - {}
      - {}
      - {}
      - {}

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
    inputs: &paired [{shape: $pair.a}, {}, {}, {shape: $pair.b}, {}, {}, {}, {}]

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
    inputs:
      - {shape: [9, 9]}
      - {}
      - {}
      - {shape: [9, 9], constant: $known}
      - {shape: [9], constant: $known}
      - {constant: $known}
      - {}
      - {}

  - name: per-row
    description: A may have parameters for each row.
    inputs: [{shape: [9, 9]}, {shape: [9]}, {}, {shape: [9, 9]}, {}, {}, {}, {}]

  - name: per-column-in-batches
    description: With batches, the parameters have the rank of their operand.
    inputs: [{shape: [2, 3, 5]}, {}, {}, {shape: [2, 5, 4]}, {shape: [2, 1, 4]}, {}, {}, {}]

  - name: constant-weights
    description: The usual model, whose signed weights are known and centred on 0.
    dtypes: [uint8, int8]
    inputs:
      - {shape: [5, 67]}
      - {constant: true}
      - {constant: true}
      - {shape: [67, 19], dtype: int8, constant: true}
      - {constant: true}
      - {values: 0, constant: true}
      - {constant: true}
      - {constant: true}

  - name: extremes
    description: Pairs of products at the types' ends overflow 16 bits.
    dtypes: [uint8, int8]
    matrix: {b: [uint8, int8]}
    fills: [extremes]
    inputs: [{shape: [5, 37]}, {}, {}, {shape: [37, 19], dtype: $b}, {}, {}, {}, {}]

  - name: layouts
    description: The operands need not be contiguous.
    shapes: [[5, 19]]
    layouts: [transposed, strided]
    inputs: [{}, {}, {}, {}, {}, {}, {}, {}]

  - name: ties
    description: With scales that are powers of two, halves go to even before the zero point.
    dtypes: [uint8, int8]
    inputs:
      - {shape: [9, 5], fill: {uniform: [0, 8]}}
      - {values: 0.5}
      - {values: 3}
      - {shape: [5, 19], fill: {uniform: [0, 8]}}
      - {values: 0.25}
      - {values: 4}
      - {values: 0.25}
      - {values: 51}

  - name: saturation
    description: Sums far beyond the type, on both sides, saturate.
    dtypes: [uint8, int8]
    matrix: {y_scale: [0.02, 1e-10]}
    inputs: [{shape: [5, 37]}, {}, {}, {}, {}, {}, {values: $y_scale}, {}]

  - name: half-scales
    description: From opset 21, the scales may be of a half type.
    matrix: {scales: [float16, bfloat16]}
    inputs: [{shape: [5, 37]}, {dtype: $scales}, {}, {}, {}, {}, {}, {}]

  - name: float8
    description: And the operands may be float8.
    dtypes: [float8_e4m3fn, float8_e5m2]
    shapes: [[5, 37]]

  - name: float8-special
    description: NaN spreads through them, and a sum of nothing is 0.
    dtypes: [float8_e5m2]
    shapes: [[13, 19], [3, 0]]
    fills: [special]

  - name: old-opsets
    description: The earlier version means the same.
    shapes: [[5, 37]]
    dtypes: [uint8, int8]
    opsets: [11, 18]

  - name: inner-sizes-differ
    description: A has three columns and B two rows.
    advisory: true
    inputs: [{shape: [2, 3]}, {}, {}, {shape: [2, 3]}, {}, {}, {}, {}]
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    dtypes: [uint8, int8]
    inputs: [{shape: [259, 19]}, {}, {}, {shape: [19, 257]}, {}, {}, {}, {}]

  - name: per-column-past-a-panel
    description: Each panel of columns must move on to its own parameters, also for a single row.
    matrix: {m: [1, 5], known: [false, true]}
    inputs:
      - {shape: [$m, 9]}
      - {}
      - {}
      - {shape: [9, 259], constant: $known}
      - {shape: [259], constant: $known}
      - {constant: $known}
      - {}
      - {}

  - name: multiplier-over-one
    description: A fixed-point multiplier that only shifts right cannot scale a sum up.
    dtypes: [uint8, int8]
    inputs:
      - {shape: [9, 3], fill: {uniform: [0, 5]}}
      - {values: 1.5}
      - {values: 2}
      - {shape: [3, 19], fill: {uniform: [0, 5]}}
      - {values: 1}
      - {values: 2}
      - {values: 0.5}
      - {values: 51}

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    matrix:
      size: [{m: 1, k: 256, n: 128}, {m: 2, k: 32, n: 1024}, {m: 3, k: 12, n: 48}, {m: 6, k: 96, n: 24},
             {m: 8, k: 2048, n: 8}, {m: 32, k: 32, n: 32}, {m: 64, k: 128, n: 64}, {m: 256, k: 4, n: 4},
             {m: 128, k: 64, n: 1}, {m: 16, k: 512, n: 96}]
    # Weights of 7 bits, so that processors that add two products in 16 bits are right too.
    inputs:
      - {shape: [$size.m, $size.k]}
      - {}
      - {}
      - {shape: [$size.k, $size.n], dtype: int8, fill: {uniform: [-64, 64]}}
      - {}
      - {}
      - {}
      - {}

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
    inputs: [{shape: $pair.a}, {}, {}, {shape: $pair.b}, {shape: $pair.each}, {}, {}, {}]

  - name: per-row-and-column
    description: Scales of rows and of columns meet, past a tile of each.
    inputs: [{shape: [67, 20]}, {shape: [67]}, {}, {shape: [20, 35]}, {shape: [35]}, {}, {}, {}]

  - name: past-the-grid
    description: More batches than a grid has blocks, and more results than a capped grid has threads.
    inputs: [{shape: [65543, 1, 2]}, {}, {}, {shape: [2, 5]}, {}, {}, {}, {}]

  - name: every-size
    description: The sizes crossed, past the blocks of the larger kernels.
    tier: full
    dtypes: [uint8, int8]
    matrix: {m: [1, 6, 131], k: [2, 63, 517], n: [15, 64, 133]}
    inputs: [{shape: [$m, $k]}, {}, {}, {shape: [$k, $n]}, {}, {}, {}, {}]

  - name: fnuz
    description: The operands may also be of the float8 types without a negative zero.
    dtypes: [float8_e4m3fnuz, float8_e5m2fnuz]
    shapes: [[5, 37]]
