op: NormalizeReduction
cases:
  - name: worked
    description: Each run of reduced or of kept dimensions merges into its product.
    matrix:
      row:
        - {shape: [3, 4, 5, 7], axes: [1, 2], new_shape: [3, 20, 7], new_axes: [1]}
        - {shape: [3, 4, 5, 7], axes: [0, 3], new_shape: [3, 20, 7], new_axes: [0, 2]}
        - {shape: [3, 4, 5, 7], axes: [0, 1, 2, 3], new_shape: [420], new_axes: [0]}
        - {shape: [3, 4, 5, 7, 2], axes: [1, 3], new_shape: [3, 4, 5, 7, 2], new_axes: [1, 3]}
    attrs: &row {shape: $row.shape, axes: $row.axes}
    expect: &result [{values: $row.new_shape}, {values: $row.new_axes}]

  - name: ones-and-zeros
    description: A dimension of 1 still parts two runs, and a zero multiplies like any size.
    matrix:
      row:
        - {shape: [4, 1, 9], axes: [0, 2], new_shape: [4, 1, 9], new_axes: [0, 2]}
        - {shape: [4, 1, 9], axes: [1], new_shape: [4, 1, 9], new_axes: [1]}
        - {shape: [1, 1], axes: [0, 1], new_shape: [1], new_axes: [0]}
        - {shape: [4, 0, 9], axes: [1, 2], new_shape: [4, 0], new_axes: [1]}
    attrs: *row
    expect: *result

  - name: no-axes
    description: With nothing to reduce there is one dimension, and at rank 0 there is none.
    matrix:
      row:
        - {shape: [5], axes: [], new_shape: [5], new_axes: []}
        - {shape: [3, 4, 5], axes: [], new_shape: [60], new_axes: []}
        - {shape: [], axes: [], new_shape: [], new_axes: []}
    attrs: *row
    expect: *result

  - name: negative-and-unsorted
    description: Axes are wrapped and then sorted.
    matrix:
      row:
        - {shape: [3, 4, 5], axes: [-1], new_shape: [12, 5], new_axes: [1]}
        - {shape: [3, 4, 5], axes: [2, 0], new_shape: [3, 4, 5], new_axes: [0, 2]}
        - {shape: [3, 4, 5, 7], axes: [-1, 0, -2], new_shape: [3, 4, 35], new_axes: [0, 2]}
        - {shape: [3, 4, 5], axes: [-3, 1], new_shape: [12, 5], new_axes: [0]}
    attrs: *row
    expect: *result

  - name: large
    description: Products pass 32 bits, and what a float64 holds.
    matrix:
      row:
        - {shape: [65537, 65539, 2], axes: [2], new_shape: [4295229443, 2], new_axes: [1]}
        - {shape: [2147483647, 2147483647], axes: [0, 1], new_shape: [4611686014132420609], new_axes: [0]}
    attrs: *row
    expect: *result

  - name: rank-1
    description: Every subset of the axes at rank 1.
    axes: all
    attrs: {shape: [3]}

  - name: rank-2
    description: Every subset of the axes at rank 2.
    axes: all
    attrs: {shape: [3, 4]}

  - name: rank-3
    description: Every subset of the axes at rank 3.
    axes: all
    attrs: {shape: [3, 4, 5]}

  - name: rank-4
    description: Every subset of the axes at rank 4.
    axes: all
    attrs: {shape: [3, 4, 5, 7]}

  - name: rank-5
    description: Every subset of the axes at rank 5.
    axes: all
    attrs: {shape: [3, 4, 5, 7, 11]}

  - name: rank-6
    description: Every subset of the axes at rank 6.
    axes: all
    attrs: {shape: [3, 4, 5, 7, 11, 13]}

  - name: dimensions-of-one
    description: Every subset, with dimensions of 1 at both ends and in the middle.
    axes: all
    attrs: {shape: [1, 3, 1, 1]}

  - name: zero-dimension
    description: Every subset, with a zero in each place.
    matrix: {dims: [[0, 3, 4], [3, 0, 4], [3, 4, 0]]}
    axes: all
    attrs: {shape: $dims}

  - name: random-axes
    description: Axes drawn from the seed, counted from the end.
    axes: {random: 3, negative: true}
    attrs: {shape: [3, 4, 5, 7, 11, 13]}

  - name: invalid-axes
    description: An axis is out of range, or named twice.
    advisory: true
    axes: [[3], [-4], [1, 1], [2, -1]]
    attrs: {shape: [3, 4, 5]}
    expect: error

  - name: axis-of-a-scalar
    description: Rank 0 has no axes.
    advisory: true
    attrs: {shape: [], axes: [0]}
    expect: error

  - name: negative-dimension
    description: A size cannot be negative.
    advisory: true
    attrs: {shape: [3, -1], axes: [0]}
    expect: error

  - name: rank-6-with-ones-and-zeros
    description: Every subset at rank 6, among dimensions of 1 and of 0.
    tier: full
    matrix: {dims: [[1, 2, 1, 1, 3, 1], [2, 0, 3, 1, 0, 5]]}
    axes: all
    attrs: {shape: $dims}
