op: QuickGelu
cases:
  - name: worked
    description: The default alpha is 1.702, and scales x inside the sigmoid only.
    inputs: [{values: [0, 1, -1, 20]}]
    expect: [{values: [0, 0.845795768, -0.154204232, 20]}]

  - name: alpha
    description: At 1 it is the SiLU of language models, which has a path of its own.
    matrix: {alpha: [1, 0, -0.5]}
    inputs: [{shape: [3, 1367], fill: {normal: [0, 3]}}]
    attrs: {alpha: $alpha}

  - {name: tails, from: gelu.cases.yaml}
  - {name: dtypes, from: gelu.cases.yaml}
  - {name: shapes, from: gelu.cases.yaml}
  - {name: corners, from: gelu.cases.yaml}
  - {name: large, from: ../shared/unary.yaml}
