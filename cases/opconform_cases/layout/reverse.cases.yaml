op: Reverse
cases:
  - name: worked
    description: Axis 0 is the outermost, or with innermost_first the innermost.
    matrix:
      r:
        - {innermost: false, y: [[4, 5, 6], [1, 2, 3]]}
        - {innermost: true, y: [[3, 2, 1], [6, 5, 4]]}
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}]
    attrs: {axes: [0], innermost_first: $r.innermost}
    expect: [{values: $r.y}]

  - name: no-axes
    description: By default every axis is flipped, at every rank from 0 to 6.
    shapes: [[], [5], [3, 4], [2, 3, 5], [2, 3, 4, 5], [2, 3, 1, 2, 3], [2, 3, 2, 1, 2, 3]]

  - name: every-subset
    description: Every set of axes of a rank-3 tensor, in both conventions.
    shapes: [[2, 3, 5]]
    axes: all
    matrix: &conventions {innermost: [false, true]}
    attrs: &convention {innermost_first: $innermost}

  - name: random-axes
    description: Axes drawn from the seed, negative and not, in both conventions, up to rank 6.
    shapes: [[3, 5], [2, 3, 4, 5], [2, 3, 2, 4, 3], [2, 3, 2, 3, 2, 4]]
    axes: {random: 2, negative: $negative}
    matrix: &variants {negative: [false, true], innermost: [false, true]}
    attrs: *convention

  - name: axis-corners
    description: An empty list flips nothing, and an axis named twice is flipped once.
    shapes: [[3, 4]]
    axes: [[], [1, 1], [0, -2]]
    matrix: *conventions
    attrs: *convention

  - name: tails
    description: A row is flipped a vector at a time, and what is left over goes to the other end.
    dtypes: [uint8, float16, float32]
    matrix: {n: [1, 2, 7, 16, 17, 33, 67, 1031]}
    inputs: [{shape: [3, $n]}]
    axes: [[-1]]

  - name: long
    description: More rows than a block, and a row longer than one.
    shapes: [[1031, 3], [2, 4111]]
    axes: [[0], [0, 1]]

  - name: empty
    description: A zero in each dimension.
    shapes: [[0, 2, 3], [2, 0, 3], [2, 3, 0]]
    axes: [[0, -1]]

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[3, 2, 7]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16, float8_e4m3fn, float8_e5m2]
    fills: [extremes]
    attrs: &usual {axes: [0, 2]}

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[3, 2, 7]]
    dtypes: [float16, float32]
    fills: [special]
    attrs: *usual

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[3, 2, 7]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]
    attrs: *usual

  - {name: tiles, from: scatter_elements.cases.yaml}

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[3, 2, 7]]
    inputs: [{constant: true}]
    attrs: *usual

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[3, 2, 7]]
    layouts: [transposed, strided, reversed, unaligned]
    attrs: *usual

  - name: axis-out-of-range
    description: >-
      One past either end, alone or beside a valid axis, in both conventions. No error is demanded.
    advisory: true
    shapes: [[2, 3]]
    axes: [[2], [-3], [0, 2]]
    matrix: *conventions
    attrs: *convention
    expect: error

  - name: axis-of-a-scalar
    description: A scalar has no axis to name. No error is demanded.
    advisory: true
    shapes: [[]]
    axes: [[0]]
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 257]]

  - name: round-sizes
    description: Rows that fill whole vectors, reversed or kept, and sizes of 1 between the axes.
    matrix:
      of:
        - {x: [4, 8], axes: [1]}
        - {x: [3, 256], axes: [1]}
        - {x: [4096], axes: [0]}
        - {x: [16, 64], axes: [0]}
        - {x: [2, 32, 4], axes: [1]}
        - {x: [4, 1, 4, 32], axes: [0, 2]}
        - {x: [64, 3], axes: [1]}
    inputs: [{shape: $of.x}]
    attrs: {axes: $of.axes}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    shapes: [[3, 288]]
    axes: [[0], [1]]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    attrs: {axes: [1]}

  - name: every-subset-of-rank-5
    description: Every set of axes, flipped and kept ones in every order, in both conventions.
    tier: full
    shapes: [[2, 3, 2, 4, 5]]
    axes: all
    matrix: *conventions
    attrs: *convention

  - name: large
    description: Larger tensors of each element size and rank, along an axis drawn from the seed.
    tier: full
    shapes: [[8209], [131, 67], [17, 33, 19], [5, 9, 17, 33], [3, 5, 7, 9, 11], [3, 4, 5, 3, 4, 17]]
    dtypes: [uint8, float16, float32, int64]
    axes: {random: 1, negative: $negative}
    matrix: *variants
    attrs: *convention

  - name: large-with-three-axes
    description: Three axes drawn from the seed, in each memory layout.
    tier: full
    shapes: [[5, 9, 17, 33], [3, 4, 5, 3, 4, 17]]
    layouts: [contiguous, transposed, strided, reversed, unaligned]
    axes: {random: 3, negative: $negative}
    matrix: *variants
    attrs: *convention

  - name: small-types
    from: ../shared/small_types.yaml
    dtypes:
      [int2, uint2, int4, uint4, float4_e2m1fn, float6_e2m3fn, float6_e3m2fn, float8_e4m3fnuz,
       float8_e5m2fnuz, float8_e8m0fnu]
