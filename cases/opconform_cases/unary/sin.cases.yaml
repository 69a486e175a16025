op: Sin
cases:
  - name: worked
    description: Angles are in radians.
    inputs: [{values: [0, 0.5, -1, 2, 4, 100]}]
    expect: [{values: [0, 0.479425539, -0.841470985, 0.909297427, -0.756802495, -0.506365641]}]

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

  - name: ranges
    description: The more turns an angle is reduced by, the more digits of pi that takes.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills:
      - {uniform: [-7, 7]}
      - {uniform: [-300, 300]}
      - {uniform: [-1e5, 1e5]}
      - {uniform: [-1e9, 1e9]}

  - name: quadrants
    description: Multiples of pi/4, where the reduction changes its quadrant.
    dtypes: [float32, float64]
    inputs:
      - values:
          [&quadrants [0.7853982, 1.5707964, -1.5707964, 2.3561945, 3.1415927, -3.1415927, 4.712389,
                       6.2831855, -6.2831855, 355, 52174],
           *quadrants, *quadrants, *quadrants]

  - name: near-zero
    from: ../shared/unary.yaml
    description: Small results keep their digits, unless they come from a shifted cosine.

  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
