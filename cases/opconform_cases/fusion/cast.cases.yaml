# Optimizers drop or merge Casts, which is right only where no value is lost on the way.
opset: 18
cases:
  - name: float-round-trip
    description: The type in the middle truncates, rounds or tests for zero.
    matrix: {via: [int32, int8, bool, float16, bfloat16, float64]}
    inputs: [{name: x, values: [-2.75, 0, 0.5, 1.0009765, 100.125]}]
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [t], attrs: {to: $via}}
        - {op: Cast, inputs: [t], outputs: [y], attrs: {to: float32}}

  - name: round-trip-inside
    description: The same between two other nodes.
    matrix: {via: [int64, bool, float16, float32]}
    exclude: [{via: float32, dtype: float32}]
    dtypes: [float32, float64]
    inputs: [{name: x, values: [-2.75, 0, 0.5, 1.0009765, 100.1]}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [a]}
        - {op: Cast, inputs: [a], outputs: [t], attrs: {to: $via}}
        - {op: Cast, inputs: [t], outputs: [b], attrs: {to: $dtype}}
        - {op: Neg, inputs: [b], outputs: [y]}

  - name: integer-round-trip
    description: A narrower integer drops the high bits, and a float the low ones.
    matrix: {via: [int8, uint8, int16, bool, float32, int64]}
    inputs: [{name: x, values: [-129, -1, 0, 300, 70000, 16777217], dtype: int32}]
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [t], attrs: {to: $via}}
        - {op: Cast, inputs: [t], outputs: [y], attrs: {to: int32}}

  - name: through-another-sign
    description: A type of the same width and the other sign changes what is widened.
    matrix:
      trio:
        - {from: int8, via: uint8, to: int32}
        - {from: int32, via: uint32, to: int64}
        - {from: int8, via: uint16, to: float32}
    inputs: [{name: x, values: [-128, -1, 0, 5], dtype: $trio.from}]
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [t], attrs: {to: $trio.via}}
        - {op: Cast, inputs: [t], outputs: [y], attrs: {to: $trio.to}}

  - name: three-types
    description: The first Cast counts, though the last type could hold the input.
    matrix:
      pair:
        - {via: int32, to: bool}
        - {via: int32, to: float64}
        - {via: bool, to: int32}
        - {via: float16, to: int32}
    inputs: [{name: x, values: [-2.75, 0, 0.5, 2049, 0.99999]}]
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [t], attrs: {to: $pair.via}}
        - {op: Cast, inputs: [t], outputs: [y], attrs: {to: $pair.to}}

  - name: same-type
    description: A Cast that changes nothing must still give its output.
    dtypes: [float32, int64]
    inputs: [{name: x, shape: [3]}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [t]}
        - {op: Cast, inputs: [t], outputs: [y], attrs: {to: $dtype}}
        - {op: Cast, inputs: [x], outputs: [z], attrs: {to: $dtype}}
      outputs: [t, y, z]

  - name: two-readers
    description: One reader casts back, and the other goes on to a third type.
    inputs: [{name: x, values: [-2.75, 0.5, 300], dtype: float16}]
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [t], attrs: {to: float32}}
        - {op: Cast, inputs: [t], outputs: [y], attrs: {to: float16}}
        - {op: Cast, inputs: [t], outputs: [z], attrs: {to: int32}}

  - name: widened-arithmetic
    description: Arithmetic in the wider type does not overflow or truncate as in the narrower.
    matrix:
      pair:
        - {narrow: float16, wide: float32}
        - {narrow: int16, wide: int32}
        - {narrow: int16, wide: float32}
    inputs:
      - {name: x, values: [300, -400, 7], dtype: $pair.narrow}
      - {name: c, values: 1024, dtype: $pair.wide, constant: true}
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [t], attrs: {to: $pair.wide}}
        - {op: Mul, inputs: [t, t], outputs: [a]}
        - {op: Div, inputs: [a, c], outputs: [b]}
        - {op: Cast, inputs: [b], outputs: [y], attrs: {to: $pair.narrow}}

  - name: before-comparison
    description: A comparison sees the values as they are after the Cast.
    matrix: {via: [int32, float16]}
    inputs:
      - {name: x, values: [1.0001, 1.5, 0.99999, 2]}
      - {name: c, values: 1, dtype: $via, constant: true}
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [t], attrs: {to: $via}}
        - {op: Equal, inputs: [t, c], outputs: [y]}

  - name: constant-cast
    description: A Cast of a constant is done by other code than at run time.
    matrix: {via: [int32, bool, float16]}
    inputs:
      - {name: c, values: [-2.75, 0, 0.5, 2049], constant: true}
      - {name: x, shape: [4], fill: exact}
    graph:
      nodes:
        - {op: Cast, inputs: [c], outputs: [t], attrs: {to: $via}}
        - {op: Cast, inputs: [t], outputs: [u], attrs: {to: float32}}
        - {op: Add, inputs: [u, x], outputs: [y]}

  - name: rounded-between-half-ops
    description: ONNX does not say whether a float16 intermediate may be kept wider.
    advisory: true
    tolerance: exact
    inputs:
      - {name: x, values: [2048, 1024], dtype: float16}
      - {name: c, values: [1, 0.25], dtype: float16}
    graph:
      nodes:
        - {op: Add, inputs: [x, c], outputs: [t]}
        - {op: Sub, inputs: [t, x], outputs: [y]}
    expect: [{values: [0, 0]}]
