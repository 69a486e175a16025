op: Loop
cases:
  - name: worked
    description: The final value comes first, and then the value after each iteration, stacked.
    inputs: [{values: 3}, {values: true}, {values: [1, -3]}]
    attrs: &doubling
      body:
        inputs: [i, going, x]
        nodes:
          - {op: Identity, inputs: [going], outputs: [still]}
          - {op: Add, inputs: [x, x], outputs: [y]}
          - {op: Identity, inputs: [y], outputs: [each]}
        outputs: [still, y, each]
    expect: [{values: [8, -24]}, {values: [[2, -6], [4, -12], [8, -24]]}]

  - name: ways-to-end
    description: The body's condition turns false in iteration 3, whose results count. The count may end it first.
    matrix:
      trips: [null, {values: 1}, {values: 3}, {values: 4}, {values: 9}, {values: 9223372036854775807}]
    inputs: [$trips, {values: true}, {shape: [5]}]
    attrs: &counting
      body:
        inputs: [i, going, x]
        nodes:
          - {op: Constant, outputs: [last], attrs: {value: {values: 3, dtype: int64}}}
          - {op: Less, inputs: [i, last], outputs: [still]}
          - {op: Cast, inputs: [i], outputs: [f], attrs: {to: float32}}
          - {op: Sub, inputs: [f, x], outputs: [y]}
          - {op: Identity, inputs: [i], outputs: [each]}
        outputs: [still, y, each]

  - name: count-alone
    description: Without a condition it is a for loop. ONNX's table says that the body's condition is then ignored.
    matrix: {trips: [2, 6]}
    inputs: [{values: $trips}, null, {shape: [5]}]
    attrs: *counting

  - name: no-iteration
    description: A false condition, or a count of 0 or less, leaves the values as they were.
    matrix: {s: [{trips: 0, cond: true}, {trips: -1, cond: true}, {trips: 3, cond: false}]}
    inputs: [{values: $s.trips}, {values: $s.cond}, {shape: [2, 3]}]
    attrs: *counting

  - name: no-iteration-carried
    description: The same without scan outputs, whose shape is then open, so that a refusal fails too.
    matrix: {s: [{trips: 0, cond: true}, {trips: -1, cond: true}, {trips: 3, cond: false}]}
    inputs: [{values: $s.trips}, {values: $s.cond}, {shape: [2, 3]}]
    attrs:
      body:
        inputs: [i, going, x]
        nodes: [{op: Not, inputs: [going], outputs: [still]}, {op: Neg, inputs: [x], outputs: [y]}]
        outputs: [still, y]

  - name: constant-count
    description: A runtime may unroll a loop whose count it knows, or drop one that runs once.
    matrix: {trips: [1, 5]}
    inputs: [{values: $trips, constant: true}, {values: true, constant: true}, {shape: [2, 33, 67]}]
    attrs: *doubling

  - name: swapped
    description: All carried values change at once, so a buffer that is reused too early shows.
    matrix: {trips: [1, 2, 5]}
    inputs: [{values: $trips}, {values: true}, {shape: [2, 9, 8]}, {shape: [2, 9, 8]}]
    attrs:
      body:
        inputs: [i, going, a, b]
        nodes:
          - {op: Identity, inputs: [going], outputs: [still]}
          - {op: Identity, inputs: [b], outputs: [next_a]}
          - {op: Sub, inputs: [a, b], outputs: [next_b]}
          - {op: Identity, inputs: [a], outputs: [each]}
        outputs: [still, next_a, next_b, each]

  - name: handed-back
    description: A body may give one of its inputs as an output, with no node between.
    inputs: [{values: 3}, {values: true}, {shape: [3]}, {shape: [3]}]
    attrs: {body: {inputs: [i, going, a, b], outputs: [going, b, a]}}

  - name: growing
    description: A carried value may change its shape, as a cache of keys does, and may start empty.
    matrix: {first: [0, 2]}
    inputs: [{values: 4}, {values: true}, {shape: [$first, 3]}, {shape: [1, 3]}]
    attrs:
      body:
        inputs: [i, going, cache, row]
        nodes:
          - {op: Concat, inputs: [cache, row], outputs: [longer], attrs: {axis: 0}}
          - {op: Sigmoid, inputs: [row], outputs: [next]}
          - {op: Identity, inputs: [going], outputs: [still]}
        outputs: [still, longer, next]

  - name: containers
    description: A sequence may be carried from opset 13, and an optional from 16.
    opset: 16
    inputs: [{values: 3}, {values: true}, {sequence: [], dtype: int64}, {optional: present, shape: [2]}]
    attrs:
      body:
        inputs: [i, going, list, maybe]
        nodes:
          - {op: SequenceInsert, inputs: [list, i], outputs: [longer]}
          - {op: OptionalGetElement, inputs: [maybe], outputs: [x]}
          - {op: Neg, inputs: [x], outputs: [y]}
          - {op: Optional, inputs: [y], outputs: [next]}
          - {op: Identity, inputs: [going], outputs: [still]}
        outputs: [still, longer, next]

  - name: nothing-carried
    description: From opset 11, a loop may have scan outputs alone.
    inputs: [{values: 67}, {values: true}]
    attrs:
      body:
        inputs: [i, going]
        nodes:
          - {op: Mul, inputs: [i, i], outputs: [square]}
          - {op: Constant, outputs: [last], attrs: {value: {values: 99, dtype: int64}}}
          - {op: Less, inputs: [i, last], outputs: [still]}
        outputs: [still, square]

  - name: dtypes
    description: Carried values and scan outputs are copied by their size in bytes.
    dtypes: [float16, float32, float64, bool, int8, int32, int64]
    inputs: &any-dtype [{values: 2}, {values: true}, {shape: [3, 47], dtype: $dtype, fill: extremes}]
    attrs: &copying
      body:
        inputs: [i, going, x]
        nodes:
          - {op: Identity, inputs: [x], outputs: [y]}
          - {op: Identity, inputs: [x], outputs: [each]}
          - {op: Identity, inputs: [going], outputs: [still]}
        outputs: [still, y, each]

  - name: carried-flag
    description: A carried value may look like the condition.
    inputs: [{values: 2}, {values: true}, {values: false, dtype: bool}]
    attrs: *copying

  - name: special
    description: Values that are not finite are carried too.
    inputs: [{values: 2}, {values: true}, {shape: [13, 5], fill: special}]
    attrs: *copying

  - name: strings
    description: Strings can't be copied as bytes.
    inputs: [{values: 2}, {values: true}, {shape: [3], dtype: string}]
    attrs: *copying

  - name: other-dtypes
    description: The remaining dtypes. Those of under 8 bits make an iteration end in the middle of a byte.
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
    inputs: [{values: 2}, {values: true}, {shape: [3, 7], dtype: $dtype}]
    attrs: {body: {inputs: [i, going, x], outputs: [going, x]}}

  - name: opsets
    description: Every version means the same.
    opsets: [9, 11, 13, 19, 21, 23]
    inputs: [{values: 2}, {values: true}, {shape: [3]}]
    attrs: *doubling
