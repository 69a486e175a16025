known:
  - match:
      - bundled/layout/*/dtypes-*int64*
      - bundled/layout/scatter_*/reductions-at-the-edge-int64-*
      - bundled/layout/one_hot/far-indices
      - bundled/layout/pad/constant-value-c_dtype_int64_*
    kind: value
    reason: The CPU plugin takes 64-bit integers, but keeps only their low 32 bits.

  - match: bundled/layout/pad/constant-value-c_dtype_float64_*
    kind: value
    max_error: 1e-7
    reason: The CPU plugin converts float64 tensors to float32.

  - match: bundled/layout/pad/constant-value-c_dtype_int32_*
    kind: value
    max_error: 1
    reason: The constant passes through a float32.

  - match: bundled/layout/pad/empty-batch-mode_reflect-*
    kind: exception
    raises: REFLECT padding mode requires
    reason: It holds a pad of 0 to be too long to reflect on an empty axis.

  - match:
      - bundled/layout/expand/empty-e_to0_*
      - bundled/layout/expand/empty-e_to1_3_x0_3
      - bundled/layout/expand/worked-to-nothing
    kind: [shape, exception]
    raises: cannot be broadcasted (numpy mode)
    reason: It broadcasts to the greater of two dimensions, which is wrong for 0 against 1.

  - match: bundled/layout/expand/edge-shapes-e_to_empty_x_empty
    kind: shape
    reason: An empty shape is taken for [1].

  - match: bundled/layout/flatten/empty-*x4-axes-1
    kind: shape
    reason: The second dimension is left to be inferred, which an empty tensor does not allow.

  - match: [bundled/layout/gather/empty-*, bundled/layout/expand/empty-e_to2_0_4_x0_1]
    kind: crash
    reason: An integer division by zero, when the output is empty.
    when: {machine: x86_64}

  - match: bundled/layout/slice/huge-steps-*-s_by-9223372036854775807_*
    kind: crash
    reason: An integer division faults on the step.
    when: {machine: x86_64}

  - match: bundled/layout/trilu/far-diagonals-*-k*922337203685477580[78]-*
    kind: exception
    raises: Argument shapes are inconsistent
    reason: The mask is a range of rows shifted by k, whose end overflows.

  - match: bundled/layout/scatter_*/reductions-bfloat16-reduction_[am][du][dl]
    kind: value
    accumulate: dtype
    compute: dtype
    max_error: 0.02
    reason: Its conversion to bfloat16 does not always round to the nearest value.

  - match: bundled/layout/gather_elements/smaller-indices-*
    kind: exception
    raises: must have equal or intersecting dimensions
    reason: It wants the indices as large as the data along every other axis.

  - match: bundled/layout/split/uneven-negative-axis-*
    kind: exception
    raises: must be evenly divisible
    reason: Along a negative axis, it wants the parts equal.

  - match: bundled/layout/transpose/empty-beside-one-*
    kind: shape
    reason: The Transpose becomes a Reshape in which the 0 copies a size.

  - match: bundled/layout/gather/index-out-of-range-*
    kind: accepted
    reason: It gives zeros for an index out of range, where ONNX demands an error.

  - match: bundled/layout/squeeze/not-one-*
    kind: accepted
    reason: It keeps a dimension that is not 1, where ONNX demands an error.

  - match: bundled/layout/unsqueeze/repeated-axis-*
    kind: accepted
    reason: It inserts a repeated axis once, where ONNX demands an error.

  - match: [bundled/layout/squeeze/empty-axes-*, bundled/layout/unsqueeze/empty-axes-*]
    kind: shape
    reason: An empty `axes` is taken for axis 0.

  - match: bundled/layout/pad/scalar-*
    kind: exception
    raises: incorrect number of input/output dimensions
    reason: It refuses a scalar.

  - match: bundled/layout/scatter_nd/empty-tuple-*
    kind: value
    reason: It writes no update for a tuple of no indices.

  - match: bundled/layout/split/nothing-left-*
    kind: exception
    raises: The split number is invalid
    reason: It refuses a `num_outputs` that leaves the last part empty.

  - match: bundled/layout/transpose/small-types-*-float4_e2m1fn
    kind: value
    reason: Moves packed float4 as if each element were a byte.

  - match:
      - bundled/layout/scatter_*/mean-*
      - bundled/layout/scatter_*/worked-mean-*
    kind: exception
    raises: "got: mean"
    reason: It lacks the reduction that opset 29 added.

  - match:
      - bundled/layout/space_to_depth/modes-mode_CRD-*
      - bundled/layout/space_to_depth/worked-crd
    kind: value
    reason: It runs SpaceToDepth-28 as SpaceToDepth-13, and so ignores `mode`.
