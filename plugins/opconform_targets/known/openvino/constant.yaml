known:
  - match:
      - bundled/constant/constant/dtypes-*int64
      - bundled/constant/constant/dtypes-uint32
      - bundled/constant/constant/plain-forms-form_value_int*
      - bundled/constant/constant_of_shape/awkward-values-v_dtype_int64_*
    kind: value
    reason: The CPU plugin holds wide integers as int32, to which it clamps a constant.

  - match: bundled/constant/constant/dtypes-float64
    kind: value
    reason: Converts float64 to float32, and clamps what lies beyond its range.

  - match: bundled/constant/constant_of_shape/awkward-values-v_dtype_float64_*
    kind: value
    max_error: 1e-8
    reason: The CPU plugin converts float64 tensors to float32.

  - match: bundled/constant/constant/plain-forms-form_value_string*
    kind: exception
    raises: Constant doesn't have a required attribute "value"
    reason: Does not read value_string and value_strings.

  - match: bundled/constant/constant/shapes-size2_0
    kind: shape
    reason: Makes a scalar of a Constant that has no elements.

  - match: bundled/constant/constant_of_shape/dtypes-float4_e2m1fn
    kind: [value, crash]
    intermittent: true
    reason: Writes a byte for each element of 4 bits, and so past the end of its output.
