opset: 18
cases:
  - name: diamond
    description: Two branches leave a Split and meet in an Add; `structure` asserts the wiring.
    inputs: [{name: x, shape: [4, 6]}]
    graph:
      nodes:
        - {name: top, op: Split, inputs: [x], outputs: [a, b], attrs: {axis: 1, split: [3, 3]}}
        - {name: left, op: Relu, inputs: [a], outputs: [c]}
        - {name: right, op: Tanh, inputs: [b], outputs: [d]}
        - {name: bottom, op: Add, inputs: [c, d], outputs: [y]}
    structure: {nodes: 4, edges: 4, has_edges: [[top, a, left]], sources: [[top, x]], sinks: [[bottom, y]]}

  - name: classifier
    description: Scores become probabilities, and then one map from label to probability for each row.
    inputs: [{name: x, shape: [2, 4]}, {name: w, shape: [4, 3], constant: true}]
    graph:
      nodes:
        - {op: MatMul, inputs: [x, w], outputs: [scores]}
        - {op: Softmax, inputs: [scores], outputs: [p]}
        - {op: ZipMap, inputs: [p], outputs: [y], attrs: {classlabels_strings: [cat, dog, bird]}}

  - name: mlp
    description: Two layers with a Relu between them.
    dtypes: [float16, float32]
    inputs:
      - {name: x, shape: [3, 8]}
      - {name: w1, shape: [8, 16], constant: true}
      - {name: b1, shape: [16], constant: true}
      - {name: w2, shape: [16, 4], constant: true}
      - {name: b2, shape: [4], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [x, w1], outputs: [product]}
        - {op: Add, inputs: [product, b1], outputs: [biased]}
        - {op: Relu, inputs: [biased], outputs: [hidden]}
        - {op: Gemm, inputs: [hidden, w2, b2], outputs: [y]}
