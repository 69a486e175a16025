# Optimizers fold a Pad into the pads of the window op after it.
opset: 18
fills: [exact]
cases:
  - name: before-conv
    description: Only zeros on the spatial axes may join the Conv's own pads.
    matrix:
      pads: [[0, 0, 1, 2, 0, 0, 0, 1], [0, 0, -1, 1, 0, 0, 1, -1], [1, 0, 1, 0, 0, 0, 0, 0]]
      value: [null, 2]
      own: [null, [1, 0, 2, 1]]
    inputs:
      - {name: x, shape: [1, 2, 4, 5]}
      - {name: w, shape: [3, 2, 2, 2], constant: true}
      - {name: b, shape: [3], constant: true}
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: $pads, constant_value: $value}}
        - {op: Conv, inputs: [t, w, b], outputs: [y], attrs: {pads: $own}}

  - name: modes-before-conv
    description: The other modes pad with no constant.
    matrix: {mode: [reflect, edge]}
    inputs: [{name: x, shape: [1, 2, 4]}, {name: w, shape: [3, 2, 2], constant: true}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 0, 1, 0, 0, 2], mode: $mode}}
        - {op: Conv, inputs: [t, w], outputs: [y]}

  - name: channels-before-conv
    description: Padded channels meet weights of their own.
    inputs: [{name: x, shape: [1, 2, 4]}, {name: w, shape: [3, 3, 2], constant: true}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 1, 1, 0, 0, 0]}}
        - {op: Conv, inputs: [t, w], outputs: [y]}

  - name: axes-before-conv
    description: With `axes`, the pads are not in the order of the tensor's axes.
    matrix:
      form:
        - {pads: [1, 0, 2, 0], axes: [3, 2]}
        - {pads: [0, 0, 1, 0, 0, 0, 2, 0], axes: [0, 1, 3, 2]}
        - {pads: [0, 0, 1, 0, 0, 0, 0, 0], axes: [2, 3, 0, 1]}
    inputs: [{name: x, shape: [1, 2, 4, 4]}, {name: w, shape: [3, 2, 2, 2], constant: true}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: $form.pads, axes: $form.axes}}
        - {op: Conv, inputs: [t, w], outputs: [y]}

  - name: before-auto-pad
    description: Explicit pads cannot be added to automatic ones.
    matrix: {mode: [SAME_UPPER, SAME_LOWER, VALID]}
    inputs: [{name: x, shape: [1, 2, 4, 4]}, {name: w, shape: [2, 2, 2, 2], constant: true}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [ta], attrs: {pads: [0, 0, 1, 0, 0, 0, 0, 2]}}
        - {op: Conv, inputs: [ta, w], outputs: [y], attrs: {auto_pad: $mode}}
        - {op: Pad, inputs: [x], outputs: [tb], attrs: {pads: [0, 0, 0, 1, 0, 0, 2, 0]}}
        - {op: AveragePool, inputs: [tb], outputs: [z], attrs: {auto_pad: $mode, kernel_shape: [2, 2]}}

  - name: before-conv-transpose
    description: ConvTranspose's pads crop, and so cannot take these in.
    matrix: {pads: [[0, 0, 1, 0, 0, 0, 0, 1], [0, 0, 1, 1, 0, 0, 1, 1]]}
    inputs: [{name: x, shape: [1, 2, 3, 3]}, {name: w, shape: [2, 2, 3, 3], constant: true}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: $pads}}
        - {op: ConvTranspose, inputs: [t, w], outputs: [y], attrs: {pads: [2, 2, 2, 2], strides: [2, 1]}}

  - name: before-max-pool
    description: A padded zero beats negative values, and MaxPool's own padding never does.
    matrix: {value: [null, -100], own: [null, [0, 0, 0, 0], [1, 0, 0, 1]]}
    dtypes: [float32, int8]
    inputs: [{name: x, shape: [1, 2, 3, 4], fill: {uniform: [-9, -1]}}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 0, 1, 0, 0, 0, 0, 1], constant_value: $value}}
        - {op: MaxPool, inputs: [t], outputs: [y], attrs: {kernel_shape: [3, 3], pads: $own}}

  - name: before-max-pool-indices
    description: The indices count in the padded tensor.
    inputs: [{name: x, shape: [1, 1, 4], fill: {uniform: [1, 2]}}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 0, 1, 0, 0, 0]}}
        - {op: MaxPool, inputs: [t], outputs: [y, i], attrs: {kernel_shape: [2], pads: [0, 0]}}

  - name: before-average-pool
    description: Padded zeros count towards the divisor, whether or not the pool's own do.
    matrix: {own: [null, [0, 0, 0, 0], [1, 0, 0, 1]], counted: [null, true]}
    opsets: [11, 18, 19]
    inputs: [{name: x, shape: [1, 2, 3, 4]}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 0, 1, 1, 0, 0, 1, 0]}}
        - {op: AveragePool, inputs: [t], outputs: [y], attrs: {kernel_shape: [3, 3], pads: $own, count_include_pad: $counted}}

  - name: wider-than-the-window
    description: Whole windows lie in the padding, which a pool's own pads may not allow.
    matrix: {op: [MaxPool, AveragePool, LpPool]}
    inputs: [{name: x, shape: [1, 1, 3], fill: {uniform: [1, 2]}}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 0, 2, 0, 0, 3]}}
        - {op: $op, inputs: [t], outputs: [y], attrs: {kernel_shape: [2], pads: [0, 0]}}

  - name: before-ceil-mode
    description: A window that starts in a Pad's zeros is kept; in the pool's own, it is dropped.
    matrix: {op: [MaxPool, AveragePool]}
    inputs: [{name: x, shape: [1, 1, 3], fill: {uniform: [1, 2]}}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 0, 0, 0, 0, 2]}}
        - {op: $op, inputs: [t], outputs: [y], attrs: {kernel_shape: [3], strides: [3], ceil_mode: true, pads: [0, 0]}}

  - name: through-cast
    description: The fold looks past a Cast.
    matrix: {op: [MaxPool, AveragePool]}
    inputs: [{name: x, shape: [1, 1, 4], dtype: float16, fill: {uniform: [-9, -1]}}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 0, 1, 0, 0, 1]}}
        - {op: Cast, inputs: [t], outputs: [c], attrs: {to: float32}}
        - {op: $op, inputs: [c], outputs: [y], attrs: {kernel_shape: [2], pads: [0, 0]}}

  - name: still-wanted
    description: The padded tensor is also an output, and has a second reader.
    inputs: [{name: x, shape: [1, 2, 4]}, {name: w, shape: [3, 2, 2], constant: true}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 0, 1, 0, 0, 2]}}
        - {op: Conv, inputs: [t, w], outputs: [y]}
        - {op: Neg, inputs: [t], outputs: [z]}
      outputs: [y, z, t]

  - name: pair
    description: Two Pads merge only with one value, and what one crops the next does not bring back.
    matrix: {first: [[1, 1], [-1, 2]], value: [0, 7]}
    inputs: [{name: x, shape: [4]}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: $first}}
        - {op: Pad, inputs: [t], outputs: [y], attrs: {pads: [1, -1], constant_value: $value}}

  - name: shift
    description: Pads that add up to nothing leave the shape alone and move the values.
    inputs: [{name: x, shape: [2, 4]}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [t], attrs: {pads: [0, 1, 0, -1]}}
        - {op: Neg, inputs: [t], outputs: [y]}

  - name: wrap-before-conv
    description: Wrapping is not a Conv's padding either.
    opset: 19
    inputs: [{name: x, shape: [1, 2, 3]}, {name: w, shape: [2, 2, 2], constant: true}]
    graph:
      nodes:
        - {op: Pad, inputs: [x], outputs: [p], attrs: {pads: [0, 0, 1, 0, 0, 1], mode: wrap}}
        - {op: Conv, inputs: [p, w], outputs: [t]}
        - {op: Clip, inputs: [t], outputs: [y], attrs: {min: 0}}

  - name: before-the-weights
    description: What is padded is the Conv's filters, and not its input.
    inputs: [{name: x, shape: [1, 1, 3, 3]}, {name: w, shape: [1, 1, 1, 1]}]
    graph:
      nodes:
        - {op: Pad, inputs: [w], outputs: [t], attrs: {pads: [0, 0, 1, 0, 0, 0, 0, 1]}}
        - {op: Conv, inputs: [x, t], outputs: [y]}
