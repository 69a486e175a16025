op: SequenceLength
cases:
  - name: worked
    description: It counts tensors, be they empty or not, and not elements.
    inputs: [{sequence: [{shape: [4]}, {shape: [0]}, {shape: []}]}]
    expect: [{values: 3}]

  - name: empty
    description: An empty sequence has the length 0.
    inputs: [{sequence: []}]

  - name: dtypes
    description: The length is int64 for tensors of any dtype.
    dtypes: [float16, float32, float64, bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, string]
    inputs: [{sequence: [{shape: [3]}, {shape: [3]}]}]
