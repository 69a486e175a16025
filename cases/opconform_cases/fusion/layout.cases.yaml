# Optimizers drop moves that seem to change nothing, and merge or recognize runs of them.
opset: 18
fills: [arange]
cases:
  - name: two-reshapes
    description: A 0 in the second shape copies a size of the first result, not of the input.
    matrix: {second: [[0, -1], [0, 0, 1], [2, 3, 4]]}
    inputs: [{name: x, shape: [2, 3, 4]}]
    graph:
      nodes:
        - {op: Reshape, inputs: [x], outputs: [t], attrs: {shape: [4, 6]}}
        - {op: Reshape, inputs: [t], outputs: [y], attrs: {shape: $second}}

  - name: empty-reshapes
    description: With `allowzero`, a 0 in the merged shape must stay a size.
    inputs: [{name: x, shape: [2, 0, 4]}]
    graph:
      nodes:
        - {op: Reshape, inputs: [x], outputs: [t], attrs: {shape: [0, 8], allowzero: true}}
        - {op: Reshape, inputs: [t], outputs: [u], attrs: {shape: [4, 2, 0], allowzero: true}}
        - {op: Unsqueeze, inputs: [u], outputs: [y], attrs: {axes: [0]}}

  - name: squeeze-and-unsqueeze
    description: The pair cancels only at the same axis.
    matrix: {back: [[0], [1], [-1]]}
    inputs: [{name: x, shape: [1, 3, 1, 2]}]
    graph:
      nodes:
        - {op: Squeeze, inputs: [x], outputs: [t], attrs: {axes: [0]}}
        - {op: Unsqueeze, inputs: [t], outputs: [u], attrs: {axes: $back}}
        - {op: Neg, inputs: [u], outputs: [y]}

  - name: unsqueezed-constant
    description: Negative and unsorted axes count in the result, and the constant has a second reader.
    matrix: {listed: [[-1], [2, 0], [-1, -3]]}
    inputs: [{name: c, shape: [3], constant: true}, {name: x, shape: [3]}]
    graph:
      nodes:
        - {op: Unsqueeze, inputs: [c], outputs: [t], attrs: {axes: $listed}}
        - {op: Sub, inputs: [x, t], outputs: [y]}
        - {op: Mul, inputs: [x, c], outputs: [z]}

  - name: idle-expand
    description: An Expand is idle only if it adds no axis and widens none.
    matrix: {to: [[1], [3, 1], [1, 1, 1], [2], [0]]}
    inputs: [{name: x, shape: [3, 1]}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [t]}
        - {op: Expand, inputs: [t], outputs: [u], attrs: {shape: $to}}
        - {op: Neg, inputs: [u], outputs: [y]}

  - name: expand-before-broadcast
    description: The op after it would not broadcast as far.
    inputs: [{name: x, shape: [3]}, {name: c, shape: [1]}]
    graph:
      nodes:
        - {op: Expand, inputs: [x], outputs: [t], attrs: {shape: [2, 3]}}
        - {op: Add, inputs: [t, c], outputs: [y]}

  - name: idle-slice
    description: A Slice of the whole range is idle only with a step of 1.
    matrix:
      form:
        - {start: 0, end: 9223372036854775807, step: 1}
        - {start: 0, end: 9223372036854775807, step: 2}
        - {start: -1, end: -9223372036854775808, step: -1}
        - {start: 0, end: -1, step: 1}
    inputs: [{name: x, shape: [5]}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [t]}
        - {op: Slice, inputs: [t], outputs: [u], attrs: {starts: [$form.start], ends: [$form.end], steps: [$form.step]}}
        - {op: Neg, inputs: [u], outputs: [y]}

  - name: two-slices
    description: The second counts from the first's start, in the first's steps.
    matrix: {step: [1, 2]}
    inputs: [{name: x, shape: [2, 12]}]
    graph:
      nodes:
        - {op: Slice, inputs: [x], outputs: [t], attrs: {starts: [1], ends: [-1], steps: [$step], axes: [1]}}
        - {op: Slice, inputs: [t], outputs: [y], attrs: {starts: [-2], ends: [0], steps: [-1], axes: [-1]}}

  - name: gathers-to-split
    description: Gathers that cover an axis are a Split, in the order of their indices.
    matrix:
      picks: [{a: 0, b: 1, c: 2}, {a: -1, b: 0, c: 1}, {a: 0, b: 0, c: 2}, {a: [1], b: 0, c: [2]}]
    inputs:
      - {name: x, shape: [2, 3, 2]}
      - {name: a, values: $picks.a, dtype: int64, constant: true}
      - {name: b, values: $picks.b, dtype: int64, constant: true}
      - {name: c, values: $picks.c, dtype: int64, constant: true}
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [t]}
        - {op: Gather, inputs: [t, a], outputs: [ya], attrs: {axis: 1}}
        - {op: Gather, inputs: [t, b], outputs: [yb], attrs: {axis: 1}}
        - {op: Gather, inputs: [t, c], outputs: [yc], attrs: {axis: -2}}

  - name: slices-to-split
    description: So are Slices, unless they overlap or skip.
    matrix: {second: [{start: 2, step: 1}, {start: 1, step: 1}, {start: 2, step: 2}]}
    inputs: [{name: x, shape: [2, 6]}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [t]}
        - {op: Slice, inputs: [t], outputs: [y], attrs: {starts: [$second.start], ends: [99], steps: [$second.step], axes: [1]}}
        - {op: Slice, inputs: [t], outputs: [z], attrs: {starts: [0], ends: [2], axes: [-1]}}

  - name: idle-gather
    description: A Gather that keeps the shape may still reorder.
    matrix: {indices: [[0, 1, 2], [2, 1, 0], [0, 1, 1]]}
    inputs: [{name: x, shape: [3, 2]}, {name: i, values: $indices, dtype: int64, constant: true}]
    graph:
      nodes:
        - {op: Gather, inputs: [x, i], outputs: [t]}
        - {op: Neg, inputs: [t], outputs: [y]}

  - name: split-and-concat
    description: The pair cancels only along one axis and in the same order.
    matrix: {order: [[a, b], [b, a], [a, a]], along: [0, 1]}
    inputs: [{name: x, shape: [4, 2]}]
    graph:
      nodes:
        - {op: Split, inputs: [x], outputs: [a, b], attrs: {num_outputs: 2}}
        - {op: Concat, inputs: $order, outputs: [t], attrs: {axis: $along}}
        - {op: Neg, inputs: [t], outputs: [y]}

  - name: nested-concats
    description: Concats merge only along one axis, and an empty operand adds nothing.
    matrix: {along: [0, -1]}
    inputs:
      - {name: a, shape: [2, 2]}
      - {name: b, shape: [2, 2], fill: uniform}
      - {name: e, shape: [0, 2], constant: true}
    graph:
      nodes:
        - {op: Concat, inputs: [a, e, b], outputs: [t], attrs: {axis: 0}}
        - {op: Concat, inputs: [t, t], outputs: [y], attrs: {axis: $along}}

  - name: space-to-depth
    description: Four strided slices are SpaceToDepth only in one order.
    matrix: {order: [[a, b, c, d], [a, c, b, d]]}
    inputs: [{name: x, shape: [1, 2, 4, 4]}]
    graph:
      nodes:
        - {op: Slice, inputs: [x], outputs: [a], attrs: {starts: [0, 0], ends: [4, 4], steps: [2, 2], axes: [2, 3]}}
        - {op: Slice, inputs: [x], outputs: [b], attrs: {starts: [0, 1], ends: [4, 4], steps: [2, 2], axes: [2, 3]}}
        - {op: Slice, inputs: [x], outputs: [c], attrs: {starts: [1, 0], ends: [4, 4], steps: [2, 2], axes: [2, 3]}}
        - {op: Slice, inputs: [x], outputs: [d], attrs: {starts: [1, 1], ends: [4, 4], steps: [2, 2], axes: [2, 3]}}
        - {op: Concat, inputs: $order, outputs: [y], attrs: {axis: 1}}

  - name: depth-to-space
    description: Two permutations are DepthToSpace's modes, and the third is neither.
    matrix: {perm: [[0, 3, 4, 1, 5, 2], [0, 1, 4, 2, 5, 3], [0, 1, 4, 3, 5, 2]]}
    inputs: [{name: x, shape: [1, 8, 2, 3]}]
    graph:
      nodes:
        - {op: Reshape, inputs: [x], outputs: [t], attrs: {shape: [1, 2, 2, 2, 2, 3]}}
        - {op: Transpose, inputs: [t], outputs: [u], attrs: {perm: $perm}}
        - {op: Reshape, inputs: [u], outputs: [y], attrs: {shape: [1, 2, 4, 6]}}

  - name: channel-shuffle
    description: The channels are dealt out from two groups, or pixels are moved as well.
    matrix: {perm: [[0, 2, 1, 3, 4], [0, 2, 1, 4, 3]]}
    inputs: [{name: x, shape: [2, 6, 2, 2]}]
    graph:
      nodes:
        - {op: Reshape, inputs: [x], outputs: [t], attrs: {shape: [2, 2, 3, 2, 2]}}
        - {op: Transpose, inputs: [t], outputs: [u], attrs: {perm: $perm}}
        - {op: Reshape, inputs: [u], outputs: [y], attrs: {shape: [2, 6, 2, 2]}}

  - name: two-reductions
    description: The second's axes count in the first's result, and not every reduction composes.
    matrix: {op: [ReduceSum, ReduceMean, ReduceSumSquare, ReduceLogSum], keep: [false, true]}
    inputs: [{name: x, shape: [2, 3, 4], fill: {uniform: [1, 2]}}]
    graph:
      nodes:
        - {op: $op, inputs: [x], outputs: [t], attrs: {axes: [0], keepdims: $keep}}
        - {op: $op, inputs: [t], outputs: [y], attrs: {axes: [1], keepdims: $keep}}

  - name: reduction-of-one
    description: A reduction over an axis of size 1 is a Reshape only if it does nothing else.
    matrix: {op: [ReduceSum, ReduceL1, ReduceL2, ReduceSumSquare]}
    inputs: [{name: x, shape: [3, 1], fill: exact}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [t]}
        - {op: $op, inputs: [t], outputs: [y], attrs: {axes: [1], keepdims: false}}

  - name: identities
    description: Identities between an input and two outputs must leave both outputs there.
    inputs: [{name: x, shape: [3]}]
    graph:
      nodes:
        - {op: Identity, inputs: [x], outputs: [t]}
        - {op: Identity, inputs: [t], outputs: [y]}
        - {op: Neg, inputs: [t], outputs: [u]}
        - {op: Identity, inputs: [u], outputs: [z]}
      outputs: [y, z, u]

  - name: empty-constants
    description: An op that is folded keeps the shape of a constant with no elements.
    matrix: {op: [Identity, Relu, Transpose]}
    inputs: [{name: c, shape: [2, 0], constant: true}]
    graph:
      nodes:
        - {op: $op, inputs: [c], outputs: [y]}
