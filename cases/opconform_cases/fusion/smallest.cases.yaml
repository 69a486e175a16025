# The smallest inputs on which an optimizer of a released runtime has gone wrong.
opset: 18
cases:
  - name: relu-clip
    description: The limits of a Clip after a Relu need not be float32.
    inputs: [{name: x, values: [-1, 7], dtype: int32}]
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [t]}
        - {op: Clip, inputs: [t], outputs: [y], attrs: {min: -2, max: 3}}
    expect: [{values: [0, 3]}]

  - name: half-clip
    description: A limit that is missing in float16 is not 0.
    dtypes: [float16]
    inputs: [{name: x, values: [-1, 7]}]
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [t]}
        - {op: Clip, inputs: [t], outputs: [y]}
    expect: [{values: [0, 7]}]

  - name: max-min
    description: A limit of rank 2 gives the result rank 2.
    inputs:
      - {name: x, values: [7]}
      - {name: a, values: 0, constant: true}
      - {name: b, values: [[4]], constant: true}
    graph:
      nodes:
        - {op: Max, inputs: [x, a], outputs: [t]}
        - {op: Min, inputs: [t, b], outputs: [y]}
    expect: [{values: [[4]]}]

  - name: integer-reciprocal
    description: In integers 1 / 2 is 0.
    dtypes: [int32]
    inputs: [{name: one, values: 1, constant: true}, {name: x, values: [2]}, {name: y, values: [8]}]
    graph:
      nodes:
        - {op: Div, inputs: [one, x], outputs: [r]}
        - {op: Mul, inputs: [r, y], outputs: [z]}
    expect: [{values: [0]}]

  - name: reciprocal-rank
    description: A 1 of rank 2 gives the result rank 2.
    inputs:
      - {name: one, values: [[1]], constant: true}
      - {name: x, values: [2]}
      - {name: y, values: [8]}
    graph:
      nodes:
        - {op: Div, inputs: [one, x], outputs: [r]}
        - {op: Mul, inputs: [r, y], outputs: [z]}
    expect: [{values: [[4]]}]

  - name: add-empty
    description: One element and none broadcast to none.
    inputs: [{name: x, values: [1]}, {name: c, shape: [0], constant: true}]
    graph:
      nodes:
        - {op: Add, inputs: [x, c], outputs: [t]}
        - {op: Neg, inputs: [t], outputs: [y]}
    expect: [{shape: [0], values: []}]

  - name: not-at-least
    description: NaN is not at least 1.
    inputs: [{name: a, values: [nan]}, {name: b, values: [1]}]
    graph:
      nodes:
        - {op: GreaterOrEqual, inputs: [a, b], outputs: [t]}
        - {op: Not, inputs: [t], outputs: [y]}
    expect: [{values: [true]}]

  - name: exp-log
    description: The logarithm of -1 is NaN, and so is its exponential.
    inputs: [{name: x, values: [-1]}]
    graph:
      nodes:
        - {op: Log, inputs: [x], outputs: [t]}
        - {op: Exp, inputs: [t], outputs: [y]}
    expect: [{values: [nan]}]

  - name: half-cast
    description: The nearest float16 to 1.0001 is 1.
    inputs: [{name: x, values: [1.0001]}, {name: c, values: 1, dtype: float16, constant: true}]
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [t], attrs: {to: float16}}
        - {op: Equal, inputs: [t, c], outputs: [y]}
    expect: [{values: [true]}]

  - name: narrow-cast
    description: 65537 keeps only its low 16 bits.
    inputs: [{name: x, values: [65537], dtype: int32}]
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [t], attrs: {to: int16}}
        - {op: Cast, inputs: [t], outputs: [y], attrs: {to: int32}}
    expect: [{values: [1]}]

  - name: cast-to-bool
    description: A half is truncated to 0 before it is tested.
    inputs: [{name: x, values: [0.5]}]
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [t], attrs: {to: int32}}
        - {op: Cast, inputs: [t], outputs: [y], attrs: {to: bool}}
    expect: [{values: [false]}]

  - name: expand-to-nothing
    description: A size of 1 expands to 0.
    inputs: [{name: x, values: [1]}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [t]}
        - {op: Expand, inputs: [t], outputs: [u], attrs: {shape: [0]}}
        - {op: Neg, inputs: [u], outputs: [y]}
    expect: [{shape: [0], values: []}]

  - name: stepped-slice
    description: Every second element is not the whole tensor.
    inputs: [{name: x, values: [1, 2, 3]}]
    graph:
      nodes:
        - {op: Neg, inputs: [x], outputs: [t]}
        - {op: Slice, inputs: [t], outputs: [u], attrs: {starts: [0], ends: [9223372036854775807], steps: [2]}}
        - {op: Neg, inputs: [u], outputs: [y]}
    expect: [{values: [1, 3]}]

  - name: transposed-times-vector
    description: The vector picks the first column of the transpose.
    inputs: [{name: a, values: [[1, 2], [3, 4]]}, {name: v, values: [1, 0]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [a], outputs: [t]}
        - {op: MatMul, inputs: [t, v], outputs: [y]}
    expect: [{values: [1, 2]}]

  - name: identity-before-gemm
    description: The permutation 0, 1 transposes nothing.
    inputs: [{name: a, values: [[1, 2], [3, 4]]}, {name: b, values: [[1], [0]]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [a], outputs: [t], attrs: {perm: [0, 1]}}
        - {op: Gemm, inputs: [t, b], outputs: [y]}
    expect: [{values: [[1], [3]]}]

  - name: transposed-pad
    description: The one axis that is named is padded after the transposition.
    inputs: [{name: x, values: [[[1, 2]]]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [2, 0, 1]}}
        - {op: Pad, inputs: [t], outputs: [u], attrs: {pads: [1, 0], axes: [0]}}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [1, 2, 0]}}
    expect: [{values: [[[0, 1, 2]]]}]

  - name: transposed-resize
    description: The scales belong to the axes that are named, in their order.
    inputs: [{name: x, values: [[[[1, 2]]]]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [0, 3, 1, 2]}}
        - {op: Resize, inputs: [t], outputs: [u], attrs: {scales: [1, 1, 2, 1], axes: [0, 1, 3, 2]}}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [0, 2, 3, 1]}}
    expect: [{values: [[[[1, 2], [1, 2]]]]}]

  - name: scale-rank
    description: A scale of rank 3 gives the result rank 3.
    inputs:
      - {name: a, values: [[1]]}
      - {name: b, values: [[3]]}
      - {name: s, values: [[[2]]], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Mul, inputs: [t, s], outputs: [y]}
    expect: [{values: [[[6]]]}]

  - name: empty-sum-and-bias
    description: A sum of nothing is 0.
    inputs:
      - {name: a, shape: [1, 0]}
      - {name: b, shape: [0, 1]}
      - {name: c, values: [5], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Add, inputs: [t, c], outputs: [y]}
    expect: [{values: [[5]]}]

  - name: transposed-batch-normalization
    description: The scales run along the columns of the transpose.
    inputs:
      - {name: a, values: [[1, 0], [0, 1]]}
      - {name: w, values: [[1, 2], [3, 4]], constant: true}
      - {name: g, values: [1, 10], constant: true}
      - {name: zero, values: [0, 0], constant: true}
      - {name: b, values: [0, 0], constant: true}
      - {name: var, values: [0.5, 0.5], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, w], outputs: [t]}
        - {op: Transpose, inputs: [t], outputs: [u]}
        - {op: BatchNormalization, inputs: [u, g, b, zero, var], outputs: [y], attrs: {epsilon: 0.5}}
    expect: [{values: [[1, 30], [2, 40]]}]

  - name: divided-product
    description: 5 / 3 is truncated to 1.
    dtypes: [int32]
    inputs:
      - {name: a, values: [[5]]}
      - {name: b, values: [[1]]}
      - {name: s, values: 3, constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Div, inputs: [t, s], outputs: [y]}
    expect: [{values: [[1]]}]

  - name: padded-strided-pointwise
    description: The first row of windows lies in the padding, and the second meets the second row.
    inputs:
      - {name: x, values: [[[[1, 2], [3, 4]]]]}
      - {name: v, values: [[[[1]]]], constant: true}
      - {name: w, values: [[[[1]]]], constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, v], outputs: [t]}
        - {op: Relu, inputs: [t], outputs: [u]}
        - {op: Conv, inputs: [u, w], outputs: [y], attrs: {strides: [2, 2], pads: [1, 0, 0, 1]}}
    expect: [{values: [[[[0, 0], [3, 0]]]]}]

  - name: pad-conv-transpose
    description: The padded zero is an input element, two places from the next.
    inputs: [{name: x, values: [[[[1]]]]}, {name: w, values: [[[[1], [2], [3]]]], constant: true}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 0, 1, 0, 0, 0, 0, 0]}}
        - {op: ConvTranspose, inputs: [t, w], outputs: [y], attrs: {pads: [1, 0, 1, 0], strides: [2, 1]}}
    expect: [{values: [[[[0], [1], [2]]]]}]

  - name: pad-max-pool
    description: The padded zero is the greater.
    inputs: [{name: x, values: [[[-1, -2]]]}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 0, 1, 0, 0, 0]}}
        - {op: MaxPool, inputs: [t], outputs: [y], attrs: {kernel_shape: [2], pads: [0, 0]}}
    expect: [{values: [[[0, -1]]]}]

  - name: mean-minus-x
    description: The deviations are negated, and so is the result.
    opset: 17
    inputs:
      - {name: x, values: [[1, 3]]}
      - {name: two, values: 2, constant: true}
      - {name: epsilon, values: 3, constant: true}
      - {name: g, values: [1, 1], constant: true}
      - {name: b, values: [0, 0.25], constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [x], outputs: [mean], attrs: {axes: [-1]}}
        - {op: Sub, inputs: [mean, x], outputs: [d]}
        - {op: Pow, inputs: [d, two], outputs: [square]}
        - {op: ReduceMean, inputs: [square], outputs: [variance], attrs: {axes: [-1]}}
        - {op: Add, inputs: [variance, epsilon], outputs: [padded]}
        - {op: Sqrt, inputs: [padded], outputs: [deviation]}
        - {op: Div, inputs: [d, deviation], outputs: [z]}
        - {op: Mul, inputs: [z, g], outputs: [scaled]}
        - {op: Add, inputs: [scaled, b], outputs: [y]}
    expect: [{values: [[0.5, -0.25]]}]

  - name: skip-and-two-axes
    description: All four elements are normalized together, with mean 2 and variance 1.
    inputs:
      - {name: x, values: [[[1, 1], [3, 3]]]}
      - {name: skip, values: [[[0, 0], [0, 0]]]}
      - {name: g, values: [1, 1], constant: true}
      - {name: b, values: [0, 0], constant: true}
    graph:
      nodes:
        - {op: Add, inputs: [x, skip], outputs: [t]}
        - {op: LayerNormalization, inputs: [t, g, b], outputs: [y], attrs: {axis: 1, epsilon: 3}}
    expect: [{values: [[[-0.5, -0.5], [0.5, 0.5]]]}]

  - name: sums-along-the-other-axis
    description: Without `keepdims`, the rows' sums of 2 and 1 divide the columns.
    inputs: [{name: x, values: [[0, 0], [0, -200]]}]
    graph:
      nodes:
        - {op: ReduceMax, inputs: [x], outputs: [top], attrs: {axes: [1], keepdims: false}}
        - {op: Sub, inputs: [x, top], outputs: [d]}
        - {op: Exp, inputs: [d], outputs: [e]}
        - {op: ReduceSum, inputs: [e], outputs: [total], attrs: {axes: [1], keepdims: false}}
        - {op: Div, inputs: [e, total], outputs: [y]}
    expect: [{values: [[0.5, 1], [0.5, 0]]}]

  - name: tie-and-odd-zero-point
    description: A half is rounded to 0 before the zero point is added.
    inputs:
      - {name: x, values: [0.5]}
      - {name: s, values: 1, constant: true}
      - {name: z, values: 3, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [y]}
    expect: [{values: [0]}]

  - name: coarse-then-fine
    description: The first pair rounds 1.4 to 1, and the second cannot bring it back.
    inputs:
      - {name: x, values: [1.4]}
      - {name: s, values: 1, constant: true}
      - {name: s2, values: 0.125, constant: true}
      - {name: z, values: 100, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d]}
        - {op: QuantizeLinear, inputs: [d, s2, z], outputs: [q2]}
        - {op: DequantizeLinear, inputs: [q2, s2, z], outputs: [y]}
    expect: [{values: [1]}]

  - name: inner-scales
    description: The weights are 1, 1 and 2, 2.
    inputs:
      - {name: a, values: [[1, 1]], dtype: uint8}
      - {name: b, values: [[1, 1], [1, 1]], dtype: int8, constant: true}
      - {name: s, values: 1, constant: true}
      - {name: sb, values: [1, 2], constant: true}
      - {name: za, values: 0, dtype: uint8, constant: true}
      - {name: zb, values: [0, 0], dtype: int8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, s, za], outputs: [da]}
        - {op: DequantizeLinear, inputs: [b, sb, zb], outputs: [db], attrs: {axis: 0}}
        - {op: MatMul, inputs: [da, db], outputs: [y]}
    expect: [{values: [[3, 3]]}]

  - name: row-scales
    description: The rows' scales of 1 and 2 do not apply to the bias.
    inputs:
      - {name: a, values: [[1], [1]], dtype: uint8}
      - {name: b, values: [[1, 1]], dtype: int8, constant: true}
      - {name: sa, values: 1}
      - {name: sb, values: [[1], [2]], constant: true}
      - {name: c, values: [0, 1], constant: true}
    graph:
      nodes:
        - {op: MatMulInteger, inputs: [a, b], outputs: [t]}
        - {op: Cast, inputs: [t], outputs: [f], attrs: {to: float32}}
        - {op: Mul, inputs: [sa, sb], outputs: [s]}
        - {op: Mul, inputs: [f, s], outputs: [u]}
        - {op: Add, inputs: [u, c], outputs: [y]}
    expect: [{values: [[1, 2], [2, 3]]}]

  - name: bias-scale
    description: The bias is 4 times its integer.
    inputs:
      - {name: a, values: [[1]], dtype: uint8}
      - {name: b, values: [[1]], dtype: uint8, constant: true}
      - {name: c, values: [1], dtype: int32, constant: true}
      - {name: s, values: 1, constant: true}
      - {name: sc, values: 4, constant: true}
      - {name: z, values: 0, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, s, z], outputs: [da]}
        - {op: DequantizeLinear, inputs: [b, s, z], outputs: [db]}
        - {op: DequantizeLinear, inputs: [c, sc], outputs: [dc]}
        - {op: Gemm, inputs: [da, db, dc], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}
    expect: [{values: [[5]]}]

  - name: fine-bias
    description: 1 and a quarter is 10 eighths.
    inputs:
      - {name: x, values: [[[[1]]]], dtype: uint8}
      - {name: w, values: [[[[1]]]], dtype: uint8, constant: true}
      - {name: c, values: [0.25], constant: true}
      - {name: s, values: 1, constant: true}
      - {name: s2, values: 0.125, constant: true}
      - {name: z, values: 0, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [dx]}
        - {op: DequantizeLinear, inputs: [w, s, z], outputs: [dw]}
        - {op: Conv, inputs: [dx, dw, c], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s2, z], outputs: [y]}
    expect: [{values: [[[[10]]]]}]

  - name: small-beside-large
    description: The float operand is not quantized, so its 0.001 counts.
    opset: 21
    inputs:
      - {name: a, values: [[1, 0.001]]}
      - {name: b, values: [[0], [100]], dtype: int8, constant: true}
      - {name: s, values: 1, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [b, s], outputs: [d]}
        - {op: MatMul, inputs: [a, d], outputs: [y]}
    expect: [{values: [[0.1]]}]

  - name: negative-scale
    description: The greater of -1 and -2 is the smaller integer.
    inputs:
      - {name: x, values: [[[[1, 2]]]], dtype: uint8}
      - {name: s, values: -1, constant: true}
      - {name: z, values: 0, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: MaxPool, inputs: [d], outputs: [t], attrs: {kernel_shape: [1, 2]}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}
    expect: [{values: [[[[1]]]]}]

  - name: counted-padding
    description: The mean of a padded 0 and a 2 is 1, which is 10 with its zero point.
    inputs:
      - {name: x, values: [[[[11]]]], dtype: uint8}
      - {name: s, values: 1, constant: true}
      - {name: z, values: 9, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: AveragePool, inputs: [d], outputs: [t], attrs: {kernel_shape: [1, 2], pads: [0, 1, 0, 0], count_include_pad: true}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}
    expect: [{values: [[[[10]]]]}]

  - name: interpolated-integers
    description: Three quarters rounds to 1.
    inputs:
      - {name: x, values: [[[[0, 3]]]], dtype: uint8}
      - {name: s, values: 1, constant: true}
      - {name: z, values: 0, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: Resize, inputs: [d], outputs: [t], attrs: {scales: [1, 1, 1, 2], mode: linear}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}
    expect: [{values: [[[[0, 1, 2, 3]]]]}]

  - name: two-factors
    description: Kernels that differ only in a constant are not the same kernel.
    inputs:
      - {name: x, values: 1}
      - {name: a, values: -65, constant: true}
      - {name: b, values: 4, constant: true}
    graph:
      nodes:
        - {op: Neg, inputs: [a], outputs: [c]}
        - {op: Neg, inputs: [b], outputs: [d]}
        - {op: Mul, inputs: [x, c], outputs: [y]}
        - {op: Mul, inputs: [x, d], outputs: [z]}
      outputs: [y, z]
    expect: [{values: 65}, {values: -4}]
