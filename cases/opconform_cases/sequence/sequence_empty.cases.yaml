op: SequenceEmpty
cases:
  - name: worked
    description: The sequence has no tensors.
    expect: [{sequence: []}]

  - name: dtypes
    description: It is empty for any dtype. The graph cases show that it has the right one.
    dtypes: [float16, float32, float64, bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, string]
    attrs: {dtype: $dtype}
