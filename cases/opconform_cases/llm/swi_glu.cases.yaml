op: SwiGLU
opset: 28
cases:
  - name: worked
    description: The first input is the gate.
    inputs: [{values: [0, 1, -1]}, {values: [5, 2, 3]}]
    expect: [{values: [0, 1.4621172, -0.80682427]}]

  - name: alpha
    description: Alpha scales the sigmoid's argument alone. Some models use 1.702.
    shapes: [[3, 35]]
    dtypes: [float32, float16]
    fills: [{normal: [0, 3]}]
    matrix: {alpha: [1.702, 0, -0.5]}
    attrs: {alpha: $alpha}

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
