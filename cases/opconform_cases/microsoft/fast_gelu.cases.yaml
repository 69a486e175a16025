op: FastGelu
cases:
  - name: worked
    description: The gate is the approximation by tanh.
    inputs: [{values: [0, 1, -1, 2, 20]}]
    expect: [{values: [0, 0.841191991, -0.158808009, 1.954597694, 20]}]

  - {name: tails, from: gelu.cases.yaml}
  - {name: dtypes, from: gelu.cases.yaml}
  - {name: corners, from: gelu.cases.yaml}
  - {name: rows, from: bias_gelu.cases.yaml}
  - {name: dtypes-with-bias, from: bias_gelu.cases.yaml}
  - {name: corners-with-bias, from: bias_gelu.cases.yaml}
  - {name: short-bias, from: bias_gelu.cases.yaml}
  - {name: feed-forward, from: bias_gelu.cases.yaml}
