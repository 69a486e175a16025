op: HammingWindow
cases:
  - name: worked
    description: Up to opset 28, the constant is 25 / 46, and not 0.54.
    attrs: {size: 4}
    expect: [{values: [0.08695652, 0.54347826, 1, 0.54347826]}]

  - {name: sizes, from: ../shared/cosine_window.yaml}
  - {name: single, from: ../shared/cosine_window.yaml}
  - {name: floats, from: ../shared/cosine_window.yaml}
  - {name: integers, from: ../shared/cosine_window.yaml}

  - name: factors
    description: Opset 29 has the usual 0.54 and 0.46 as defaults, and takes others.
    opset: 29
    matrix: {factors: [{alpha: null, beta: null}, {alpha: 0.6, beta: 0.3}]}
    attrs: {size: 33, alpha: $factors.alpha, beta: $factors.beta}
