op: Size
cases:
  - name: worked
    description: The result is a scalar, and not a vector of one.
    inputs: [{shape: [2, 3, 4]}]
    expect: [{values: 24}]

  - {name: ranks, from: ../shared/shape.yaml}
  - {name: empty, from: ../shared/shape.yaml}
  - {name: common-dtypes, from: ../shared/shape.yaml}
  - {name: every-dtype, from: ../shared/shape.yaml}
  - {name: versions, from: ../shared/shape.yaml}
  - {name: constant-input, from: ../shared/shape.yaml}
  - {name: memory-layouts, from: ../shared/shape.yaml}
  - {name: past-float32, from: ../shared/shape.yaml}
  - {name: like-the-result, from: ../shared/shape.yaml}
