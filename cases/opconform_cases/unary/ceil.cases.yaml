op: Ceil
cases:
  - name: worked
    description: Up, which is towards zero for negative numbers.
    inputs: [{values: [-2.5, -1.5, -0.75, 0.25, 0.5, 1.5, 2.5, 3]}]
    expect: [{values: [-2, -1, 0, 1, 1, 2, 3, 3]}]

  - {name: tails, from: floor.cases.yaml}
  - {name: shapes, from: floor.cases.yaml}
  - {name: dtypes, from: floor.cases.yaml}
  - {name: old-opsets, from: floor.cases.yaml}
  - {name: constant, from: floor.cases.yaml}
  - {name: layouts, from: floor.cases.yaml}

  - name: special
    from: ../shared/unary.yaml
    description: NaN, the infinities and the zeros are returned as they are.

  - name: extremes
    from: ../shared/unary.yaml
    description: Every magnitude, most of them beyond any integer type.

  - {name: exhaustive, from: ../shared/unary.yaml}
  - {name: ties, from: floor.cases.yaml}
  - {name: landmarks-float32, from: floor.cases.yaml}
  - {name: landmarks-float64, from: floor.cases.yaml}
  - {name: ranges, from: floor.cases.yaml}
  - {name: shared-among-threads, from: floor.cases.yaml}
  - {name: round-sizes, from: floor.cases.yaml}
  - {name: past-the-grid, from: floor.cases.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: floor.cases.yaml}
  - {name: large, from: floor.cases.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
