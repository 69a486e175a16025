op: Acos
cases:
  - name: worked
    description: 0, pi/3, pi/2, 2 pi/3 and pi.
    inputs: [{values: [1, 0.5, 0, -0.5, -1]}]
    expect: [{values: [0, 1.04719755, 1.57079633, 2.0943951, 3.14159265]}]

  - {name: tails, from: asin.cases.yaml}
  - {name: shapes, from: asin.cases.yaml}
  - {name: dtypes, from: asin.cases.yaml}
  - {name: old-opsets, from: asin.cases.yaml}
  - {name: constant, from: asin.cases.yaml}
  - {name: layouts, from: asin.cases.yaml}
  - {name: special, from: ../shared/unary.yaml}

  - name: extremes
    from: ../shared/unary.yaml
    description: Both ends of [-1, 1], and every magnitude between.

  - {name: exhaustive, from: ../shared/unary.yaml}
  - {name: ends, from: asin.cases.yaml}
  - {name: outside, from: asin.cases.yaml}

  - name: near-one
    description: Small results keep their digits, unless they are taken from pi/2.
    advisory: true
    tolerance: {rtol: 1e-3}
    inputs:
      - values:
          [&near [0.99999994, 0.9999999, 0.9999998, 0.9999995, 0.999999, 0.999995, 0.99999, 0.9999,
                  0.999],
           *near, *near, *near, *near]

  - {name: round-sizes, from: asin.cases.yaml}
  - {name: past-the-grid, from: asin.cases.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: asin.cases.yaml}
  - {name: large, from: asin.cases.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
