op: Scan
cases:
  - name: worked
    description: A running sum. The final state comes first.
    inputs: [{values: [10, 20]}, {values: [[1, 2], [3, 4], [5, 6]]}]
    attrs: &plain
      num_scan_inputs: 1
      body: &summing
        inputs: [sum, x]
        nodes:
          - {op: Add, inputs: [sum, x], outputs: [next]}
          - {op: Identity, inputs: [next], outputs: [each]}
        outputs: [next, each]
    expect: [{values: [19, 32]}, {values: [[11, 22], [14, 26], [19, 32]]}]

  - name: directions
    description: The input and the output each have a direction of their own.
    matrix: {read: [0, 1], write: [0, 1]}
    inputs: [{shape: [19, 67]}, {shape: [8, 19, 67]}]
    attrs: {num_scan_inputs: 1, body: *summing, scan_input_directions: [$read], scan_output_directions: [$write]}

  - name: axes
    description: The input and the output each have an axis of their own, which may be negative.
    matrix: {read: [0, 1, -1], write: [1, 2, -3]}
    inputs: [{shape: [4, 4]}, {shape: [4, 4, 4]}]
    attrs: {num_scan_inputs: 1, body: *summing, scan_input_axes: [$read], scan_output_axes: [$write]}

  - name: several
    description: Two states that change at once, and two inputs and outputs with different axes and directions.
    inputs: [{shape: [2, 3, 8]}, {shape: [2, 3, 8]}, {shape: [5, 2, 3, 8]}, {shape: [8, 5]}]
    attrs:
      num_scan_inputs: 2
      scan_input_axes: [0, 1]
      scan_input_directions: [0, 1]
      scan_output_axes: [2, 0]
      scan_output_directions: [1, 0]
      body:
        inputs: [a, b, x, y]
        nodes:
          - {op: Sub, inputs: [b, x], outputs: [next_a]}
          - {op: Mul, inputs: [a, y], outputs: [next_b]}
          - {op: Neg, inputs: [a], outputs: [first]}
          - {op: Abs, inputs: [y], outputs: [second]}
        outputs: [next_a, next_b, first, second]

  - name: no-state
    description: Without states it is a map, here over scalars, and over one iteration.
    matrix: {size: [[7], [1, 3]]}
    inputs: [{shape: $size}]
    attrs: {num_scan_inputs: 1, body: {inputs: [x], nodes: [{op: Exp, inputs: [x], outputs: [y]}]}}

  - name: no-scan-output
    description: Without scan outputs it is a fold. A long one rounds in every iteration.
    dtypes: [float32, float16]
    inputs: [{shape: [3], dtype: $dtype}, {shape: [40, 3], dtype: $dtype}]
    attrs: {num_scan_inputs: 1, body: {inputs: [sum, x], nodes: [{op: Add, inputs: [sum, x], outputs: [next]}]}}

  - name: empty-slices
    description: Iterations over tensors that have no elements.
    inputs: [{shape: [0]}, {shape: [2, 0]}]
    attrs: *plain

  - name: no-iteration
    description: An empty axis leaves the states as they were.
    inputs: [{shape: [3]}, {shape: [0, 3]}]
    attrs: *plain

  - name: dtypes
    description: States and slices are copied by their size in bytes.
    dtypes: [float16, float32, float64, bool, int8, int32, int64]
    inputs: &any-dtype [{shape: [47], dtype: $dtype, fill: extremes}, {shape: [3, 47], dtype: $dtype, fill: extremes}]
    attrs: &copying
      num_scan_inputs: 1
      body:
        inputs: [last, x]
        nodes:
          - {op: Identity, inputs: [x], outputs: [next]}
          - {op: Identity, inputs: [x], outputs: [each]}
        outputs: [next, each]

  - name: delayed
    description: Each output is the slice before, which a state must keep while the next one is read.
    inputs: [{shape: [5]}, {shape: [3, 5]}]
    attrs:
      num_scan_inputs: 1
      body:
        inputs: [last, x]
        nodes:
          - {op: Identity, inputs: [x], outputs: [next]}
          - {op: Identity, inputs: [last], outputs: [each]}
        outputs: [next, each]

  - name: special
    description: Values that are not finite are carried too.
    inputs: [{shape: [5]}, {shape: [13, 5], fill: special}]
    attrs: *copying

  - name: subnormals
    description: A value that is only moved is not changed by being subnormal.
    inputs: [{shape: [67], dtype: float16, fill: {normal: [0, 0.00003]}}, {shape: [2, 67], dtype: float16, fill: {normal: [0, 0.00003]}}]
    attrs: *copying

  - name: two-inputs
    description: Both inputs are scanned, though the first could pass for a state.
    inputs: [{shape: [4]}, {shape: [4, 4]}]
    attrs: {<<: *copying, num_scan_inputs: 2}

  - name: strings
    description: Strings can't be copied as bytes.
    inputs: [{shape: [2], dtype: string}, {shape: [3, 2], dtype: string}]
    attrs: *copying

  - name: other-dtypes
    description: The remaining dtypes. Those of under 8 bits make a slice end in the middle of a byte.
    tier: full
    dtypes: [int16, uint8, uint16, uint32, uint64, bfloat16, float8_e4m3fn, float8_e5m2, float8_e4m3fnuz,
             float8_e5m2fnuz, float8_e8m0fnu, float4_e2m1fn, int4, uint4]
    inputs: *any-dtype
    attrs: *copying

  - name: two-bits
    description: Opset 25 adds the integers that are packed four to a byte.
    tier: full
    opset: 25
    dtypes: [int2, uint2]
    inputs: [{shape: [3, 8], dtype: $dtype}]
    attrs: {num_scan_inputs: 1, body: {inputs: [x], outputs: [x]}}

  - name: opsets
    description: The versions from 9 on mean the same.
    opsets: [9, 11, 16, 19, 21, 23]
    inputs: [{shape: [3]}, {shape: [2, 3]}]
    attrs: *plain

  - name: batched
    description: In opset 8, axis 0 is a batch, and axis 1 is scanned.
    opset: 8
    matrix: {direction: [0, 1]}
    inputs: [null, {shape: [2, 3]}, {shape: [2, 4, 3]}]
    attrs: {num_scan_inputs: 1, body: *summing, directions: [$direction]}

  - name: batched-lengths
    description: Each row then has a length, from whose end a reversed scan starts.
    opset: 8
    matrix: {direction: [0, 1]}
    inputs: [{values: [2, 4]}, {shape: [2, 3]}, {shape: [2, 4, 3]}]
    attrs: {num_scan_inputs: 1, body: *summing, directions: [$direction]}

  - name: invalid-lengths
    description: The scan inputs must be equally long. ONNX demands no error.
    advisory: true
    inputs: [{shape: [3, 2]}, {shape: [4, 2]}]
    attrs: {num_scan_inputs: 2, body: {inputs: [a, b], nodes: [{op: Add, inputs: [a, b], outputs: [y]}]}}
    expect: error
