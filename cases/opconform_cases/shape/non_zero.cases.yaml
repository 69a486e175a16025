op: NonZero
fills: [sparse]
cases:
  - name: worked
    description: Each row of the result is one axis, and the elements come in row-major order.
    inputs: [{values: [[0, 5, -1], [2, 0, 0]]}]
    expect: [{values: [[0, 0, 1], [1, 2, 0]]}]

  - name: ranks
    description: Runtimes have a loop for each low rank, and a general one.
    shapes: [[4135], [19, 67], [3, 5, 17], [2, 3, 4, 9], [2, 3, 2, 3, 5], [2, 2, 3, 1, 2, 2, 3]]

  - name: all-or-none
    description: The result is empty, or as large as it can be.
    matrix: {value: [0, 1]}
    inputs: [{shape: [8, 16], values: $value}]

  - name: dense
    description: More elements are found than fit a block, with a tail.
    inputs: [{shape: [3, 1439], dtype: bool, fill: uniform}]

  - name: scalars
    description: A scalar has no axes, so the result has no rows, and one column if it is not zero.
    matrix: {value: [0, 3]}
    inputs: [{values: $value}]

  - name: empty
    description: The result still has a row for each axis.
    shapes: [[0], [2, 0, 3]]

  - name: special-values
    description: NaN and the smallest normal numbers are not zero, but a negative zero is.
    dtypes: [float16, float32]
    inputs: [{values: [-0.0, nan, 0, inf, -inf, 6.2e-5, -0.0, 0.25]}]

  - name: narrowing
    description: Values that become zero in a narrower type.
    matrix:
      x:
        - {dtype: float16, values: [0, 6e-8, -6e-8, 1]}
        - {dtype: float32, values: [0, 1e-30, -2e-38, 1]}
        - {dtype: float64, values: [0, 1e-300, 0, 1]}
        - {dtype: int32, values: [0, 256, 65536, -2147483648]}
        - {dtype: int64, values: [0, 4294967296, 0, 1]}
    inputs: [{values: $x.values, dtype: $x.dtype}]

  - name: subnormals
    description: A device may read them as zero, so the length is open.
    inputs: [{values: [0, 1e-40, 1]}]

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    inputs: [{shape: [5, 9], constant: true}]

  - name: memory-layouts
    description: The order is that of the indices, and not of memory.
    inputs: [{shape: [9, 11], layout: transposed}]

  - name: shared-among-threads
    description: Each thread must know how many the earlier ones found. The indices pass 16 bits.
    shapes: [[2, 70001]]
    opset: 9

  - name: dtypes
    description: Every dtype.
    tier: full
    shapes: [[7, 37]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]

  - name: masks
    description: The masks of a detector and of a long batch of tokens.
    tier: full
    shapes: [[1, 80, 8400], [8, 131072]]
    dtypes: [bool, float32]
