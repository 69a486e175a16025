op: Where
cases:
  - name: worked
    description: X where the condition holds, else Y.
    inputs:
      - {values: [[true, false], [false, true]]}
      - {values: [[1, 2], [3, 4]]}
      - {values: [-1, -2]}
    expect: [{values: [[1, -2], [-1, 4]]}]

  - {name: dtypes, from: equal.cases.yaml}
  - {name: tails, from: ../shared/binary.yaml}

  - name: broadcast
    description: Any of the three may be stretched, or set the shape.
    matrix: &triples
      of:
        - {condition: [], x: [], y: []}
        - {condition: [], x: [1], y: [1, 1]}
        - {condition: [67], x: [], y: []}
        - {condition: [67], x: [67], y: []}
        - {condition: [67], x: [], y: [67]}
        - {condition: [9], x: [9, 9], y: [9, 9]}
        - {condition: [9, 1], x: [9, 9], y: [9]}
        - {condition: [19], x: [19], y: [3, 19]}
        - {condition: [5, 1, 1], x: [3, 1], y: [19]}
        - {condition: [2, 1, 3, 1, 2, 3], x: [3, 1, 2, 2, 1], y: [3, 1, 1, 3]}
    inputs: &triple [{shape: $of.condition}, {shape: $of.x}, {shape: $of.y}]

  - name: mask
    description: An attention mask, stretched over heads, with -inf for the other value.
    dtypes: [float32, float16]
    inputs: [{shape: [2, 1, 17, 17]}, {shape: [2, 3, 17, 17]}, {values: -inf, constant: true}]

  - name: uniform-condition
    description: The operand that is never picked still sets the shape.
    matrix: {c: [false, true], known: [false, true]}
    inputs: [{values: $c, constant: $known}, {shape: [3, 1]}, {shape: [19]}]

  - name: empty
    description: A size of 1 stretches to 0 as well.
    matrix:
      of:
        - {condition: [0], x: [], y: [1]}
        - {condition: [3], x: [0, 3], y: [3]}
        - {condition: [2, 1], x: [1], y: [2, 0]}
    inputs: *triple

  - name: layouts
    description: The operands need not lie alike in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided]
    inputs: [{}, {layout: contiguous}, {}]

  - name: old-opsets
    description: The earlier version means the same.
    shapes: [[3, 19]]
    opset: 11

  - name: special
    from: ../shared/binary.yaml
    description: A blend by multiplication lets through the NaN or infinity that was not picked.

  - name: half-subnormals
    description: Nothing is computed, so nothing is flushed.
    dtypes: [float16]
    tolerance: exact
    inputs: [{values: [true, false]}, {values: [1e-7, 1]}, {values: [1, -3e-6]}]
    expect: [{values: [1e-7, -3e-6]}]

  - name: extremes
    from: ../shared/binary.yaml
    description: Values are copied whole, however long or far apart they are.

  - name: shapes-differ
    description: Sizes of 3 and 2 do not broadcast.
    advisory: true
    inputs: [{shape: [2]}, {shape: [2, 3]}, {shape: [2, 3]}]
    expect: error

  - name: fast-paths
    description: Equal sizes that still broadcast, a long stretched operand, and more than one grid.
    matrix: {pair: [{a: [5, 1], b: [1, 5]}, {a: [3, 1031], b: [1031]}, {a: [66001], b: [66001]}]}
    inputs: [{shape: $pair.a}, {shape: $pair.a}, {shape: $pair.b}]

  - name: more-stretches
    description: A column beside long rows, a row shared by threads, and six axes that all differ.
    matrix:
      of:
        - {condition: [5, 1], x: [5, 67], y: [5, 67]}
        - {condition: [5, 67], x: [5, 1], y: [5, 67]}
        - {condition: [257], x: [259, 257], y: [257]}
        - {condition: [3, 2, 1, 2, 1, 3], x: [3, 1, 2, 1, 2, 3], y: [3, 2, 2, 1, 1, 1]}
    inputs: *triple

  - name: long-scalars
    description: A scalar is passed by value, perhaps as a float or in 32 bits.
    dtypes: [int64]
    matrix: {pair: [{a: [19], b: []}, {a: [], b: [19]}]}
    inputs:
      - {shape: [19]}
      - {shape: $pair.a, fill: &long {uniform: [1e17, 4e18]}}
      - {shape: $pair.b, fill: *long}

  - name: round-stretches
    description: Whole vectors and blocks, with each operand stretched, and equal counts that still broadcast.
    matrix:
      of:
        - {condition: [4096], x: [4096], y: [4096]}
        - {condition: [256], x: [], y: [256]}
        - {condition: [1024, 4], x: [4], y: []}
        - {condition: [8, 1], x: [8, 32], y: [8, 32]}
        - {condition: [2, 1, 1, 16], x: [2, 4, 16, 16], y: [1]}
        - {condition: [8, 64], x: [8, 64], y: [8, 1]}
        - {condition: [4, 1, 6], x: [1, 4, 6], y: [4, 1, 6]}
    inputs: *triple

  - name: sizes-of-dtypes
    description: A mask of bytes is widened to each size of element.
    shapes: [[291]]
    dtypes: [uint8, int16, bfloat16, int64]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    inputs: [{shape: [65543, 5]}, {shape: [65543, 1]}, {shape: [5]}]

  - name: broadcast-every-dtype
    description: Every way to stretch an operand, in every dtype.
    tier: full
    dtypes: [float16, bfloat16, float32, float64,
             int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
    matrix: *triples
    inputs: *triple

  - name: row-shared-among-threads
    description: A thread's share starts in the middle of the stretched second operand.
    inputs: [{shape: [259, 257]}, {shape: [259, 257]}, {shape: [257]}]

  - name: subnormal-inputs
    description: A value that is only moved or classed is not changed by being subnormal.
    dtypes: [float32, float64]
    inputs:
      - {shape: [5, 9]}
      - values:
          [&small [1e-40, -1e-40, 1e-45, -1.1e-38, 1e-310, -2e-308, 0.5, 1.5, 1e-39],
           *small, *small, *small, *small]
      - values:
          [&other [3, 1e30, 0.25, -1e-39, 3, 2e-310, 1e-40, 1e-310, 1e-39],
           *other, *other, *other, *other]
