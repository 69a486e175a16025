known:
  - match:
      - bundled/shape/*/*dtypes-*int64*
      - bundled/shape/non_zero/narrowing-x_dtype_int64_*
      - bundled/shape/range/wide-integers-*_dtype_int64_*
      - bundled/shape/tensor_scatter/wrapping
    kind: [value, shape]
    reason: The CPU plugin takes 64-bit integers, but keeps only their low 32 bits.

  - match:
      - bundled/shape/*/*dtypes-float64*
      - bundled/shape/non_zero/narrowing-x_dtype_float64_*
    kind: [value, shape]
    reason: Converts float64 to float32, which clamps large values and makes tiny ones zero.

  - match: bundled/shape/non_zero/scalars-*
    kind: shape
    reason: It takes a scalar for a vector of one, where ONNX gives the result no rows.

  - match: bundled/shape/range/short-*-r_delta-1_*
    kind: shape
    reason: It counts the steps by the distance alone, even if they lead away from the limit.

  - match: bundled/shape/range/wide-integers-r_delta900000001_dtype_int32_*
    kind: shape
    reason: The distance between the ends overflows 32 bits.

  - match: bundled/shape/compress/empty-0x3
    kind: crash
    reason: An empty condition along an empty axis kills the process with SIGFPE.
    when: {machine: x86_64}

  - match: bundled/shape/reverse_sequence/*dtypes-*int32
    kind: value
    max_error: 128
    reason: The elements pass through a float32.

  - match: bundled/shape/unique/dtypes-uint32-sorted_true
    kind: value
    reason: It sorts uint32 as int32.

  - match: bundled/shape/unique/empty-0x3-axis_null
    kind: exception
    raises: Cannot get dims for non static shape
    reason: An empty input leaves the shapes of the outputs unset.

  - match: bundled/shape/unique/fewer-outputs-*-sorted_false
    kind: value
    reason: Unsorted, and with the other outputs unused, it writes only the first value.

  - match: [bundled/shape/unique/slices-s_axis-2_*, bundled/shape/unique/slices-s_axis2_*]
    kind: [shape, value]
    reason: Of many slices along an axis other than the first, it keeps some more than once.
