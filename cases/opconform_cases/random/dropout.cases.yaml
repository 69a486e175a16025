op: Dropout
cases:
  - name: worked
    description: Outside training the ratio is ignored, and the mask is all true.
    inputs: [{values: [1.5, -2]}, {values: 0.75}]
    expect: [{values: [1.5, -2]}, {values: [true, true]}]

  - name: inference
    description: Nothing changes, in any dtype and to its ends.
    dtypes: [float16, bfloat16, float32, float64, float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, float8_e5m2fnuz]
    inputs: [{shape: [3, 47], fill: extremes}]

  - name: subnormals
    description: A value that is only moved is not changed by being subnormal.
    inputs: [{shape: [67], dtype: float16, fill: {normal: [0, 0.00003]}}]

  - name: one-element
    description: One element is data all the same, though it looks like a ratio.
    inputs: [{values: [0.25]}, {values: 0.5}]

  - name: training-off
    description: A mode that is given as false, at run time or as a constant.
    matrix: {constant: [false, true]}
    inputs: [{shape: [2, 19, 67], fill: special}, {values: 0.5}, {values: false, constant: $constant}]
    outputs: 2

  - name: ratios
    description: The ratio is the share that is dropped, and what is kept is scaled up. It is 0.5 by default.
    matrix: {ratio: [null, {values: 0.1}, {values: 0.9}, {values: 0}]}
    inputs: [{shape: [3, 131, 136]}, $ratio, {values: true}]
    outputs: 2

  - name: without-mask
    description: The output alone shows what was dropped. Constant settings must not get the op removed.
    matrix: {constant: [false, true]}
    inputs: [{shape: [131, 259]}, {values: 0.3, constant: $constant}, {values: true, constant: $constant}]

  - name: training-dtypes
    description: The ratio has a dtype of its own.
    dtypes: [float16, bfloat16, float32, float64]
    matrix: {of: [float32, float64]}
    inputs: [{shape: [4099]}, {values: 0.3, dtype: $of}, {values: true}]
    outputs: 2

  - name: training-edges
    description: However few the elements, or not finite, each must agree with the mask.
    matrix: {x: [{shape: []}, {shape: [2, 0]}, {shape: [13, 19], fill: special}]}
    inputs: [$x, {values: 0.25}, {values: true}]
    outputs: 2

  - name: old-opsets
    description: Before opset 12 the ratio is an attr, and there is no training.
    opsets: [7, 10]
    matrix: {count: [[{}], [{}, {}]]}
    shapes: [[3, 47]]
    attrs: {ratio: 0.3}
    expect: $count

  - name: earlier-training
    description: The versions from 12 on mean the same. A seed must not spoil the draws.
    opsets: [12, 13]
    inputs: [{shape: [4099]}, {values: 0.25}, {values: true}]
    attrs: {seed: 7}
    outputs: 2

  - name: invalid-ratio
    description: The ratio must be below 1. ONNX demands no error.
    advisory: true
    inputs: [{shape: [4]}, {values: 1}, {values: true}]
    expect: error
