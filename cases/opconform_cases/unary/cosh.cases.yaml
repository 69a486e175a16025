op: Cosh
cases:
  - name: worked
    description: Half the sum of exp(x) and exp(-x).
    inputs: [{values: [0, 1, -2, 10]}]
    expect: [{values: [1, 1.54308063, 3.76219569, 11013.2329]}]

  - name: last-finite
    description: Whole vectors of a finite result whose exp(x) is not.
    inputs: [{shape: [32], values: 89.25}]
    expect: [{shape: [32], values: 2.88238849e+38}]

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

  - name: ranges
    description: Dense over each stretch in which an approximation may change its formula.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-88, 88]}]

  - name: edges
    description: Here exp(|x|) overflows, and half of it does not.
    shapes: [[2053]]
    fills: [{uniform: [88.73, 89.41]}, {uniform: [-89.41, -88.73]}]

  - name: beyond
    description: Past its range the result is infinite.
    dtypes: [float32, float64]
    inputs:
      - values:
          [&beyond [89.5, -89.5, 100, -200, 711, -711, 1e5, -1e10, 3e38],
           *beyond, *beyond, *beyond, *beyond]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]
    fills: [{normal: [0, 2]}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    fills: [{normal: [0, 2]}]

  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: exp.cases.yaml}
  - {name: large, from: exp.cases.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
