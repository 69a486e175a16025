op: Tan
cases:
  - name: worked
    description: Angles are in radians.
    inputs: [{values: [0, 0.5, -1, 2, 4, 100]}]
    expect: [{values: [0, 0.54630249, -1.55740772, -2.18503986, 1.15782128, -0.587213915]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}
  - {name: old-opsets, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}

  - name: special
    from: ../shared/unary.yaml
    description: An infinite angle gives NaN.

  - name: extremes
    from: ../shared/unary.yaml
    description: Angles of every magnitude, up to the dtype's ends.

  - {name: exhaustive, from: ../shared/unary.yaml}
  - {name: ranges, from: sin.cases.yaml}
  - {name: quadrants, from: sin.cases.yaml}

  - name: near-zero
    from: ../shared/unary.yaml
    description: Small results keep their digits, unless the sine loses them.

  - name: near-poles
    description: Beside a pole the bound is wide, but a careful reduction keeps the digits.
    advisory: true
    tolerance: {rtol: 1e-3}
    inputs:
      - values:
          [&poles [1.5707963, 1.5707964, -1.5707963, -1.5707964, 1.5707, 1.571, 4.712389, -4.712389,
                   7.853982],
           *poles, *poles, *poles, *poles]

  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
