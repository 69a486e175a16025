op: Equal
cases:
  - name: worked
    description: Less, equal and greater, against a row.
    inputs: [{values: [[1, 2, 3], [4, -5, -3]]}, {values: [2, 2, -3]}]
    expect: [{values: [[false, true, false], [false, false, true]]}]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: &every [float16, bfloat16, float32, float64,
             int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]

  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: broadcast-other-dtypes, from: ../shared/binary.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}
  - {name: old-opsets, from: add.cases.yaml}
  - {name: special, from: ../shared/binary.yaml}
  - {name: extremes, from: ../shared/binary.yaml}

  - name: limits
    description: Zeros of either sign are equal, as are like infinities; NaN is unordered.
    dtypes: [float32, bfloat16]
    inputs:
      - {values: [0, nan, 1, inf, -inf, 1e-30, inf]}
      - {values: [-0.0, nan, nan, inf, -inf, 2e-30, -inf]}
    expect: [{values: [true, false, false, true, true, false, false]}]

  - name: half-limits
    description: The same in float16, whose bits a kernel may compare as integers.
    dtypes: [float16]
    inputs:
      - {values: [0, nan, 1, inf, -inf, 1e-7, inf]}
      - {values: [-0.0, nan, nan, inf, -inf, 2e-7, -inf]}
    expect: [{values: [true, false, false, true, true, false, false]}]

  - {name: top-bit, from: less.cases.yaml}
  - {name: long-against-scalar, from: ../shared/comparison.yaml}

  - name: fast-paths
    description: Equal sizes that still broadcast, a long stretched operand, and more than one grid.
    matrix: {pair: [{a: [5, 1], b: [1, 5]}, {a: [3, 1031], b: [1031]}, {a: [66001], b: [66001]}]}
    inputs: [{shape: $pair.a, fill: exact}, {shape: $pair.b, fill: exact}]

  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}
  - {name: every-pair, from: ../shared/binary.yaml}
  - {name: shapes-differ, from: ../shared/binary.yaml}

  - name: shared-among-threads
    description: Every result is true, so that even one element left out of the shares shows.
    inputs: [{shape: [259, 257], values: 1}, {shape: [259, 257], values: 1}]

  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: long-scalars, from: ../shared/comparison.yaml}
  - {name: round-stretches, from: ../shared/comparison.yaml}
  - {name: past-the-grid, from: ../shared/comparison.yaml}
  - {name: more-extremes, from: ../shared/binary.yaml}
  - {name: round-halves, from: ../shared/comparison.yaml}
  - {name: infinite-against-finite, from: ../shared/comparison.yaml}
  - {name: every-tail, from: ../shared/binary.yaml}

  - name: broadcast-every-dtype
    description: Every way to stretch an operand, in every dtype.
    tier: full
    dtypes: *every
    matrix:
      pair:
        - {a: [], b: []}
        - {a: [], b: [67]}
        - {a: [67], b: []}
        - {a: [19], b: [1, 1, 1]}
        - {a: [9, 9], b: [9]}
        - {a: [19], b: [3, 19]}
        - {a: [9, 9], b: [9, 1]}
        - {a: [5, 1], b: [1, 19]}
        - {a: [2, 3, 4, 5], b: [3, 1, 1]}
        - {a: [2, 1, 3, 1, 2, 3], b: [3, 1, 2, 2, 1]}
    inputs: [{shape: $pair.a}, {shape: $pair.b}]

  - {name: zeros-in-both-orders, from: ../shared/comparison.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: subnormal-inputs, from: ../shared/binary.yaml}

  - name: first-opsets
    from: ../shared/versions.yaml
    dtypes: [int32]

  - name: strings
    description: Texts are equal only if all their bytes are, whatever their case, length or first part.
    dtypes: [string]
    matrix: {other: [[15, 1], [15, 67], []]}
    inputs: [{shape: [15, 67]}, {shape: $other}]

  - name: similar-strings
    description: No two spellings are the same text, be they of one number or of one letter.
    dtypes: [string]
    inputs: [{values: ["1", "a", "\u00e9", "a\0b", "", same]}, {values: ["1.0", "a ", "e\u0301", "a\0c", " ", same]}]
    expect: [{values: [false, false, false, false, false, true]}]
