op: Shrink
cases:
  - name: worked
    description: The band includes its ends, and the bias moves both sides inwards.
    inputs: [{values: [-3, -1.5, 0, 1.5, 1.75, 3]}]
    attrs: {lambd: 1.5, bias: 0.5}
    expect: [{values: [-2.5, 0, 0, 0, 1.25, 2.5]}]

  - name: settings
    description: Soft shrinking, a bias that overshoots or moves outwards, and no band at all.
    shapes: [[2, 3, 47]]
    fills: [{normal: [0, 3]}]
    matrix: {s: [{lambd: 0.3, bias: 0.3}, {lambd: 1, bias: 2.7}, {lambd: 0, bias: -1}]}
    attrs: {lambd: $s.lambd, bias: $s.bias}

  - name: integers
    description: Every integer type. An unsigned one has nothing below the band.
    shapes: [[37]]
    dtypes: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    attrs: {lambd: 2, bias: 1}

  - name: wide-integers
    description: They must not pass through a float.
    dtypes: [int32, int64]
    shapes: [[37]]
    fills: [extremes]

  - name: exhaustive
    from: ../shared/unary.yaml
    dtypes: [float16]
    attrs: {lambd: 0.3, bias: 0.3}

  - name: tails
    from: ../shared/unary.yaml
    matrix: {n: [17, 1031]}
    inputs: [{shape: [$n], fill: {normal: [0, 3]}}]

  - {name: shapes, from: ../shared/unary.yaml, shapes: [[], [3, 0, 2]], fills: [{normal: [0, 3]}]}
  - {name: dtypes, from: ../shared/unary.yaml, shapes: [[3, 5, 19]], dtypes: [float64], fills: [{normal: [0, 3]}]}
  - {name: round-sizes, from: ../shared/unary.yaml, shapes: [[4, 1024]], fills: [{normal: [0, 3]}]}
  - {name: past-the-grid, from: ../shared/unary.yaml, fills: [{normal: [0, 3]}]}
  - {name: layouts, from: ../shared/unary.yaml, layouts: [transposed, strided], fills: [{normal: [0, 3]}]}
  - {name: special, from: ../shared/unary.yaml, dtypes: [float32]}
  - {name: extremes, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml, dtypes: [float16, float32, float64]}
  - {name: large, from: ../shared/unary.yaml, fills: [{normal: [0, 3]}]}
