op: GeGLU
opset: 29
cases:
  - name: worked
    description: The first input is the gate.
    inputs: [{values: [0, 1, -1]}, {values: [5, 2, 3]}]
    expect: [{values: [0, 1.6826895, -0.47596577]}]

  - name: approximate
    description: The two forms differ by up to 0.0005, near 2.7 and -2.7.
    shapes: [[3, 67]]
    dtypes: [float32, float16, bfloat16]
    fills: [{uniform: [-4, 4]}]
    matrix: {form: [none, tanh]}
    attrs: {approximate: $form}

  - {name: tails, from: ../shared/gated_unit.yaml}
  - {name: edge-shapes, from: ../shared/gated_unit.yaml}
  - {name: dtypes, from: ../shared/gated_unit.yaml}
  - {name: saturated, from: ../shared/gated_unit.yaml}
  - {name: only-the-gate-is-squashed, from: ../shared/gated_unit.yaml}
  - {name: small-results, from: ../shared/gated_unit.yaml}
  - {name: special-values, from: ../shared/gated_unit.yaml}
  - {name: memory-layouts, from: ../shared/gated_unit.yaml}
  - {name: no-broadcasting, from: ../shared/gated_unit.yaml}
  - {name: every-half, from: ../shared/gated_unit.yaml}
  - {name: feed-forward, from: ../shared/gated_unit.yaml}
