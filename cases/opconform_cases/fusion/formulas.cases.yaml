# Activations and arithmetic as other frameworks spell them, which optimizers turn into one op.
opset: 18
cases:
  - name: prelu-by-negation
    description: The negative part is made of a Relu of -x, and added or subtracted.
    matrix: {join: [Add, Sub]}
    inputs: [{name: x, shape: [2, 3, 5], fill: normal}, {name: a, shape: [3, 1], constant: true}]
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [p]}
        - {op: Neg, inputs: [x], outputs: [n]}
        - {op: Relu, inputs: [n], outputs: [r]}
        - {op: Mul, inputs: [r, a], outputs: [m]}
        - {op: $join, inputs: [p, m], outputs: [y]}

  - name: prelu-negated-twice
    description: The negative part gets its sign back before the slope.
    matrix: {join: [Add, Sub]}
    inputs: [{name: x, shape: [2, 3, 5], fill: normal}, {name: a, shape: [3, 1], constant: true}]
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [p]}
        - {op: Neg, inputs: [x], outputs: [n]}
        - {op: Relu, inputs: [n], outputs: [r]}
        - {op: Neg, inputs: [r], outputs: [b]}
        - {op: Mul, inputs: [b, a], outputs: [m]}
        - {op: $join, inputs: [p, m], outputs: [y]}

  - name: prelu-by-product
    description: It is a PRelu only if the factor before the second Relu is -1.
    matrix: {join: [Add, Sub], by: [-1, -2]}
    inputs:
      - {name: x, shape: [2, 3, 5], fill: normal}
      - {name: by, values: $by, constant: true}
      - {name: a, shape: [3, 1], constant: true}
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [p]}
        - {op: Mul, inputs: [x, by], outputs: [n]}
        - {op: Relu, inputs: [n], outputs: [r]}
        - {op: Mul, inputs: [r, a], outputs: [m]}
        - {op: $join, inputs: [p, m], outputs: [y]}

  - name: prelu-by-magnitude
    description: Half of x - |x| is the negative part.
    matrix: {half: [0.5, 0.25]}
    inputs:
      - {name: x, shape: [2, 3, 5], fill: normal}
      - {name: a, shape: [3, 1], constant: true}
      - {name: half, values: $half, constant: true}
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [p]}
        - {op: Abs, inputs: [x], outputs: [s]}
        - {op: Sub, inputs: [x, s], outputs: [d]}
        - {op: Mul, inputs: [d, a], outputs: [m]}
        - {op: Mul, inputs: [m, half], outputs: [h]}
        - {op: Add, inputs: [p, h], outputs: [y]}

  - name: softplus
    description: It is Softplus only if 1 is added.
    matrix: {one: [1, 2]}
    inputs: [{name: x, shape: [2, 19], fill: normal}, {name: one, values: $one, constant: true}]
    graph:
      nodes:
        - {op: Exp, inputs: [x], outputs: [e]}
        - {op: Add, inputs: [e, one], outputs: [s]}
        - {op: Log, inputs: [s], outputs: [y]}

  - name: mish-by-logarithm
    description: Mish with its Softplus spelled out.
    matrix: {one: [1, 2]}
    inputs: [{name: x, shape: [2, 19], fill: normal}, {name: one, values: $one, constant: true}]
    graph:
      nodes:
        - {op: Exp, inputs: [x], outputs: [e]}
        - {op: Add, inputs: [e, one], outputs: [s]}
        - {op: Log, inputs: [s], outputs: [l]}
        - {op: Tanh, inputs: [l], outputs: [t]}
        - {op: Mul, inputs: [x, t], outputs: [y]}

  - name: swish-by-division
    description: Swish with its Sigmoid spelled out.
    matrix: {one: [1, 2]}
    inputs: [{name: x, shape: [2, 19], fill: normal}, {name: one, values: $one, constant: true}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [n]}
        - {op: Exp, inputs: [n], outputs: [e]}
        - {op: Add, inputs: [e, one], outputs: [s]}
        - {op: Div, inputs: [x, s], outputs: [y]}

  - name: steep-swish-by-division
    description: The steepness may differ from column to column.
    matrix: {beta: [[], [5]]}
    inputs:
      - {name: x, shape: [2, 5], fill: normal}
      - {name: beta, shape: $beta, constant: true}
      - {name: one, values: 1, constant: true}
    graph:
      nodes:
        - {op: Mul, inputs: [x, beta], outputs: [m]}
        - {op: Neg, inputs: [m], outputs: [n]}
        - {op: Exp, inputs: [n], outputs: [e]}
        - {op: Add, inputs: [e, one], outputs: [s]}
        - {op: Div, inputs: [x, s], outputs: [y]}

  - name: hard-sigmoid
    description: A clipped sum is HardSigmoid only with 3, 6 and a sixth.
    matrix: {form: [{top: 6, op: Div, by: 6}, {top: 6, op: Mul, by: 0.16666667}, {top: 5, op: Div, by: 6}]}
    inputs:
      - {name: x, values: [-4, -2.9, -1, 0, 2.5, 3, 7]}
      - {name: three, values: 3, constant: true}
      - {name: by, values: $form.by, constant: true}
    graph:
      nodes:
        - {op: Add, inputs: [x, three], outputs: [t]}
        - {op: Clip, inputs: [t], outputs: [c], attrs: {min: 0, max: $form.top}}
        - {op: $form.op, inputs: [c, by], outputs: [y]}

  - name: gelu-halved-inside
    description: The half multiplies the sum, or each of its terms.
    opsets: [18, 20]
    inputs:
      - {name: x, shape: [2, 19], fill: normal}
      - {name: root, values: 0.70710678, constant: true}
      - {name: half, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: Mul, inputs: [x, root], outputs: [d]}
        - {op: Erf, inputs: [d], outputs: [e]}
        - {op: Mul, inputs: [e, half], outputs: [h]}
        - {op: Add, inputs: [h, half], outputs: [a]}
        - {op: Mul, inputs: [x, a], outputs: [y]}

  - name: gelu-of-a-node
    description: Some optimizers match only between other nodes, and from opset 20 make ONNX's own Gelu.
    opsets: [18, 20]
    inputs:
      - {name: u, shape: [2, 19], fill: normal}
      - {name: root, values: 1.4142135624, constant: true}
      - {name: one, values: 1, constant: true}
      - {name: half, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: Neg, inputs: [u], outputs: [x]}
        - {op: Div, inputs: [x, root], outputs: [d]}
        - {op: Erf, inputs: [d], outputs: [e]}
        - {op: Add, inputs: [e, one], outputs: [a]}
        - {op: Mul, inputs: [x, a], outputs: [m]}
        - {op: Mul, inputs: [m, half], outputs: [g]}
        - {op: Neg, inputs: [g], outputs: [y]}

  - name: gelu-by-cube
    description: The tanh form between other nodes, with the constants of either framework.
    matrix: {root: [0.7978845608, 0.79788458, 0.8]}
    inputs:
      - {name: u, shape: [2, 19], fill: normal}
      - {name: three, values: 3, constant: true}
      - {name: c, values: 0.044715, constant: true}
      - {name: root, values: $root, constant: true}
      - {name: one, values: 1, constant: true}
      - {name: half, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: Neg, inputs: [u], outputs: [x]}
        - {op: Pow, inputs: [x, three], outputs: [p]}
        - {op: Mul, inputs: [p, c], outputs: [m]}
        - {op: Add, inputs: [x, m], outputs: [s]}
        - {op: Mul, inputs: [s, root], outputs: [r]}
        - {op: Tanh, inputs: [r], outputs: [t]}
        - {op: Add, inputs: [t, one], outputs: [a]}
        - {op: Mul, inputs: [x, half], outputs: [h]}
        - {op: Mul, inputs: [h, a], outputs: [g]}
        - {op: Neg, inputs: [g], outputs: [y]}

  - name: gelu-by-products
    description: The tanh form with x taken out of the sum, and no Pow.
    matrix: {c: [0.044715, 0.05]}
    inputs:
      - {name: u, shape: [2, 19], fill: normal}
      - {name: c, values: $c, constant: true}
      - {name: root, values: 0.7978845608, constant: true}
      - {name: one, values: 1, constant: true}
      - {name: half, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: Neg, inputs: [u], outputs: [x]}
        - {op: Mul, inputs: [x, c], outputs: [m]}
        - {op: Mul, inputs: [m, x], outputs: [q]}
        - {op: Add, inputs: [q, one], outputs: [s]}
        - {op: Mul, inputs: [x, root], outputs: [k]}
        - {op: Mul, inputs: [k, s], outputs: [r]}
        - {op: Tanh, inputs: [r], outputs: [t]}
        - {op: Add, inputs: [t, one], outputs: [a]}
        - {op: Mul, inputs: [x, half], outputs: [h]}
        - {op: Mul, inputs: [h, a], outputs: [g]}
        - {op: Neg, inputs: [g], outputs: [y]}

  - name: gelu-by-square
    description: The tanh form with the cube as two products.
    matrix: {c: [0.044715, 0.05]}
    inputs:
      - {name: x, shape: [2, 19], fill: normal}
      - {name: c, values: $c, constant: true}
      - {name: root, values: 0.7978845608, constant: true}
      - {name: one, values: 1, constant: true}
      - {name: half, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: Mul, inputs: [x, x], outputs: [q]}
        - {op: Mul, inputs: [q, x], outputs: [p]}
        - {op: Mul, inputs: [p, c], outputs: [m]}
        - {op: Add, inputs: [x, m], outputs: [s]}
        - {op: Mul, inputs: [s, root], outputs: [r]}
        - {op: Tanh, inputs: [r], outputs: [t]}
        - {op: Add, inputs: [t, one], outputs: [a]}
        - {op: Mul, inputs: [a, half], outputs: [h]}
        - {op: Mul, inputs: [x, h], outputs: [y]}

  - name: quotient-by-power
    description: A product with a power is a quotient only if the power is -1.
    matrix: {power: [-1, -2]}
    inputs:
      - {name: x, shape: [2, 5]}
      - {name: d, shape: [2, 5], fill: {uniform: [0.5, 2]}}
      - {name: power, values: $power, constant: true}
    graph:
      nodes:
        - {op: Pow, inputs: [d, power], outputs: [r]}
        - {op: Mul, inputs: [x, r], outputs: [y]}

  - name: difference-by-product
    description: A sum with a product is a difference only if the factor is -1.
    matrix: {by: [-1, -2]}
    dtypes: [float32, int32]
    inputs:
      - {name: x, shape: [2, 5]}
      - {name: d, shape: [5]}
      - {name: by, values: $by, constant: true}
    graph:
      nodes:
        - {op: Mul, inputs: [d, by], outputs: [n]}
        - {op: Add, inputs: [x, n], outputs: [y]}

  - name: folded-layer-norm
    description: The mean and the scale are folded into one factor and one addend.
    matrix: {power: [-0.5, -1]}
    inputs:
      - {name: x, shape: [2, 3, 8]}
      - {name: epsilon, values: 0.01, constant: true}
      - {name: two, values: 2, constant: true}
      - {name: power, values: $power, constant: true}
      - {name: g, shape: [8], constant: true}
      - {name: b, shape: [8], constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [x], outputs: [mean], attrs: {axes: [2]}}
        - {op: Sub, inputs: [x, mean], outputs: [d]}
        - {op: Pow, inputs: [d, two], outputs: [q]}
        - {op: ReduceMean, inputs: [q], outputs: [v], attrs: {axes: [2]}}
        - {op: Add, inputs: [v, epsilon], outputs: [s]}
        - {op: Pow, inputs: [s, power], outputs: [r]}
        - {op: Mul, inputs: [r, g], outputs: [f]}
        - {op: Mul, inputs: [x, f], outputs: [m]}
        - {op: Mul, inputs: [mean, f], outputs: [o]}
        - {op: Sub, inputs: [b, o], outputs: [shift]}
        - {op: Add, inputs: [m, shift], outputs: [y]}

  - name: epsilon-after-the-root
    description: Epsilon is added to the deviation, and not to the variance.
    inputs:
      - {name: x, shape: [2, 3, 8]}
      - {name: epsilon, values: 0.25, constant: true}
      - {name: two, values: 2, constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [x], outputs: [mean], attrs: {axes: [2]}}
        - {op: Sub, inputs: [x, mean], outputs: [d]}
        - {op: Pow, inputs: [d, two], outputs: [q]}
        - {op: ReduceMean, inputs: [q], outputs: [v], attrs: {axes: [2]}}
        - {op: Sqrt, inputs: [v], outputs: [r]}
        - {op: Add, inputs: [r, epsilon], outputs: [s]}
        - {op: Div, inputs: [d, s], outputs: [y]}

  - name: rms-norm-by-square
    description: The square is a product, and the root's reciprocal an op of its own.
    inputs:
      - {name: x, shape: [2, 3, 8]}
      - {name: epsilon, values: 0.25, constant: true}
      - {name: g, shape: [8], constant: true}
    graph:
      nodes:
        - {op: Mul, inputs: [x, x], outputs: [q]}
        - {op: ReduceMean, inputs: [q], outputs: [m], attrs: {axes: [-1]}}
        - {op: Add, inputs: [m, epsilon], outputs: [s]}
        - {op: Sqrt, inputs: [s], outputs: [r]}
        - {op: Reciprocal, inputs: [r], outputs: [i]}
        - {op: Mul, inputs: [x, i], outputs: [n]}
        - {op: Mul, inputs: [n, g], outputs: [y]}

  - name: l2-norm-clipped
    description: As torch exports `normalize`, with a floor under the norm and not under its square.
    inputs: [{name: x, shape: [2, 3, 8], fill: {normal: [0, 0.1]}}]
    graph:
      nodes:
        - {op: ReduceL2, inputs: [x], outputs: [n], attrs: {axes: [-1]}}
        - {op: Clip, inputs: [n], outputs: [c], attrs: {min: 0.25}}
        - {op: Expand, inputs: [c], outputs: [e], attrs: {shape: [2, 3, 8]}}
        - {op: Div, inputs: [x, e], outputs: [y]}

  - name: prelu-with-a-wider-slope
    description: The product broadcasts x, which PRelu does not.
    inputs: [{name: x, values: [-2, 3]}, {name: a, values: [[0.5], [4]], constant: true}]
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [p]}
        - {op: Neg, inputs: [x], outputs: [n]}
        - {op: Relu, inputs: [n], outputs: [r]}
        - {op: Mul, inputs: [r, a], outputs: [m]}
        - {op: Sub, inputs: [p, m], outputs: [y]}

  - name: swish-by-a-vector-of-one
    description: The steepness is one number, but not a scalar, and not a constant.
    inputs: [{name: x, values: [-2, 3]}, {name: beta, values: [0.5]}]
    graph:
      nodes:
        - {op: Mul, inputs: [x, beta], outputs: [t]}
        - {op: Sigmoid, inputs: [t], outputs: [s]}
        - {op: Mul, inputs: [x, s], outputs: [y]}

  - name: gelu-by-products-with-company
    description: The input is a scalar, or half of it is read elsewhere too.
    matrix: {form: [{x: [], other: u}, {x: [3], other: h}]}
    inputs:
      - {name: u, shape: $form.x, fill: normal}
      - {name: c, values: 0.044715, constant: true}
      - {name: root, values: 0.7978845608, constant: true}
      - {name: one, values: 1, constant: true}
      - {name: half, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: Neg, inputs: [u], outputs: [x]}
        - {op: Mul, inputs: [x, c], outputs: [m]}
        - {op: Mul, inputs: [m, x], outputs: [q]}
        - {op: Add, inputs: [q, one], outputs: [s]}
        - {op: Mul, inputs: [x, root], outputs: [k]}
        - {op: Mul, inputs: [k, s], outputs: [r]}
        - {op: Tanh, inputs: [r], outputs: [t]}
        - {op: Add, inputs: [t, one], outputs: [a]}
        - {op: Mul, inputs: [x, half], outputs: [h]}
        - {op: Mul, inputs: [h, a], outputs: [g]}
        - {op: Neg, inputs: [g], outputs: [y]}
        - {op: Abs, inputs: [$form.other], outputs: [w]}

  - name: layer-norm-turned-over
    description: The deviation is divided by the differences, or 2 is raised to them.
    matrix: {form: [{power: [d, two], quotient: [r, d]}, {power: [two, d], quotient: [d, r]}]}
    inputs:
      - {name: x, values: [[1, 3, 8], [2, 9, 4]]}
      - {name: two, values: 2, constant: true}
      - {name: epsilon, values: 0.25, constant: true}
      - {name: g, shape: [3], constant: true}
      - {name: b, shape: [3], constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [x], outputs: [mean], attrs: {axes: [-1]}}
        - {op: Sub, inputs: [x, mean], outputs: [d]}
        - {op: Pow, inputs: $form.power, outputs: [p]}
        - {op: ReduceMean, inputs: [p], outputs: [v], attrs: {axes: [-1]}}
        - {op: Add, inputs: [v, epsilon], outputs: [t]}
        - {op: Sqrt, inputs: [t], outputs: [r]}
        - {op: Div, inputs: $form.quotient, outputs: [n]}
        - {op: Mul, inputs: [n, g], outputs: [m]}
        - {op: Add, inputs: [m, b], outputs: [y]}

  - name: norm-with-a-wider-scale
    description: The scale broadcasts the normalized axis, which has one element.
    matrix: {of: [x, d]}
    inputs:
      - {name: x, values: [[1], [-3]]}
      - {name: two, values: 2, constant: true}
      - {name: epsilon, values: 0.25, constant: true}
      - {name: g, values: [2, 5, 7], constant: true}
      - {name: b, values: [1, 0, -1], constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [x], outputs: [mean], attrs: {axes: [-1]}}
        - {op: Sub, inputs: [x, mean], outputs: [d]}
        - {op: Pow, inputs: [$of, two], outputs: [p]}
        - {op: ReduceMean, inputs: [p], outputs: [v], attrs: {axes: [-1]}}
        - {op: Add, inputs: [v, epsilon], outputs: [t]}
        - {op: Sqrt, inputs: [t], outputs: [r]}
        - {op: Div, inputs: [$of, r], outputs: [n]}
        - {op: Mul, inputs: [n, g], outputs: [m]}
        - {op: Add, inputs: [m, b], outputs: [y]}

  - name: rms-norm-of-other-rows
    description: Without `keepdims`, each column is divided by the norm of a row.
    matrix: {x: [[2, 2], [2, 1, 2]]}
    inputs:
      - {name: x, values: [1, 3, 2, 8], shape: $x}
      - {name: two, values: 2, constant: true}
      - {name: epsilon, values: 0.25, constant: true}
      - {name: g, values: [2, 5], constant: true}
    graph:
      nodes:
        - {op: Pow, inputs: [x, two], outputs: [p]}
        - {op: ReduceMean, inputs: [p], outputs: [m], attrs: {axes: [-1], keepdims: false}}
        - {op: Add, inputs: [m, epsilon], outputs: [t]}
        - {op: Sqrt, inputs: [t], outputs: [r]}
        - {op: Div, inputs: [x, r], outputs: [n]}
        - {op: Mul, inputs: [n, g], outputs: [y]}

  - name: quotient-by-a-power-with-axes
    description: The power adds an axis.
    inputs:
      - {name: x, shape: [2]}
      - {name: d, shape: [2], fill: {uniform: [0.5, 2]}}
      - {name: power, values: [[-1]], constant: true}
    graph:
      nodes:
        - {op: Pow, inputs: [d, power], outputs: [r]}
        - {op: Mul, inputs: [x, r], outputs: [y]}

  - name: l2-norm-of-other-rows
    description: Without `keepdims`, each column is divided by the norm of a row.
    inputs:
      - {name: x, values: [[3, 4], [6, 8]]}
      - {name: two, values: 2, constant: true}
      - {name: epsilon, values: 0.25, constant: true}
    graph:
      nodes:
        - {op: Pow, inputs: [x, two], outputs: [p]}
        - {op: ReduceSum, inputs: [p], outputs: [t], attrs: {axes: [-1], keepdims: false}}
        - {op: Max, inputs: [t, epsilon], outputs: [m]}
        - {op: Sqrt, inputs: [m], outputs: [r]}
        - {op: Div, inputs: [x, r], outputs: [y]}

  - name: rms-norm-of-another-tensor
    description: The squares are those of the scale, and not of what is divided.
    inputs:
      - {name: x, shape: [2, 4]}
      - {name: two, values: 2, constant: true}
      - {name: one, values: 1, constant: true}
      - {name: epsilon, values: 0.25, constant: true}
      - {name: g, shape: [4], constant: true}
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [wide], attrs: {to: float32}}
        - {op: Pow, inputs: [g, two], outputs: [p]}
        - {op: ReduceMean, inputs: [p], outputs: [m], attrs: {axes: [-1]}}
        - {op: Add, inputs: [m, epsilon], outputs: [t]}
        - {op: Sqrt, inputs: [t], outputs: [r]}
        - {op: Div, inputs: [one, r], outputs: [i]}
        - {op: Mul, inputs: [wide, i], outputs: [n]}
        - {op: Mul, inputs: [g, n], outputs: [s]}
        - {op: Cast, inputs: [s], outputs: [y], attrs: {to: float32}}

  - name: gelu-by-cube-still-wanted
    description: The cube is an output too.
    inputs:
      - {name: u, shape: [3], fill: normal}
      - {name: three, values: 3, constant: true}
      - {name: c, values: 0.044715, constant: true}
      - {name: root, values: 0.7978845608, constant: true}
      - {name: one, values: 1, constant: true}
      - {name: half, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: Neg, inputs: [u], outputs: [x]}
        - {op: Pow, inputs: [x, three], outputs: [p]}
        - {op: Mul, inputs: [p, c], outputs: [m]}
        - {op: Add, inputs: [x, m], outputs: [s]}
        - {op: Mul, inputs: [s, root], outputs: [r]}
        - {op: Tanh, inputs: [r], outputs: [t]}
        - {op: Add, inputs: [t, one], outputs: [a]}
        - {op: Mul, inputs: [x, half], outputs: [h]}
        - {op: Mul, inputs: [h, a], outputs: [g]}
        - {op: Neg, inputs: [g], outputs: [y]}
      outputs: [p, y]
