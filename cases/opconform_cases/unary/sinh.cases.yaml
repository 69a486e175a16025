op: Sinh
cases:
  - name: worked
    description: Half the difference of exp(x) and exp(-x).
    inputs: [{values: [0, 1, -2, 10]}]
    expect: [{values: [0, 1.17520119, -3.62686041, 11013.2329]}]

  - {name: last-finite, from: cosh.cases.yaml}
  - {name: tails, from: exp.cases.yaml}
  - {name: shapes, from: exp.cases.yaml}
  - {name: dtypes, from: exp.cases.yaml}
  - {name: old-opsets, from: exp.cases.yaml}
  - {name: constant, from: exp.cases.yaml}
  - {name: layouts, from: exp.cases.yaml}
  - {name: special, from: ../shared/unary.yaml}

  - name: extremes
    from: ../shared/unary.yaml
    description: The edges of the range in which the result is finite.

  - {name: exhaustive, from: ../shared/unary.yaml}
  - {name: ranges, from: cosh.cases.yaml}
  - {name: edges, from: cosh.cases.yaml}
  - {name: beyond, from: cosh.cases.yaml}

  - name: near-zero
    from: ../shared/unary.yaml
    description: Small results keep their digits, unless exp(x) and exp(-x) cancel.

  - {name: round-sizes, from: cosh.cases.yaml}
  - {name: past-the-grid, from: cosh.cases.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: exp.cases.yaml}
  - {name: large, from: exp.cases.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
