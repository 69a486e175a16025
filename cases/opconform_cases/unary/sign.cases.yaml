op: Sign
cases:
  - name: worked
    description: Only the sign is kept, and zero has none.
    inputs: [{values: [-2.5, 0, 0.125, 7]}]
    expect: [{values: [-1, 0, 1, 1]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}
  - {name: integers, from: abs.cases.yaml}
  - {name: old-opsets, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}

  - name: special
    from: ../shared/unary.yaml
    description: ONNX does not name the sign of NaN.

  - {name: extremes, from: abs.cases.yaml}
  - {name: exhaustive, from: abs.cases.yaml}
  - {name: halves, from: abs.cases.yaml}

  - name: infinities
    from: ../activation/hard_sigmoid.cases.yaml
    description: The infinities have signs, and neither zero has.

  - {name: shared-among-threads, from: floor.cases.yaml}
  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: abs.cases.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: abs.cases.yaml}
