# Clips that are merged, and activations that are recognized from their formulas.
opset: 18
cases:
  - name: relu-before-clip
    description: The Relu raises the lower limit to 0, whether there is one or not.
    matrix:
      range:
        - {min: -2, max: 3}
        - {min: 1, max: 3}
        - {min: null, max: 3}
        - {min: -5, max: -1}
        - {min: null, max: null}
    dtypes: [float16, float32, float64, int32]
    inputs: [{name: x, values: [-7, -1, 0, 2, 7]}]
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [t]}
        - {op: Clip, inputs: [t], outputs: [y], attrs: {min: $range.min, max: $range.max}}

  - name: clip-before-relu
    description: The other way round, a negative upper limit gives zeros.
    matrix: {range: [{min: -2, max: 3}, {min: -5, max: -1}]}
    inputs: [{name: x, values: [-7, -1, 0, 2, 7]}]
    graph:
      nodes:
        - {op: Clip, inputs: [x], outputs: [t], attrs: {min: $range.min, max: $range.max}}
        - {op: Relu, inputs: [t], outputs: [y]}

  - name: relu-still-wanted
    description: The Relu before a Clip has a second reader.
    inputs: [{name: x, values: [-7, -1, 0, 2, 7]}]
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [t]}
        - {op: Clip, inputs: [t], outputs: [y], attrs: {min: -2, max: 3}}
        - {op: Neg, inputs: [t], outputs: [z]}

  - name: two-clips
    description: Of ranges that do not overlap, the second wins.
    matrix: {range: [{min: 0, max: 5}, {min: 4, max: 6}, {min: -6, max: -4}]}
    inputs: [{name: x, values: [-7, -1, 0, 2, 7]}]
    graph:
      nodes:
        - {op: Clip, inputs: [x], outputs: [t], attrs: {min: -2, max: 3}}
        - {op: Clip, inputs: [t], outputs: [y], attrs: {min: $range.min, max: $range.max}}

  - name: min-and-max
    description: They make a Clip only if the limits are in order and add no axes.
    matrix: {order: [{first: Max, second: Min}, {first: Min, second: Max}], b: [3, -5, [[4]]]}
    dtypes: [float32, int32]
    inputs:
      - {name: x, values: [-7, -1, 0, 2, 7]}
      - {name: a, values: -2, constant: true}
      - {name: b, values: $b, constant: true}
    graph:
      nodes:
        - {op: $order.first, inputs: [x, a], outputs: [t]}
        - {op: $order.second, inputs: [t, b], outputs: [y]}

  - name: leaky-relu
    description: max(x, a x) is LeakyRelu only for a slope up to 1.
    matrix: {slope: [0.25, 2, -1]}
    inputs: [{name: x, shape: [19]}, {name: a, values: $slope, constant: true}]
    graph:
      nodes:
        - {op: Mul, inputs: [x, a], outputs: [t]}
        - {op: Max, inputs: [x, t], outputs: [y]}

  - name: swish
    description: x sigmoid(a x), with a factor that may add axes or have more digits than float32.
    matrix: {a: [1.702, [[-0.5]], [1, 2, 3]]}
    dtypes: [float32, float64]
    inputs: [{name: x, shape: [2, 3], fill: normal}, {name: a, values: $a, constant: true}]
    graph:
      nodes:
        - {op: Mul, inputs: [x, a], outputs: [t]}
        - {op: Sigmoid, inputs: [t], outputs: [s]}
        - {op: Mul, inputs: [x, s], outputs: [y]}

  - name: swish-of-a-vector
    description: The factor has the higher rank.
    inputs: [{name: x, shape: [3]}, {name: a, values: [[1.702]], constant: true}]
    graph:
      nodes:
        - {op: Mul, inputs: [x, a], outputs: [t]}
        - {op: Sigmoid, inputs: [t], outputs: [s]}
        - {op: Mul, inputs: [x, s], outputs: [y]}

  - name: gates
    description: It is Swish only if the gate's input is what it multiplies; SwiGLU multiplies again.
    matrix: {gated: [x, w], op: [Sigmoid, HardSigmoid]}
    inputs: [{name: x, shape: [2, 19], fill: {normal: [0, 3]}}, {name: w, shape: [19]}]
    graph:
      nodes:
        - {op: $op, inputs: [x], outputs: [s]}
        - {op: Mul, inputs: [$gated, s], outputs: [t]}
        - {op: Mul, inputs: [t, w], outputs: [y]}

  - name: hard-swish
    description: x clip(x + 3, 0, 6) / 6, and formulas that differ from it in one constant.
    matrix:
      form:
        - {shift: 3, top: 6, by: 6}
        - {shift: 2, top: 6, by: 6}
        - {shift: 3, top: 5, by: 6}
        - {shift: 3, top: 6, by: 6.0005}
    inputs:
      - {name: x, values: [-7, -4, -2, -1.25, 0, 0.3, 1, 2.5, 3, 4, 9]}
      - {name: shift, values: $form.shift, constant: true}
      - {name: by, values: $form.by, constant: true}
    graph:
      nodes:
        - {op: Add, inputs: [x, shift], outputs: [a]}
        - {op: Clip, inputs: [a], outputs: [b], attrs: {min: 0, max: $form.top}}
        - {op: Mul, inputs: [x, b], outputs: [c]}
        - {op: Div, inputs: [c, by], outputs: [y]}

  - name: mish
    description: x tanh(log(exp(x) + c)) is Mish only if c is 1.
    matrix: {c: [1, 2]}
    inputs: [{name: x, shape: [19], fill: normal}, {name: c, values: $c, constant: true}]
    graph:
      nodes:
        - {op: Exp, inputs: [x], outputs: [e]}
        - {op: Add, inputs: [e, c], outputs: [a]}
        - {op: Log, inputs: [a], outputs: [l]}
        - {op: Tanh, inputs: [l], outputs: [t]}
        - {op: Mul, inputs: [x, t], outputs: [y]}

  - name: gelu
    description: Gelu as exporters write it, and formulas that differ from it in one constant.
    matrix:
      form:
        - {root: 1.4142135624, one: 1, half: 0.5}
        - {root: 1.5, one: 1, half: 0.5}
        - {root: 1.4142135624, one: 2, half: 0.5}
        - {root: 1.4142135624, one: 1, half: 0.25}
        - {root: 1.4142135, one: [[[1]]], half: 0.5}
    inputs:
      - {name: x, shape: [2, 19], fill: normal}
      - {name: root, values: $form.root, constant: true}
      - {name: one, values: $form.one, constant: true}
      - {name: half, values: $form.half, constant: true}
    graph:
      nodes:
        - {op: Div, inputs: [x, root], outputs: [d]}
        - {op: Erf, inputs: [d], outputs: [e]}
        - {op: Add, inputs: [e, one], outputs: [a]}
        - {op: Mul, inputs: [x, a], outputs: [m]}
        - {op: Mul, inputs: [m, half], outputs: [y]}

  - name: gelu-halved-first
    description: The other usual order, with the divisor on either side of the Div.
    matrix: {order: [[x, root], [root, x]]}
    dtypes: [float16, float32]
    inputs:
      - {name: x, shape: [2, 19], fill: {uniform: [0.25, 3]}}
      - {name: root, values: 1.4142135623730951, constant: true}
      - {name: one, values: 1, constant: true}
      - {name: half, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: Mul, inputs: [x, half], outputs: [h]}
        - {op: Div, inputs: $order, outputs: [d]}
        - {op: Erf, inputs: [d], outputs: [e]}
        - {op: Add, inputs: [e, one], outputs: [a]}
        - {op: Mul, inputs: [h, a], outputs: [y]}

  - name: gelu-by-tanh
    description: The approximation as exporters write it, and with another power or coefficient.
    matrix: {form: [{power: 3, c: 0.044715}, {power: 2, c: 0.044715}, {power: 3, c: 0.045}]}
    dtypes: [float32, float64]
    inputs:
      - {name: x, shape: [2, 19], fill: normal}
      - {name: power, values: $form.power, constant: true}
      - {name: c, values: $form.c, constant: true}
      - {name: root, values: 0.7978845608028654, constant: true}
      - {name: one, values: 1, constant: true}
      - {name: half, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: Pow, inputs: [x, power], outputs: [p]}
        - {op: Mul, inputs: [p, c], outputs: [m]}
        - {op: Add, inputs: [x, m], outputs: [s]}
        - {op: Mul, inputs: [s, root], outputs: [r]}
        - {op: Tanh, inputs: [r], outputs: [t]}
        - {op: Add, inputs: [t, one], outputs: [a]}
        - {op: Mul, inputs: [x, half], outputs: [h]}
        - {op: Mul, inputs: [h, a], outputs: [y]}

  - name: bias-before-gelu
    description: A fused bias must be a vector as long as the last axis.
    matrix:
      form: [{x: [2, 5], b: [5]}, {x: [2, 5], b: [1]}, {x: [5, 1], b: [5]}, {x: [5, 5], b: [5, 1]}]
      approximate: [none, tanh]
    opset: 20
    inputs: [{name: x, shape: $form.x}, {name: b, shape: $form.b, constant: true}]
    graph:
      nodes:
        - {op: Add, inputs: [x, b], outputs: [t]}
        - {op: Gelu, inputs: [t], outputs: [y], attrs: {approximate: $approximate}}

  - name: rounded-before-a-step
    description: A result that rounds to 1 in its dtype is on the step; one kept wide is just off it.
    advisory: true
    opset: 22
    dtypes: [float16, bfloat16]
    matrix:
      pair:
        - {function: Cos, step: Floor, range: [0.001, 0.02]}
        - {function: Exp, step: Ceil, range: [0.0001, 0.0004]}
        - {function: Sigmoid, step: Floor, range: [9, 12]}
        - {function: Tanh, step: Floor, range: [5, 7]}
    inputs: [{name: x, shape: [19], fill: {uniform: $pair.range}}]
    graph:
      nodes:
        - {op: $pair.function, inputs: [x], outputs: [t]}
        - {op: $pair.step, inputs: [t], outputs: [y]}
    tolerance: exact

  - name: hard-swish-constants
    description: The limit of a spelled-out HardSwish may add axes.
    matrix: {limit: [[], [1, 1]]}
    inputs:
      - {name: x, values: [-4, 0, 4]}
      - {name: three, values: 3, constant: true}
      - {name: six, values: 6, shape: $limit, constant: true}
      - {name: divisor, values: 6, constant: true}
    graph:
      nodes:
        - {op: Add, inputs: [x, three], outputs: [t]}
        - {op: Relu, inputs: [t], outputs: [r]}
        - {op: Min, inputs: [r, six], outputs: [m]}
        - {op: Mul, inputs: [x, m], outputs: [p]}
        - {op: Div, inputs: [p, divisor], outputs: [y]}
