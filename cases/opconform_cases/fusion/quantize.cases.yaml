# Optimizers drop quantize pairs, or turn the op between them into an integer kernel. Scales are
# powers of two, and most results lie off the ties, at which integer kernels may round otherwise.
opset: 18
fills: [exact]
cases:
  - name: round-trip
    description: Quantizing and dequantizing rounds and saturates, and so is not nothing.
    matrix: {type: [uint8, int8]}
    inputs:
      - {name: x, values: [-100, -1.3, 0.2, 0.25, 0.75, 1.3, 100]}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 3, dtype: $type, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [y]}

  - name: requantize
    description: The other way round, the pair is nothing only if scale, zero point and type all agree.
    matrix:
      second:
        - {s: 0.5, z: 3, type: uint8}
        - {s: 0.25, z: 3, type: uint8}
        - {s: 0.5, z: 9, type: uint8}
        - {s: 0.5, z: 3, type: int8}
    inputs:
      - {name: x, values: [0, 1, 7, 128, 255], dtype: uint8}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 3, dtype: uint8, constant: true}
      - {name: s2, values: $second.s, constant: true}
      - {name: z2, values: $second.z, dtype: $second.type, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: QuantizeLinear, inputs: [d, s2, z2], outputs: [y]}

  - name: two-round-trips
    description: Each pair rounds to its own grid and saturates at its own ends.
    matrix: {second: [{s: 0.5, z: 100}, {s: 0.5, z: 10}, {s: 0.125, z: 100}, {s: 2, z: 100}]}
    inputs:
      - {name: x, values: [-100, -7.4, -1.4, 0.1, 1.4, 7.4, 100]}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 100, dtype: uint8, constant: true}
      - {name: s2, values: $second.s, constant: true}
      - {name: z2, values: $second.z, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d]}
        - {op: QuantizeLinear, inputs: [d, s2, z2], outputs: [q2]}
        - {op: DequantizeLinear, inputs: [q2, s2, z2], outputs: [y]}

  - name: relu-before
    description: Saturation does a Relu's work only if the zero point is the type's least value.
    matrix:
      zero:
        - {is: 0, type: uint8}
        - {is: 5, type: uint8}
        - {is: -128, type: int8}
        - {is: 0, type: int8}
    inputs:
      - {name: x, values: [-100, -1, 0, 1, 100]}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: $zero.is, dtype: $zero.type, constant: true}
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: relu-before-axis
    description: The first zero point is the least value, and the second is not.
    inputs:
      - {name: x, values: [[-3, -3], [2, 2]]}
      - {name: s, values: [0.5, 0.5], constant: true}
      - {name: z, values: [0, 9], dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: relu-before-no-zero-point
    description: Without a zero point, the type may still be signed.
    opset: 21
    matrix: {type: [uint8, int8]}
    inputs: [{name: x, values: [-100, -1, 0, 1, 100]}, {name: s, values: 0.5, constant: true}]
    graph:
      nodes:
        - {op: Relu, inputs: [x], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s], outputs: [y], attrs: {output_dtype: $type}}

  - name: clip-before
    description: Saturation does a Clip's work only if the quantized range lies inside the Clip's.
    matrix:
      range: [{min: -64, max: 63.5}, {min: 0, max: 6}, {min: -64, max: 63}, {min: null, max: 6}]
      zero: [{is: 128, type: uint8}, {is: 0, type: int8}]
    inputs:
      - {name: x, values: [-100, -1, 0, 1, 7, 100]}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: $zero.is, dtype: $zero.type, constant: true}
    graph:
      nodes:
        - {op: Clip, inputs: [x], outputs: [t], attrs: {min: $range.min, max: $range.max}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: clip-before-tiny-scale
    description: The whole quantized range is smaller than a sloppy comparison's tolerance.
    inputs:
      - {name: x, values: [-1, 1]}
      - {name: s, values: 2.3283064365386963e-10, constant: true}
      - {name: z, values: 128, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: Clip, inputs: [x], outputs: [t], attrs: {min: -9.313225746154785e-10, max: 9.313225746154785e-10}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: around-moves
    description: The pair about an op that only moves values may go if its two ends agree.
    matrix: {op: [Transpose, Flatten, Relu, Neg], second: [{s: 0.5, z: 3}, {s: 0.25, z: -9}]}
    inputs:
      - {name: x, shape: [2, 3, 4], dtype: int8, fill: extremes}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 3, dtype: int8, constant: true}
      - {name: s2, values: $second.s, constant: true}
      - {name: z2, values: $second.z, dtype: int8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: $op, inputs: [d], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s2, z2], outputs: [y]}

  - name: around-max-pool
    description: A negative scale reverses the order of the integers.
    matrix: {s: [0.5, -0.5], type: [uint8, int8]}
    inputs:
      - {name: x, shape: [1, 2, 3, 4], dtype: $type, fill: extremes}
      - {name: s, values: $s, constant: true}
      - {name: z, values: 3, dtype: $type, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: MaxPool, inputs: [d], outputs: [t], attrs: {kernel_shape: [2, 2], pads: [1, 0, 0, 1]}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: around-average-pool
    description: Counted padding is the zero point, not the integer 0.
    matrix: {counted: [false, true], type: [uint8, int8]}
    inputs:
      - {name: x, shape: [1, 2, 3, 5], dtype: $type, fill: {uniform: [0, 40]}}
      - {name: s, values: 1, constant: true}
      - {name: z, values: 9, dtype: $type, constant: true}
      - {name: s2, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: AveragePool, inputs: [d], outputs: [t], attrs: {kernel_shape: [1, 3], pads: [0, 2, 0, 2], count_include_pad: $counted}}
        - {op: QuantizeLinear, inputs: [t, s2, z], outputs: [y]}

  - name: around-pad
    description: So is the zero that a Pad adds.
    inputs:
      - {name: x, shape: [2, 3], dtype: uint8}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 9, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: Pad, inputs: [d], outputs: [t], attrs: {pads: [1, 0, 0, 1]}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: around-linear-resize
    description: Interpolated values are rounded to the nearest integer, not truncated.
    inputs:
      - {name: x, values: [[[[0, 3, 10, 201]]]], dtype: uint8}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 9, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: Resize, inputs: [d], outputs: [t], attrs: {scales: [1, 1, 1, 2], mode: linear}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: around-binary
    description: Each operand has its own scale and zero point, and the result saturates.
    matrix: {op: [Add, Mul, Sub], type: [uint8, int8], b: [[19], [2, 1]]}
    inputs:
      - {name: a, shape: [2, 19], dtype: $type, fill: {uniform: [0, 120]}}
      - {name: b, shape: $b, dtype: $type, fill: {uniform: [0, 9]}}
      - {name: sa, values: 1, constant: true}
      - {name: sb, values: 2, constant: true}
      - {name: s, values: 0.5, constant: true}
      - {name: za, values: 50, dtype: $type, constant: true}
      - {name: zb, values: 3, dtype: $type, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, sa, za], outputs: [da]}
        - {op: DequantizeLinear, inputs: [b, sb, zb], outputs: [db]}
        - {op: $op, inputs: [da, db], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, za], outputs: [y]}

  - name: around-concat-and-where
    description: One operand is on the result's grid already, and the other is not.
    matrix: {type: [uint8, int8]}
    inputs:
      - {name: a, shape: [8], dtype: $type}
      - {name: b, shape: [8], dtype: $type}
      - {name: c, shape: [8], dtype: bool, fill: uniform}
      - {name: s, values: 0.5, constant: true}
      - {name: sb, values: 2, constant: true}
      - {name: z, values: 50, dtype: $type, constant: true}
      - {name: zb, values: 1, dtype: $type, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, s, z], outputs: [da]}
        - {op: DequantizeLinear, inputs: [b, sb, zb], outputs: [db]}
        - {op: Concat, inputs: [da, db], outputs: [t], attrs: {axis: 0}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}
        - {op: Where, inputs: [c, da, db], outputs: [u]}
        - {op: QuantizeLinear, inputs: [u, s, z], outputs: [w]}

  - name: around-activation
    description: An activation between a pair becomes a table.
    matrix: {op: [Sigmoid, LeakyRelu, Softmax], type: [uint8, int8]}
    inputs:
      - {name: x, values: [[0, 30, 58, 63], [64, 66, 71, 127]], dtype: $type}
      - {name: s, values: 0.125, constant: true}
      - {name: z, values: 64, dtype: $type, constant: true}
      - {name: s2, values: 0.0078125, constant: true}
      - {name: z2, values: 20, dtype: $type, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: $op, inputs: [d], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s2, z2], outputs: [y]}

  - name: around-matmul
    description: The product of two dequantized operands, as floats or quantized again.
    matrix:
      types: [{a: uint8, b: int8}, {a: uint8, b: uint8}, {a: int8, b: int8}]
      wanted: [[y], [t]]
    inputs:
      - {name: a, shape: [3, 5], dtype: $types.a}
      - {name: b, shape: [5, 4], dtype: $types.b, constant: true}
      - {name: sa, values: 0.5, constant: true}
      - {name: sb, values: 2, constant: true}
      - {name: s, values: 0.5, constant: true}
      - {name: za, values: 2, dtype: $types.a, constant: true}
      - {name: zb, values: 1, dtype: $types.b, constant: true}
      - {name: z, values: 100, dtype: $types.a, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, sa, za], outputs: [da]}
        - {op: DequantizeLinear, inputs: [b, sb, zb], outputs: [db]}
        - {op: MatMul, inputs: [da, db], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}
      outputs: $wanted

  - name: matmul-scales-by-axis
    description: Scales along the inner axis cannot be applied after the sum.
    matrix: {along: [0, 1]}
    inputs:
      - {name: a, shape: [2, 4], dtype: uint8}
      - {name: b, shape: [4, 4], dtype: int8, constant: true}
      - {name: sa, values: 0.5, constant: true}
      - {name: sb, values: [1, 2, 4, 8], constant: true}
      - {name: za, values: 2, dtype: uint8, constant: true}
      - {name: zb, values: [0, 0, 0, 0], dtype: int8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, sa, za], outputs: [da]}
        - {op: DequantizeLinear, inputs: [b, sb, zb], outputs: [db], attrs: {axis: $along}}
        - {op: MatMul, inputs: [da, db], outputs: [y]}

  - name: quantized-weights
    description: Only the weights are quantized, so the other operand must keep its digits.
    opset: 21
    matrix:
      form:
        - {s: [], axis: null, block: null}
        - {s: [8], axis: 1, block: null}
        - {s: [2, 8], axis: 0, block: 16}
      type: [uint8, int8]
    inputs:
      - {name: a, shape: [3, 32], fill: uniform}
      - {name: b, shape: [32, 8], dtype: $type, fill: extremes, constant: true}
      - {name: s, shape: $form.s, fill: {uniform: [0.5, 1]}, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [b, s], outputs: [d], attrs: {axis: $form.axis, block_size: $form.block}}
        - {op: MatMul, inputs: [a, d], outputs: [y]}

  - name: around-gemm
    description: The integer bias has a scale of its own, and alpha and beta still apply.
    matrix:
      form:
        - {sc: 1, alpha: 1, beta: 1}
        - {sc: 4, alpha: 1, beta: 1}
        - {sc: 1, alpha: 2, beta: 1}
        - {sc: 1, alpha: 1, beta: 2}
    inputs:
      - {name: a, shape: [3, 5], dtype: uint8}
      - {name: b, shape: [4, 5], dtype: int8, constant: true}
      - {name: c, shape: [4], dtype: int32, constant: true}
      - {name: sa, values: 0.5, constant: true}
      - {name: sb, values: 2, constant: true}
      - {name: sc, values: $form.sc, constant: true}
      - {name: za, values: 2, dtype: uint8, constant: true}
      - {name: zb, values: 0, dtype: int8, constant: true}
      - {name: z, values: 128, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, sa, za], outputs: [da]}
        - {op: DequantizeLinear, inputs: [b, sb, zb], outputs: [db]}
        - {op: DequantizeLinear, inputs: [c, sc], outputs: [dc]}
        - {op: Gemm, inputs: [da, db, dc], outputs: [t], attrs: {transB: true, alpha: $form.alpha, beta: $form.beta}}
        - {op: QuantizeLinear, inputs: [t, sa, z], outputs: [y]}

  - name: around-conv
    description: Padding is the zero point, and the bias's scale need not be the product of the others.
    matrix: {sc: [1, 4], type: [uint8, int8]}
    inputs:
      - {name: x, shape: [1, 2, 3, 4], dtype: $type}
      - {name: w, shape: [3, 2, 2, 2], dtype: int8, constant: true}
      - {name: c, shape: [3], dtype: int32, constant: true}
      - {name: sx, values: 0.5, constant: true}
      - {name: sw, values: 2, constant: true}
      - {name: sc, values: $sc, constant: true}
      - {name: zx, values: 2, dtype: $type, constant: true}
      - {name: zw, values: 0, dtype: int8, constant: true}
      - {name: z, values: 60, dtype: $type, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, sx, zx], outputs: [dx]}
        - {op: DequantizeLinear, inputs: [w, sw, zw], outputs: [dw]}
        - {op: DequantizeLinear, inputs: [c, sc], outputs: [dc]}
        - {op: Conv, inputs: [dx, dw, dc], outputs: [t], attrs: {pads: [1, 0, 1, 1]}}
        - {op: QuantizeLinear, inputs: [t, sx, z], outputs: [y]}

  - name: conv-scales-by-axis
    description: Scales along the input channels are not scales of the maps.
    matrix: {along: [0, 1]}
    inputs:
      - {name: x, shape: [1, 2, 3, 3], dtype: uint8}
      - {name: w, shape: [2, 2, 2, 2], dtype: int8, constant: true}
      - {name: s, values: 1, constant: true}
      - {name: sw, values: [1, 2], constant: true}
      - {name: zx, values: 2, dtype: uint8, constant: true}
      - {name: zw, values: [0, 0], dtype: int8, constant: true}
      - {name: z, values: 128, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, zx], outputs: [dx]}
        - {op: DequantizeLinear, inputs: [w, sw, zw], outputs: [dw], attrs: {axis: $along}}
        - {op: Conv, inputs: [dx, dw], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: conv-with-float-bias
    description: A bias of floats is finer than the integer accumulator's steps.
    inputs:
      - {name: x, shape: [1, 2, 3, 3], dtype: uint8}
      - {name: w, shape: [2, 2, 2, 2], dtype: int8, fill: sparse, constant: true}
      - {name: c, values: [0.25, -0.375], constant: true}
      - {name: s, values: 1, constant: true}
      - {name: s2, values: 0.125, constant: true}
      - {name: zx, values: 2, dtype: uint8, constant: true}
      - {name: zw, values: 0, dtype: int8, constant: true}
      - {name: z, values: 128, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, zx], outputs: [dx]}
        - {op: DequantizeLinear, inputs: [w, s, zw], outputs: [dw]}
        - {op: Conv, inputs: [dx, dw, c], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s2, z], outputs: [y]}

  - name: integer-matmul-to-float
    description: The scales and the bias fold in only if they run along the columns.
    matrix: {s: [[], [4], [4, 1]], c: [[4], [4, 1]]}
    inputs:
      - {name: a, shape: [4, 5], dtype: uint8}
      - {name: b, shape: [5, 4], dtype: int8, constant: true}
      - {name: za, values: 2, dtype: uint8}
      - {name: sa, values: 0.5}
      - {name: sb, shape: $s, fill: {uniform: [1, 2]}, constant: true}
      - {name: c, shape: $c, constant: true}
    graph:
      nodes:
        - {op: MatMulInteger, inputs: [a, b, za], outputs: [t]}
        - {op: Cast, inputs: [t], outputs: [f], attrs: {to: float32}}
        - {op: Mul, inputs: [sa, sb], outputs: [s]}
        - {op: Mul, inputs: [f, s], outputs: [u]}
        - {op: Add, inputs: [u, c], outputs: [y]}

  - name: dynamic-matmul
    description: The input is quantized on the fly, here with a scale of exactly 1/8.
    matrix: {sb: [0.5, [1, 2, 4]]}
    inputs:
      - {name: a, values: [[-8, 0.3, 5.2, 23.875], [1, -2.1, 0, 7]]}
      - {name: b, shape: [4, 3], dtype: int8, constant: true}
      - {name: zb, values: 1, dtype: int8, constant: true}
      - {name: sb, values: $sb, constant: true}
    graph:
      nodes:
        - {op: DynamicQuantizeLinear, inputs: [a], outputs: [q, sa, za]}
        - {op: MatMulInteger, inputs: [q, b, za, zb], outputs: [t]}
        - {op: Cast, inputs: [t], outputs: [f], attrs: {to: float32}}
        - {op: Mul, inputs: [sa, sb], outputs: [s]}
        - {op: Mul, inputs: [f, s], outputs: [y]}

  - name: float-weights
    description: Weights that are not quantized keep their digits between a quantized input and output.
    matrix: {form: [{op: Conv, x: [2, 2, 1]}, {op: ConvTranspose, x: [2, 2, 1]}, {op: Gemm, x: [2, 2]}]}
    inputs:
      - {name: x, values: [0, 100, 0, 50], shape: $form.x, dtype: int8}
      - {name: w, values: [64, 0.125, 0.125, 0.125], shape: $form.x, constant: true}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 0, dtype: int8, constant: true}
      - {name: s2, values: 0.25, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: $form.op, inputs: [d, w], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s2, z], outputs: [y]}

  - name: scales-by-axis-elsewhere
    description: Fused products take scales by column of the weights, and not by row, or by batch.
    matrix:
      op: [MatMul, Gemm]
      form:
        - {sa: [2], sb: [], b: [2, 2]}
        - {sa: [], sb: [2], b: [2, 2, 2]}
    exclude: [{op: Gemm, form: {sb: [2]}}]
    inputs:
      - {name: a, shape: [2, 2], dtype: uint8}
      - {name: b, shape: $form.b, dtype: uint8, constant: true}
      - {name: sa, shape: $form.sa, constant: true}
      - {name: sb, shape: $form.sb, constant: true}
      - {name: za, shape: $form.sa, dtype: uint8, constant: true}
      - {name: zb, shape: $form.sb, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, sa, za], outputs: [da], attrs: {axis: 0}}
        - {op: DequantizeLinear, inputs: [b, sb, zb], outputs: [db], attrs: {axis: 0}}
        - {op: $op, inputs: [da, db], outputs: [y]}

  - name: result-scales-by-axis
    description: The result has a scale for each channel, which a fused kernel may not take.
    matrix: {op: [Softmax, Sigmoid, GlobalAveragePool]}
    inputs:
      - {name: x, values: [[[3, 9], [12, 2]]], dtype: uint8}
      - {name: s, values: 0.125, constant: true}
      - {name: z, values: 0, dtype: uint8, constant: true}
      - {name: s2, values: [0.015625, 0.125], constant: true}
      - {name: z2, values: [0, 0], dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: $op, inputs: [d], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s2, z2], outputs: [y], attrs: {axis: 1}}

  - name: softmax-on-a-coarse-grid
    description: The reciprocal of the result's scale is no integer, and must not be cut to one.
    inputs:
      - {name: x, values: [[0, 40], [9, 9]], dtype: uint8}
      - {name: s, values: 0.13, constant: true}
      - {name: z, values: 0, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: Softmax, inputs: [d], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: matmul-by-opset
    description: The fused op must have a kernel in the model's opset.
    opsets: [13, 19, 21]
    inputs:
      - {name: a, shape: [2, 3], dtype: uint8}
      - {name: b, shape: [3, 2], dtype: uint8, constant: true}
      - {name: s, values: 1, constant: true}
      - {name: z, values: 0, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, s, z], outputs: [da]}
        - {op: DequantizeLinear, inputs: [b, s, z], outputs: [db]}
        - {op: MatMul, inputs: [da, db], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: clip-after
    description: The limits of a Clip after a pair need not lie on its grid.
    matrix: {z: [0, 3]}
    inputs:
      - {name: x, values: [-6, -2, 0, 2, 6]}
      - {name: s, values: 2, constant: true}
      - {name: z, values: $z, dtype: int8, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d]}
        - {op: Clip, inputs: [d], outputs: [y], attrs: {min: -3, max: 3}}

  - name: moved-and-still-wanted
    description: Quantizing may move up past a Transpose, but not into a tensor that is an output.
    matrix: {op: [Relu, Neg]}
    inputs:
      - {name: x, values: [[1, 3], [5, 7]], dtype: uint8}
      - {name: s, values: 0.25, constant: true}
      - {name: s2, values: 1, constant: true}
      - {name: z, values: 2, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: $op, inputs: [d], outputs: [t]}
        - {op: Transpose, inputs: [t], outputs: [u]}
        - {op: QuantizeLinear, inputs: [u, s2, z], outputs: [y]}
      outputs: [y, t]

  - name: moves-after
    description: A pair that is added after a move needs the integers' type, in every opset.
    matrix: {move: [{op: Unsqueeze, attrs: {axes: [0]}}, {op: Transpose, attrs: {perm: [1, 0]}}]}
    dtypes: [int8, uint8]
    opsets: [19, 21, 23]
    inputs:
      - {name: x, shape: [2, 3]}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 2, dtype: $dtype, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: $move.op, inputs: [d], outputs: [y], attrs: $move.attrs}

  - name: scale-as-a-vector
    description: One scale for the whole tensor may be written as a vector of one.
    matrix: {op: [AveragePool, MaxPool]}
    inputs:
      - {name: x, values: [[[2, 4], [6, 12]]], dtype: uint8}
      - {name: s, values: [1], constant: true}
      - {name: z, values: [0], dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: $op, inputs: [d], outputs: [t], attrs: {kernel_shape: [2]}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: wide-round-trip
    description: A pair of 16 bits still rounds and saturates, at the graph's end and inside it.
    opset: 21
    matrix: {type: [int16, uint16], wanted: [[y], [y, d]]}
    inputs:
      - {name: x, values: [-40000, -1.25, 0.25, 2.75, 70000]}
      - {name: s, values: 1, constant: true}
      - {name: z, values: 20, dtype: $type, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d]}
        - {op: Neg, inputs: [d], outputs: [y]}
      outputs: $wanted

  - name: concat-with-floats
    description: Only one operand of a Concat is quantized, and the result is quantized once or twice.
    matrix: {last: [c, d2]}
    inputs:
      - {name: x, shape: [2, 2]}
      - {name: u, shape: [2, 2]}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 20, dtype: int8, constant: true}
      - {name: s2, values: 0.0625, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d]}
        - {op: Concat, inputs: [d, u], outputs: [c], attrs: {axis: 0}}
        - {op: QuantizeLinear, inputs: [c, s, z], outputs: [q2]}
        - {op: DequantizeLinear, inputs: [q2, s, z], outputs: [d2]}
        - {op: QuantizeLinear, inputs: [$last, s2, z], outputs: [q3]}
        - {op: DequantizeLinear, inputs: [q3, s2, z], outputs: [y]}

  - name: product-by-axis
    description: The columns of a product have scales of their own, at every rank.
    matrix: {a: [[2], [2, 2]], b: [[2, 2], [2, 2, 2]]}
    inputs:
      - {name: a, shape: $a}
      - {name: b, shape: $b}
      - {name: s, values: [0.25, 0.5], constant: true}
      - {name: z, values: [0, 0], dtype: int8, constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y], attrs: {axis: -1}}

  - name: batches-by-axis
    description: The first operand has a scale for each batch, and the weights have fewer or more batch axes.
    matrix: {b: [[3, 2], [2, 1, 1, 3, 2]]}
    inputs:
      - {name: x, shape: [3, 3, 3, 3]}
      - {name: b, shape: $b, dtype: uint8, constant: true}
      - {name: s, values: [0.25, 0.5, 1], constant: true}
      - {name: z, values: [20, 20, 20], dtype: uint8, constant: true}
      - {name: sb, values: 1, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q], attrs: {axis: 1}}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [da], attrs: {axis: 1}}
        - {op: DequantizeLinear, inputs: [b, sb], outputs: [db]}
        - {op: MatMul, inputs: [da, db], outputs: [y]}

  - name: reduce-by-opset
    description: A reduction may run on the integers only in the opsets that allow their type.
    matrix: {op: [ReduceMax, ReduceMin]}
    opsets: [11, 12]
    inputs:
      - {name: x, values: [5, 3], dtype: uint8}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 2, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: $op, inputs: [d], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: weights-with-unit-batches
    description: Dequantized weights have batch axes of size 1, and one column or several.
    matrix: {w: [[1, 2, 1], [1, 1, 2, 1], [1, 1, 2, 2]]}
    inputs:
      - {name: x, shape: [3, 2, 1, 2], fill: exact}
      - {name: w, shape: $w, dtype: int8, constant: true}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: -3, dtype: int8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [w, s, z], outputs: [d]}
        - {op: MatMul, inputs: [x, d], outputs: [y]}

  - name: mean-stays-float
    description: The mean of dequantized values lies off their grid, also when another op reads it.
    matrix: {op: [Mul, Add]}
    inputs:
      - {name: x, values: [[[[0, 1]]]]}
      - {name: u, values: [[[[2]]]]}
      - {name: s, values: 1, constant: true}
      - {name: z, values: -10, dtype: int8, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d]}
        - {op: AveragePool, inputs: [d], outputs: [t], attrs: {kernel_shape: [1, 2]}}
        - {op: $op, inputs: [t, u], outputs: [y]}

  - name: pad-and-shared-zero-point
    description: A zero point that is padded for one reader must stay as it is for the other.
    matrix: {zero: [0, 10]}
    inputs:
      - {name: x, values: [[[1, 2]]]}
      - {name: u, values: [[[10, 10, 10]]], dtype: uint8}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: $zero, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d]}
        - {op: Pad, inputs: [d], outputs: [y], attrs: {pads: [0, 0, 0, 0, 0, 1]}}
        - {op: DequantizeLinear, inputs: [u, s, z], outputs: [v]}

  - name: transpose-after-scales-by-axis
    description: The axis of the scales follows a Transpose, also when it counts from the end.
    matrix: {along: [-1, 1]}
    dtypes: [int8, uint8]
    inputs:
      - {name: x, values: [[1, 3], [5, 7]]}
      - {name: s, values: [1, 0.25], constant: true}
      - {name: z, values: [0, 0], dtype: $dtype, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d], attrs: {axis: $along}}
        - {op: Transpose, inputs: [d], outputs: [y], attrs: {perm: [1, 0]}}

  - name: softmax-of-nothing
    description: An integer kernel must make its output even if that has no elements.
    inputs:
      - {name: x, shape: [0, 2], dtype: uint8}
      - {name: s, values: 0.125, constant: true}
      - {name: z, values: 0, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: Softmax, inputs: [d], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: left-scales-without-zero-point
    description: Without a zero point, only the scales show that the first operand is quantized by axis.
    matrix: {along: [0, 1]}
    inputs:
      - {name: a, values: [[1, 2], [3, 4]], dtype: uint8}
      - {name: sa, values: [1, 2], constant: true}
      - {name: b, values: [[0], [1]], dtype: uint8, constant: true}
      - {name: sb, values: 1, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, sa], outputs: [da], attrs: {axis: $along}}
        - {op: DequantizeLinear, inputs: [b, sb], outputs: [db]}
        - {op: MatMul, inputs: [da, db], outputs: [y]}

  - name: scales-by-axis-and-a-constant
    description: A constant that is added to a pair's result may add axes.
    inputs:
      - {name: x, values: [1, 2, 3]}
      - {name: c, values: [[1, 2, 4]], constant: true}
      - {name: s, values: [0.5, 0.25, 0.125], constant: true}
      - {name: z, values: [20, 20, 20], dtype: int8, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q], attrs: {axis: -1}}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d], attrs: {axis: -1}}
        - {op: Add, inputs: [c, d], outputs: [y]}

  - name: vector-by-column-scales
    description: Scales that move to after the product of a vector must not add an axis.
    inputs:
      - {name: x, values: [1, 2]}
      - {name: s, values: 0.25, constant: true}
      - {name: z, values: 20, dtype: int8, constant: true}
      - {name: w, values: [[1, 2], [3, 4]], dtype: int8, constant: true}
      - {name: sw, values: [0.5, 0.25], constant: true}
      - {name: zw, values: [0, 0], dtype: int8, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d]}
        - {op: DequantizeLinear, inputs: [w, sw, zw], outputs: [dw], attrs: {axis: -1}}
        - {op: MatMul, inputs: [d, dw], outputs: [y]}

  - name: mean-of-batches
    description: Every batch of dequantized values has its mean, also if there is one channel.
    matrix:
      x: [[1, 1, 2], [2, 1, 2], [2, 2, 2], [2, 1, 2, 2]]
      mean: [{op: GlobalAveragePool, attrs: {}}, {op: ReduceMean, attrs: {axes: [2]}}]
    inputs:
      - {name: x, values: 3, shape: $x}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 0, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: QuantizeLinear, inputs: [x, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d]}
        - {op: $mean.op, inputs: [d], outputs: [y], attrs: $mean.attrs}

  - name: quantized-weights-and-bias
    description: The fused product takes in a bias only if it is one for each column.
    opset: 21
    matrix: {c: [[8], [3, 1], [3, 8]]}
    inputs:
      - {name: a, values: 1, shape: [3, 32]}
      - {name: b, shape: [32, 8], dtype: int8, constant: true}
      - {name: s, values: 0.5, constant: true}
      - {name: c, shape: $c, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [b, s], outputs: [d]}
        - {op: MatMul, inputs: [a, d], outputs: [m]}
        - {op: Add, inputs: [m, c], outputs: [y]}

  - name: where-with-a-float
    description: One branch is a constant that lies on no grid, or beyond the other's.
    matrix: {other: [3.25, -100]}
    inputs:
      - {name: c, shape: [8], dtype: bool, fill: uniform}
      - {name: a, shape: [8], dtype: uint8}
      - {name: other, values: $other, constant: true}
      - {name: s, values: 0.5, constant: true}
      - {name: z, values: 4, dtype: uint8, constant: true}
      - {name: sy, values: 0.25, constant: true}
      - {name: zy, values: 100, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, s, z], outputs: [d]}
        - {op: Where, inputs: [c, d, other], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, sy, zy], outputs: [y]}

  - name: arithmetic-before
    description: A constant moves into the limits of the pair after it; a negative factor turns them over.
    matrix: {op: [Add, Mul], c: [0.375, -2]}
    inputs:
      - {name: x, values: [-40, -3.1, 0.2, 1.3, 7.6, 90]}
      - {name: c, values: $c, constant: true}
      - {name: s, values: 0.25, constant: true}
      - {name: z, values: 100, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: $op, inputs: [x, c], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [y]}

  - name: around-split
    description: One pair before a Split and one after each part, on grids that may differ.
    matrix: {second: [0.5, 2]}
    inputs:
      - {name: x, values: [[3, 40, 9, 200], [0, 17, 255, 99]], dtype: uint8}
      - {name: s, values: 0.5, constant: true}
      - {name: second, values: $second, constant: true}
      - {name: z, values: 8, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: Split, inputs: [d], outputs: [a, b], attrs: {axis: 1, num_outputs: 2}}
        - {op: QuantizeLinear, inputs: [a, s, z], outputs: [p]}
        - {op: QuantizeLinear, inputs: [b, second, z], outputs: [q]}

  - name: clip-inside-a-tiny-grid
    description: The limits are within float32's epsilon of the grid's ends, and still far inside it.
    inputs:
      - {name: u, values: [1, -1]}
      - {name: s, values: 2.3283064e-10, constant: true}
      - {name: z, values: 128, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: Neg, inputs: [u], outputs: [x]}
        - {op: Clip, inputs: [x], outputs: [t], attrs: {min: -9.313226e-10, max: 9.313226e-10}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: where-with-a-given-zero-point
    description: One zero point is known only when the model runs.
    inputs:
      - {name: c, values: [true, false], dtype: bool}
      - {name: a, values: [3, 4], dtype: uint8}
      - {name: b, values: [7, 9], dtype: uint8}
      - {name: s, values: 0.5, constant: true}
      - {name: sb, values: 2, constant: true}
      - {name: z, values: 2, dtype: uint8, constant: true}
      - {name: zb, values: 1, dtype: uint8}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, s, z], outputs: [da]}
        - {op: DequantizeLinear, inputs: [b, sb, zb], outputs: [db]}
        - {op: Where, inputs: [c, da, db], outputs: [t]}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: concat-with-a-given-zero-point
    description: The same before a Concat.
    inputs:
      - {name: a, values: [3, 4], dtype: uint8}
      - {name: b, values: [7, 9], dtype: uint8}
      - {name: s, values: 0.5, constant: true}
      - {name: sb, values: 2, constant: true}
      - {name: z, values: 2, dtype: uint8, constant: true}
      - {name: zb, values: 1, dtype: uint8}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, s, z], outputs: [da]}
        - {op: DequantizeLinear, inputs: [b, sb, zb], outputs: [db]}
        - {op: Concat, inputs: [da, db], outputs: [t], attrs: {axis: 0}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}

  - name: concat-still-wanted
    description: The joined tensor is quantized, and read as it is too.
    inputs:
      - {name: a, values: [3, 4], dtype: int8}
      - {name: b, values: [7, -9], dtype: int8}
      - {name: s, values: 0.5, constant: true}
      - {name: sb, values: 2, constant: true}
      - {name: z, values: 50, dtype: int8, constant: true}
      - {name: zb, values: 1, dtype: int8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, s, z], outputs: [da]}
        - {op: DequantizeLinear, inputs: [b, sb, zb], outputs: [db]}
        - {op: Concat, inputs: [da, db], outputs: [t], attrs: {axis: 0}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [y]}
        - {op: Abs, inputs: [t], outputs: [w]}

  - name: dynamic-matmul-by-wider-scales
    description: The scales broadcast a product of one column.
    inputs:
      - {name: a, values: [[0, 255], [17, 4]]}
      - {name: b, values: [[2], [-1]], dtype: int8, constant: true}
      - {name: zb, values: 1, dtype: int8, constant: true}
      - {name: sb, values: [1, 2, 4], constant: true}
    graph:
      nodes:
        - {op: DynamicQuantizeLinear, inputs: [a], outputs: [q, sa, za]}
        - {op: Mul, inputs: [sa, sb], outputs: [s]}
        - {op: MatMulInteger, inputs: [q, b, za, zb], outputs: [t]}
        - {op: Cast, inputs: [t], outputs: [f], attrs: {to: float32}}
        - {op: Mul, inputs: [f, s], outputs: [y]}

  - name: integer-matmul-with-more-axes
    description: The scale or the bias adds an axis.
    matrix: {form: [{sa: [1, 1, 1], c: [2]}, {sa: [], c: [1, 1, 2]}]}
    inputs:
      - {name: a, shape: [2, 3], dtype: uint8}
      - {name: b, shape: [3, 2], dtype: int8, constant: true}
      - {name: za, values: 2, dtype: uint8}
      - {name: sa, values: 0.5, shape: $form.sa}
      - {name: sb, values: [1, 4], constant: true}
      - {name: c, values: [1, -1], shape: $form.c, constant: true}
    graph:
      nodes:
        - {op: MatMulInteger, inputs: [a, b, za], outputs: [t]}
        - {op: Mul, inputs: [sa, sb], outputs: [s]}
        - {op: Cast, inputs: [t], outputs: [f], attrs: {to: float32}}
        - {op: Mul, inputs: [f, s], outputs: [u]}
        - {op: Add, inputs: [u, c], outputs: [y]}

  - name: weights-in-one-batch
    description: The weights' own batch axis stays in the result.
    opset: 21
    inputs:
      - {name: a, values: 1, shape: [3, 32]}
      - {name: b, shape: [1, 32, 8], dtype: int8, constant: true}
      - {name: s, values: 0.5, constant: true}
      - {name: c, shape: [8], constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [b, s], outputs: [d]}
        - {op: MatMul, inputs: [a, d], outputs: [m]}
        - {op: Add, inputs: [m, c], outputs: [y]}

  - name: batched-weights-by-column
    description: Weights of rank 3 have one scale for each column.
    inputs:
      - {name: a, shape: [2, 2], dtype: uint8}
      - {name: w, shape: [1, 2, 2], dtype: int8, constant: true}
      - {name: s, values: 0.25, constant: true}
      - {name: z, values: 2, dtype: uint8, constant: true}
      - {name: sw, values: [0.5, 0.25], constant: true}
      - {name: zw, values: [0, 0], dtype: int8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [a, s, z], outputs: [da]}
        - {op: DequantizeLinear, inputs: [w, sw, zw], outputs: [dw], attrs: {axis: -1}}
        - {op: MatMul, inputs: [da, dw], outputs: [y]}

  - name: constant-before-split
    description: The whole chain can be worked out when the model is built.
    inputs:
      - {name: x, values: [[3, 40], [0, 17]], dtype: uint8, constant: true}
      - {name: s, values: 0.5, constant: true}
      - {name: second, values: 2, constant: true}
      - {name: z, values: 8, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: Split, inputs: [d], outputs: [a, b], attrs: {axis: 1, num_outputs: 2}}
        - {op: QuantizeLinear, inputs: [a, s, z], outputs: [p]}
        - {op: QuantizeLinear, inputs: [b, second, z], outputs: [q]}

  - name: constant-before-pool
    description: The same with a pool in the middle.
    inputs:
      - {name: x, values: [[[[3, 40, 8]]]], dtype: uint8, constant: true}
      - {name: s, values: 1, constant: true}
      - {name: sy, values: 0.5, constant: true}
      - {name: z, values: 9, dtype: uint8, constant: true}
    graph:
      nodes:
        - {op: DequantizeLinear, inputs: [x, s, z], outputs: [d]}
        - {op: AveragePool, inputs: [d], outputs: [t], attrs: {kernel_shape: [1, 2]}}
        - {op: QuantizeLinear, inputs: [t, sy, z], outputs: [y]}
