# In a window `w`: x is the input's shape, k the kernel, s strides, d dilations and p pads.
op: LpPool
cases:
  - name: worked
    description: The lengths of (3, -4), (-4, 0), (0, 5) and (5, 12).
    inputs: [{values: [[[3, -4, 0, 5, 12]]]}]
    attrs: {kernel_shape: [2]}
    expect: [{values: [[[5, 4, 5, 13]]]}]

  - name: worked-odd-power
    description: A norm takes magnitudes, so negative elements do not cancel.
    inputs: [{values: [[[3, -4, -5]]]}]
    matrix: {norm: [{p: 1, y: 12}, {p: 3, y: 6}]}
    attrs: {kernel_shape: [3], p: $norm.p}
    expect: [{values: [[[$norm.y]]]}]

  - name: worked-overhang
    description: A window that hangs over the end is the norm of what it holds, not scaled up.
    inputs: [{values: [[[3, 4, 2]]]}]
    attrs: {kernel_shape: [2], strides: [2], ceil_mode: true}
    expect: [{values: [[[5, 2]]]}]

  - {name: small, from: ../shared/pooling.yaml}
  - {name: no-optional-attrs, from: ../shared/pooling.yaml}
  - {name: defaults-spelled-out, from: ../shared/pooling.yaml}
  - {name: pads, from: max_pool.cases.yaml}
  - {name: pads-as-large-as-the-kernel, from: max_pool.cases.yaml}

  - name: ceil-mode
    description: The last window hangs over the end, unless the windows fit exactly.
    opsets: [18, 22]
    matrix:
      w:
        - {x: [2, 3, 3], k: [2], s: [2], p: null}
        - {x: [2, 3, 4], k: [2], s: [2], p: null}
        - {x: [2, 3, 4], k: [3], s: [2], p: [1, 1]}
        - {x: [2, 3, 4, 5], k: [3, 3], s: [2, 3], p: null}
        - {x: [2, 3, 6, 4], k: [3, 2], s: [2, 2], p: [1, 1, 1, 0]}
        - {x: [2, 16, 6, 8], k: [3, 3], s: [2, 2], p: [1, 1, 1, 1]}
        - {x: [2, 2, 3, 4, 5], k: [2, 3, 3], s: [2, 2, 2], p: [0, 1, 0, 0, 1, 0]}
    inputs: &input [{shape: $w.x}]
    attrs: &ceiled {kernel_shape: $w.k, strides: $w.s, pads: $w.p, ceil_mode: true}

  - name: dropped-window
    from: ../shared/pooling.yaml
    description: The other pools add no window that would start in the padding at the end.

  - name: old-dropped-window
    description: Before opset 22 the formula keeps that window, though it holds no element.
    opsets: [18]
    matrix:
      w:
        - {x: [2, 3, 2], k: [1], s: [2], p: null}
        - {x: [2, 3, 3], k: [2], s: [2], p: [1, 1]}
        - {x: [2, 3, 2, 2], k: [1, 1], s: [2, 2], p: null}
        - {x: [2, 3, 5, 4], k: [3, 2], s: [3, 3], p: [1, 0, 1, 1]}
        - {x: [1, 2, 3, 4, 3], k: [2, 1, 2], s: [3, 2, 2], p: [0, 0, 1, 0, 0, 1]}
    inputs: *input
    attrs: *ceiled

  - {name: kernel-larger-than-input, from: ../shared/pooling.yaml}

  - name: dilations
    description: A dilated window is wider than its kernel, and its taps step over the padding.
    opsets: [18]
    matrix:
      w:
        - {x: [2, 3, 4], k: [2], s: [1], d: [3], p: null}
        - {x: [2, 3, 7], k: [3], s: [2], d: [2], p: [1, 1]}
        - {x: [2, 3, 4, 5], k: [2, 2], s: [1, 1], d: [2, 2], p: [1, 1, 1, 1]}
        - {x: [2, 16, 7, 9], k: [2, 3], s: [2, 1], d: [3, 2], p: [1, 2, 0, 1]}
        - {x: [2, 2, 4, 5, 7], k: [2, 2, 3], s: [1, 2, 1], d: [1, 3, 2], p: [0, 1, 1, 0, 1, 1]}
    inputs: *input
    attrs: {kernel_shape: $w.k, strides: $w.s, dilations: $w.d, pads: $w.p}

  - {name: dilated-ceil-mode, from: max_pool.cases.yaml}
  - {name: same, from: ../shared/pooling.yaml}

  - name: same-dilated
    description: SAME pads for the dilated window, not for the kernel.
    opsets: [18]
    matrix:
      pad: [SAME_UPPER, SAME_LOWER]
      w:
        - {x: [2, 3, 4], k: [2], s: [1], d: [2]}
        - {x: [2, 3, 5, 7], k: [2, 3], s: [1, 2], d: [3, 2]}
    inputs: *input
    attrs: {kernel_shape: $w.k, strides: $w.s, dilations: $w.d, auto_pad: $pad}

  - {name: same-with-long-strides, from: ../shared/pooling.yaml}
  - {name: valid, from: ../shared/pooling.yaml}
  - {name: same-with-ceil-mode, from: ../shared/pooling.yaml}
  - {name: valid-with-ceil-mode, from: ../shared/pooling.yaml}
  - {name: whole-input, from: ../shared/pooling.yaml}
  - {name: four-spatial-axes, from: ../shared/pooling.yaml}
  - {name: row-tails, from: ../shared/pooling.yaml}
  - {name: channel-tails, from: ../shared/pooling.yaml}
  - {name: long, from: ../shared/pooling.yaml}
  - {name: dtypes, from: average_pool.cases.yaml}
  - {name: dtypes-unpadded, from: average_pool.cases.yaml}
  - {name: special-values, from: ../shared/pooling.yaml}
  - {name: special-halves, from: ../shared/pooling.yaml}
  - {name: subnormals, from: max_pool.cases.yaml}
  - {name: constant-input, from: ../shared/pooling.yaml}
  - {name: memory-layouts, from: ../shared/pooling.yaml}
  - {name: empty-batch, from: ../shared/pooling.yaml}
  - {name: empty-image, from: ../shared/pooling.yaml}
  - {name: invalid, from: ../shared/pooling.yaml}

  - name: powers
    description: Odd and even powers, on elements of both signs.
    opsets: [11, 18]
    matrix:
      p: [1, 2, 3, 4, 7]
      w: [{x: [2, 3, 9], k: [3]}, {x: [2, 3, 4, 5], k: [2, 3]}]
    inputs: *input
    attrs: {kernel_shape: $w.k, p: $p}

  - name: powers-at-the-edge
    description: The greatest and least elements whose powers float32 still holds.
    shapes: [[2, 3, 4, 9]]
    dtypes: [float16, float32]
    fills: [extremes]
    matrix: {p: [1, 3]}
    attrs: {kernel_shape: [2, 2], p: $p}

  - name: mostly-zeros
    description: The norm of zeros is zero, with no epsilon and no NaN from a logarithm.
    shapes: [[2, 3, 4, 9]]
    fills: [sparse]
    matrix: {p: [2, 3]}
    attrs: {kernel_shape: [2, 2], p: $p}

  - {name: precision, from: average_pool.cases.yaml}
  - {name: wide-windows-of-halves, from: average_pool.cases.yaml}
  - {name: wide-and-tall, from: ../shared/pooling.yaml}
  - {name: almost-the-usual-window, from: ../shared/pooling.yaml}
  - {name: shared-among-threads, from: ../shared/pooling.yaml}

  - name: pairs-of-features
    description: Ranks, windows, strides, dilations, kinds of padding and sizes meet two by two.
    opset: 19
    matrix:
      w:
        - {x: [1, 1, 45], k: [3], s: [3], d: [3], p: [1, 1], auto: null, ceil: 1, power: 3}
        - {x: [1, 16, 5], k: [2], s: [2], d: null, p: null, auto: SAME_LOWER, ceil: 0, power: 1}
        - {x: [1, 16, 64], k: [4], s: [3], d: [2], p: [0, 1], auto: null, ceil: 0, power: 2}
        - {x: [2, 3, 16], k: [3], s: [2], d: null, p: null, auto: SAME_LOWER, ceil: 0, power: 2}
        - {x: [2, 16, 6], k: [5], s: [2], d: null, p: null, auto: SAME_UPPER, ceil: 0, power: 3}
        - {x: [2, 16, 45], k: [2], s: [1], d: [3], p: [1, 0], auto: null, ceil: 0, power: 1}
        - {x: [2, 20, 7], k: [2], s: [2], d: [2], p: [0, 1], auto: null, ceil: 0, power: 3}
        - {x: [2, 20, 64], k: [5], s: [3], d: null, p: null, auto: null, ceil: 0, power: 3}
        - {x: [1, 3, 3, 45], k: [1, 5], s: [3, 2], d: null, p: [0, 0, 0, 2], auto: null, ceil: 0, power: 1}
        - {x: [1, 16, 6, 64], k: [2, 3], s: [1, 1], d: null, p: [1, 1, 1, 1], auto: null, ceil: 0, power: 1}
        - {x: [1, 20, 4, 21], k: [2, 2], s: [1, 1], d: null, p: null, auto: SAME_UPPER, ceil: 0, power: 2}
        - {x: [1, 20, 4, 64], k: [2, 5], s: [2, 2], d: null, p: [1, 4, 0, 0], auto: null, ceil: 1, power: 1}
        - {x: [2, 3, 5, 9], k: [3, 3], s: [3, 3], d: [1, 3], p: [2, 1, 0, 0], auto: null, ceil: 1, power: 3}
        - {x: [1, 1, 4, 3, 45], k: [2, 2, 2], s: [1, 1, 1], d: null, p: null, auto: null, ceil: 0, power: 1}
        - {x: [1, 3, 8, 6, 45], k: [5, 2, 5], s: [1, 1, 1], d: null, p: null, auto: SAME_LOWER, ceil: 0, power: 3}
        - {x: [1, 16, 9, 5, 9], k: [5, 2, 5], s: [5, 2, 5], d: null, p: null, auto: null, ceil: 0, power: 2}
        - {x: [2, 1, 3, 2, 64], k: [1, 1, 5], s: [1, 1, 5], d: null, p: null, auto: SAME_UPPER, ceil: 0, power: 3}
        - {x: [2, 1, 5, 7, 64], k: [2, 2, 2], s: [2, 2, 2], d: [3, 2, 1], p: [1, 1, 1, 0, 0, 0], auto: null, ceil: 1, power: 2}
        - {x: [2, 1, 11, 6, 4], k: [3, 3, 3], s: [3, 2, 1], d: [3, 2, 1], p: [0, 0, 0, 2, 2, 2], auto: null, ceil: 1, power: 1}
        - {x: [2, 20, 5, 4, 13], k: [1, 1, 5], s: [1, 1, 1], d: [1, 3, 2], p: [0, 0, 2, 0, 0, 2], auto: null, ceil: 0, power: 2}
    inputs: *input
    attrs:
      kernel_shape: $w.k
      strides: $w.s
      dilations: $w.d
      pads: $w.p
      auto_pad: $w.auto
      ceil_mode: $w.ceil
      p: $w.power

  - {name: round-sizes, from: average_pool.cases.yaml}

  - name: sizes-of-dtypes
    description: Each dtype has its own loops for long rows and for many channels.
    shapes: [[1, 2, 3, 300], [1, 40, 4, 5]]
    dtypes: [float64]
    attrs: {kernel_shape: [2, 3], strides: [1, 2], pads: [1, 0, 0, 1]}

  - {name: past-the-grid, from: ../shared/pooling.yaml}
  - {name: crossed, from: max_pool.cases.yaml}
  - {name: crossed-ceil-mode, from: max_pool.cases.yaml}
  - {name: crossed-same, from: ../shared/pooling.yaml}
  - {name: image, from: ../shared/pooling.yaml}

  - name: infinity-beside-padding
    from: average_pool.cases.yaml
    matrix: null
    attrs: {kernel_shape: [2, 2], pads: [1, 1, 1, 1]}

  - name: first-opsets
    from: ../shared/versions.yaml
    attrs: {kernel_shape: [3], pads: [1, 2], strides: [2]}
