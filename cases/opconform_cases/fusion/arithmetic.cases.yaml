# Identities of real numbers, which fail for integers, for infinities, or by broadcasting.
opset: 18
fills: [exact]
cases:
  - name: neutral-on-the-right
    description: An op that changes no value may still broadcast, and add axes.
    matrix:
      form: [{op: Add, c: 0}, {op: Sub, c: 0}, {op: Mul, c: 1}, {op: Div, c: 1}, {op: Pow, c: 1}]
      c: [[], [1, 1], [2, 3]]
    inputs: [{name: x, shape: [3]}, {name: c, shape: $c, fill: {constant: $form.c}, constant: true}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [t]}
        - {op: $form.op, inputs: [t, c], outputs: [u]}
        - {op: Neg, inputs: [u], outputs: [y]}

  - name: neutral-on-the-left
    description: 0 - x and 1 / x are not x.
    matrix: {form: [{op: Add, c: 0}, {op: Sub, c: 0}, {op: Mul, c: 1}, {op: Div, c: 1}]}
    dtypes: [float32, int32]
    inputs: [{name: x, shape: [5]}, {name: c, values: $form.c, constant: true}]
    graph:
      nodes:
        - {op: $form.op, inputs: [c, x], outputs: [u]}
        - {op: Neg, inputs: [u], outputs: [y]}

  - name: nearly-neutral
    description: A constant that is neutral only in float32, or only in its first element.
    matrix:
      form:
        - {op: Add, c: 1e-60}
        - {op: Mul, c: 1.000000001}
        - {op: Mul, c: [1, 2]}
        - {op: Add, c: [0, 2]}
    dtypes: [float64]
    inputs: [{name: x, values: [1e-60, 3]}, {name: c, values: $form.c, constant: true}]
    graph:
      nodes:
        - {op: $form.op, inputs: [x, c], outputs: [u]}
        - {op: Neg, inputs: [u], outputs: [y]}

  - name: empty-constant
    description: A constant with no elements is not neutral; it empties the result.
    matrix: {op: [Add, Mul]}
    inputs: [{name: x, shape: [2, 1]}, {name: c, shape: [0], constant: true}]
    graph:
      nodes:
        - {op: $op, inputs: [x, c], outputs: [u]}
        - {op: Neg, inputs: [u], outputs: [y]}

  - name: not-for-infinity
    description: x * 0, x - x and x / x are not constants.
    inputs: [{name: x, values: [inf, nan, 0, 2]}, {name: zero, values: 0, constant: true}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [t]}
        - {op: Mul, inputs: [t, zero], outputs: [a]}
        - {op: Sub, inputs: [t, t], outputs: [b]}
        - {op: Div, inputs: [t, t], outputs: [c]}

  - name: reciprocal-times
    description: (1 / x) * y is y / x only for floats, for a true 1, and if the 1 adds no axes.
    matrix:
      one:
        - {is: 1, shape: []}
        - {is: 1, shape: [1, 1]}
        - {is: [1, 1, 2, 1], shape: [4]}
        - {is: 2, shape: []}
    dtypes: [float32, float64, int32, int64]
    inputs:
      - {name: one, values: $one.is, shape: $one.shape, constant: true}
      - {name: x, values: [1, 2, -3, 4]}
      - {name: y, values: [5, 8, 9, -12]}
    graph:
      nodes:
        - {op: Div, inputs: [one, x], outputs: [r]}
        - {op: Mul, inputs: [r, y], outputs: [z]}

  - name: times-reciprocal
    description: The same with the operands the other way round, and the reciprocal still wanted.
    dtypes: [float32, int64]
    inputs:
      - {name: one, values: 1, constant: true}
      - {name: x, values: [1, 2, -3, 4]}
      - {name: y, values: [5, 8, 9, -12]}
    graph:
      nodes:
        - {op: Div, inputs: [one, x], outputs: [r]}
        - {op: Mul, inputs: [y, r], outputs: [z]}
        - {op: Div, inputs: [one, y], outputs: [s]}
        - {op: Mul, inputs: [x, s], outputs: [w]}
      outputs: [z, w, s]

  - name: constant-chains
    description: Constants may be merged only as far as the ops allow; integer division truncates.
    matrix:
      pair:
        - {first: Div, second: Mul}
        - {first: Mul, second: Div}
        - {first: Div, second: Div}
        - {first: Add, second: Mul}
        - {first: Sub, second: Sub}
        - {first: Add, second: Div}
    dtypes: [float32, int32]
    inputs:
      - {name: x, values: [7, -7, 9, 100, -1]}
      - {name: a, values: 4, constant: true}
      - {name: b, values: [[2], [-8]], constant: true}
    graph:
      nodes:
        - {op: $pair.first, inputs: [x, a], outputs: [t]}
        - {op: $pair.second, inputs: [t, b], outputs: [y]}

  - name: wide-constants
    description: Merged constants must keep all the digits of their type.
    matrix:
      pair: [{first: Add, second: Add}, {first: Mul, second: Mul}, {first: Add, second: Mul}]
    dtypes: [float64, int32, int64]
    inputs:
      - {name: x, shape: [5]}
      - {name: a, values: 16777217, constant: true}
      - {name: b, values: 3, constant: true}
    graph:
      nodes:
        - {op: $pair.first, inputs: [x, a], outputs: [t]}
        - {op: $pair.second, inputs: [t, b], outputs: [y]}

  - name: folded-constants
    description: Arithmetic on constants alone is done by other code than at run time.
    matrix: {op: [Div, Mod, Sub, Max]}
    inputs:
      - {name: a, values: [-7, 7, 9007199254740993], dtype: int64, constant: true}
      - {name: b, values: [2, -2, 2], dtype: int64, constant: true}
      - {name: x, shape: [3], dtype: int64}
    graph:
      nodes:
        - {op: $op, inputs: [a, b], outputs: [t]}
        - {op: Add, inputs: [t, x], outputs: [y]}

  - name: constant-powers
    description: Powers that become a product, a root or a reciprocal.
    matrix: {power: [0, 2, 3, 0.5, -1, -0.5]}
    inputs: [{name: x, values: [-2, 0.25, 3, 9]}, {name: p, values: [[$power]], constant: true}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [t]}
        - {op: Pow, inputs: [t, p], outputs: [y]}

  - name: root-of-square
    description: The root of a square is the magnitude, and the square of a root may be NaN.
    inputs: [{name: x, values: [-3, 4, 0]}, {name: two, values: 2, constant: true}]
    graph:
      nodes:
        - {op: Pow, inputs: [x, two], outputs: [a]}
        - {op: Sqrt, inputs: [a], outputs: [y]}
        - {op: Sqrt, inputs: [x], outputs: [b]}
        - {op: Pow, inputs: [b, two], outputs: [z]}

  - name: unary-pairs
    description: Pairs that cancel or repeat, beside pairs that only seem to.
    matrix:
      pair:
        - {first: Neg, second: Neg}
        - {first: Neg, second: Abs}
        - {first: Neg, second: Relu}
        - {first: Log, second: Exp}
        - {first: Sqrt, second: Reciprocal}
        - {first: Floor, second: Ceil}
    inputs: [{name: x, values: [-2.5, 0.25, 4, 1.5]}]
    graph:
      nodes:
        - {op: $pair.first, inputs: [x], outputs: [t]}
        - {op: $pair.second, inputs: [t], outputs: [y]}

  - name: negated-comparison
    description: With NaN, "not less" is not "greater or equal".
    matrix: {op: [Less, GreaterOrEqual, Equal]}
    inputs: [{name: a, values: [1, nan, 2, 3]}, {name: b, values: [2, 1, 2, nan]}]
    graph:
      nodes:
        - {op: $op, inputs: [a, b], outputs: [t]}
        - {op: Not, inputs: [t], outputs: [y]}

  - name: not-before-where
    description: Dropping the Not swaps the branches of every Where that reads it.
    inputs:
      - {name: c, shape: [2, 4], dtype: bool, fill: uniform}
      - {name: a, shape: [4]}
      - {name: b, shape: [2, 1], fill: uniform}
    graph:
      nodes:
        - {op: Not, inputs: [c], outputs: [n]}
        - {op: Where, inputs: [n, a, b], outputs: [y]}
        - {op: Where, inputs: [n, b, a], outputs: [z]}

  - name: not-still-wanted
    description: The Not is also an output.
    inputs:
      - {name: c, shape: [8], dtype: bool, fill: uniform}
      - {name: a, shape: [8]}
      - {name: b, shape: [8], fill: uniform}
    graph:
      nodes:
        - {op: Not, inputs: [c], outputs: [n]}
        - {op: Where, inputs: [n, a, b], outputs: [y]}
      outputs: [y, n]

  - name: constant-condition
    description: A Where that always takes one branch still broadcasts it.
    matrix: {c: [true, [[false], [false]]]}
    inputs:
      - {name: c, values: $c, dtype: bool, constant: true}
      - {name: a, shape: [3]}
      - {name: b, shape: [2, 1]}
    graph:
      nodes:
        - {op: Where, inputs: [c, a, b], outputs: [t]}
        - {op: Neg, inputs: [t], outputs: [y]}

  - name: lookalike-nodes
    description: Nodes are the same only if their attrs and the order of their inputs are.
    inputs: [{name: x, shape: [3, 3]}, {name: w, shape: [3, 3], fill: uniform}]
    graph:
      nodes:
        - {op: LeakyRelu, inputs: [x], outputs: [a], attrs: {alpha: 0.5}}
        - {op: LeakyRelu, inputs: [x], outputs: [b], attrs: {alpha: 0.25}}
        - {op: Sub, inputs: [x, w], outputs: [c]}
        - {op: Sub, inputs: [w, x], outputs: [d]}
        - {op: Softmax, inputs: [x], outputs: [e], attrs: {axis: 0}}
        - {op: Softmax, inputs: [x], outputs: [f]}
        - {op: Clip, inputs: [x], outputs: [g], attrs: {min: 1}}
        - {op: Clip, inputs: [x], outputs: [h], attrs: {max: 1}}
        - {op: Concat, inputs: [a, b, c, d, e, f, g, h], outputs: [y], attrs: {axis: 0}}

  - name: twin-outputs
    description: Nodes that are the same must still give an output each.
    inputs: [{name: x, shape: [3]}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [y]}
        - {op: Neg, inputs: [x], outputs: [z]}

  - name: lookalike-constants
    description: Constants are the same only if their shapes and all their bits are.
    matrix:
      pair:
        - {a: 0.0, b: -0.0}
        - {a: [2, 4], b: [[2], [4]]}
        - {a: 2, b: [[2]]}
        - {a: 1.000000001, b: 1.000000002}
    dtypes: [float32, float64]
    inputs:
      - {name: x, shape: [2]}
      - {name: a, values: $pair.a, constant: true}
      - {name: b, values: $pair.b, constant: true}
    graph:
      nodes:
        - {op: Div, inputs: [x, a], outputs: [y]}
        - {op: Div, inputs: [x, b], outputs: [z]}

  - name: integer-division-after
    description: An integer Div truncates, also where it is taken into the op before it.
    dtypes: [int32]
    matrix:
      before:
        - {op: Resize, attrs: {sizes: [1, 1, 2, 4]}}
        - {op: ReduceMax, attrs: {axes: [1]}}
        - {op: Abs, attrs: {}}
    inputs: [{name: x, values: [[[[4, -9]]]]}, {name: c, values: 5, constant: true}]
    graph:
      nodes:
        - {op: $before.op, inputs: [x], outputs: [t], attrs: $before.attrs}
        - {op: Div, inputs: [t, c], outputs: [y]}

  - name: constant-after-a-reduction
    description: A constant along one axis of a reduction's result is not always one for each channel.
    matrix: {op: [Mul, Add], c: [[3, 1], [3, 1, 1]], over: [[1], [2]]}
    inputs:
      - {name: x, values: 1, shape: [3, 3, 3]}
      - {name: c, shape: $c, fill: arange, constant: true}
    graph:
      nodes:
        - {op: ReduceSum, inputs: [x], outputs: [t], attrs: {axes: $over}}
        - {op: $op, inputs: [t, c], outputs: [y]}

  - name: nearly-neutral-inside
    description: A float64 constant is 1 only if all its digits say so, also between other nodes.
    dtypes: [float64]
    inputs: [{name: u, values: [3]}, {name: c, values: 1.000000001, constant: true}]
    graph:
      nodes:
        - {op: Neg, inputs: [u], outputs: [x]}
        - {op: Mul, inputs: [x, c], outputs: [t]}
        - {op: Neg, inputs: [t], outputs: [y]}
