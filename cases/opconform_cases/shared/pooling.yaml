# Cases for AveragePool, LpPool and MaxPool.
# The file of each op takes those that suit it with `from`.
cases:
  - name: small
    description: Inputs and kernels of 1 to 4, with strides that skip elements or leave some over.
    opset: 18
    matrix:
      w: [{n: 1, k: 1}, {n: 2, k: 1}, {n: 2, k: 2}, {n: 3, k: 2}, {n: 4, k: 3}, {n: 4, k: 4}]
      stride: [1, 2, 3]
    inputs: [{shape: [2, 3, $w.n]}]
    attrs: {kernel_shape: [$w.k], strides: [$stride]}

  - name: no-optional-attrs
    description: Strides default to 1, not to the kernel, and every axis has a size of its own.
    opsets: [11, 18, 22]
    matrix:
      w:
        - {x: [2, 3, 9], k: [3]}
        - {x: [2, 3, 5, 7], k: [2, 3]}
        - {x: [2, 2, 4, 5, 6], k: [3, 2, 4]}
    inputs: &input [{shape: $w.x}]
    attrs: {kernel_shape: $w.k}

  - name: defaults-spelled-out
    description: Writing the defaults changes nothing.
    shapes: [[1, 2, 4, 5]]
    attrs:
      kernel_shape: [2, 3]
      strides: [1, 1]
      dilations: [1, 1]
      pads: [0, 0, 0, 0]
      auto_pad: NOTSET
      ceil_mode: false

  - name: dropped-window
    description: From opset 22, ceil_mode adds no window that would start in the padding at the end.
    matrix:
      w:
        - {x: [2, 3, 2], k: [1], s: [2], p: null}
        - {x: [2, 3, 3], k: [2], s: [2], p: [1, 1]}
        - {x: [2, 3, 2, 2], k: [1, 1], s: [2, 2], p: null}
        - {x: [2, 3, 5, 4], k: [3, 2], s: [3, 3], p: [1, 0, 1, 1]}
        - {x: [1, 2, 3, 4, 3], k: [2, 1, 2], s: [3, 2, 2], p: [0, 0, 1, 0, 0, 1]}
    inputs: *input
    attrs: {kernel_shape: $w.k, strides: $w.s, pads: $w.p, ceil_mode: true}

  - name: kernel-larger-than-input
    description: The formula gives no window, or one under ceil_mode; truncating division errs.
    opset: 18
    matrix:
      ceil: [false, true]
      w:
        - {x: [1, 2, 1], k: [2], s: [2]}
        - {x: [1, 2, 2], k: [3], s: [1]}
        - {x: [1, 2, 4, 2], k: [2, 4], s: [2, 3]}
    inputs: *input
    attrs: {kernel_shape: $w.k, strides: $w.s, ceil_mode: $ceil}

  - name: same
    description: SAME pads to ceil(size / stride); the odd one goes last for UPPER, else first.
    opsets: [18, 22]
    matrix:
      pad: [SAME_UPPER, SAME_LOWER]
      w:
        - {x: [2, 3, 1], k: [2], s: [1]}
        - {x: [2, 3, 4], k: [3], s: [2]}
        - {x: [2, 3, 3], k: [4], s: [3]}
        - {x: [2, 3, 3, 4], k: [2, 4], s: [1, 1]}
        - {x: [2, 16, 5, 6], k: [3, 3], s: [2, 2]}
        - {x: [2, 2, 3, 4, 5], k: [2, 3, 2], s: [2, 1, 3]}
    inputs: *input
    attrs: &same {kernel_shape: $w.k, strides: $w.s, auto_pad: $pad}

  - name: same-with-long-strides
    description: A stride longer than the kernel makes the formula's padding negative.
    opset: 18
    matrix:
      pad: [SAME_UPPER, SAME_LOWER]
      w:
        - {x: [2, 3, 4], k: [1], s: [2]}
        - {x: [2, 3, 4], k: [1], s: [4]}
        - {x: [2, 3, 6, 8], k: [1, 2], s: [3, 4]}
    inputs: *input
    attrs: *same

  - name: valid
    description: VALID pads nothing, and leaves out a window that does not fit.
    matrix:
      w:
        - {x: [2, 3, 4], k: [3], s: [2], d: null}
        - {x: [2, 3, 5, 6], k: [2, 3], s: [2, 2], d: null}
        - {x: [2, 3, 6, 8], k: [2, 3], s: [2, 1], d: [2, 3]}
    inputs: *input
    attrs: {kernel_shape: $w.k, strides: $w.s, dilations: $w.d, auto_pad: VALID}

  - name: same-with-ceil-mode
    description: SAME gives the same sizes with ceil_mode as without.
    opsets: [18, 22]
    matrix:
      pad: [SAME_UPPER, SAME_LOWER]
      w: &uneven [{x: [2, 3, 3], k: [2], s: [2]}, {x: [2, 3, 4, 5], k: [3, 2], s: [2, 2]}]
    inputs: *input
    attrs: &both {kernel_shape: $w.k, strides: $w.s, auto_pad: $pad, ceil_mode: true}

  - name: valid-with-ceil-mode
    description: So does VALID by ONNX's text, but not by its shape inference.
    opsets: [18, 22]
    matrix: {pad: [VALID], w: *uneven}
    inputs: *input
    attrs: *both

  - name: whole-input
    description: One window over everything, or over one axis, takes a runtime's global path.
    opset: 18
    matrix:
      w:
        - {x: [2, 3, 5, 7], k: [5, 7], s: [1, 1]}
        - {x: [2, 3, 5, 7], k: [5, 1], s: [2, 2]}
        - {x: [2, 3, 5, 7], k: [1, 1], s: [1, 1]}
        - {x: [1, 2, 4, 33], k: [2, 33], s: [1, 2147483647]}
    inputs: *input
    attrs: &strided {kernel_shape: $w.k, strides: $w.s}

  - name: four-spatial-axes
    description: The op has no limit on its rank.
    shapes: [[1, 2, 3, 3, 4, 3]]
    attrs: {kernel_shape: [2, 1, 2, 3]}

  - name: row-tails
    description: Rows either side of each vector width, under the commonest windows.
    opset: 18
    matrix:
      n: [3, 8, 9, 16, 17, 35, 66, 131]
      w: [{k: 2, s: 2, p: null}, {k: 3, s: 1, p: [1, 1, 1, 1]}]
    inputs: [{shape: [1, 2, 4, $n]}]
    attrs: &square {kernel_shape: [$w.k, $w.k], strides: [$w.s, $w.s], pads: $w.p}

  - name: channel-tails
    description: Channels either side of each block size, for kernels that vectorize over them.
    opset: 18
    matrix: {c: [1, 7, 8, 17, 32, 67], w: [{k: 3, s: 2, p: [1, 1, 1, 1]}]}
    inputs: [{shape: [2, $c, 5, 6]}]
    attrs: *square

  - name: long
    description: Rows, windows and planes longer than a kernel's tile or buffer.
    matrix:
      w:
        - {x: [1, 1, 4111], k: [3], s: [1]}
        - {x: [1, 2, 1100], k: [263], s: [67]}
        - {x: [1, 1, 70, 67], k: [2, 2], s: [1, 1]}
        - {x: [1, 3, 19, 21], k: [9, 11], s: [3, 2]}
        - {x: [3, 347, 2, 2], k: [2, 2], s: [1, 1]}
    inputs: *input
    attrs: *strided

  - name: special-values
    description: NaN and infinities first, in the middle and last in a row.
    opsets: [18, 22]
    fills: [special]
    matrix:
      w:
        - {x: [1, 13, 19], k: [3], s: [1]}
        - {x: [1, 13, 3, 18], k: [2, 2], s: [1, 1]}
        - {x: [1, 13, 1, 3, 9], k: [1, 2, 3], s: [1, 1, 2]}
    inputs: *input
    attrs: *strided

  - name: special-halves
    description: NaN and infinities in the narrow types.
    shapes: [[1, 13, 3, 18]]
    dtypes: [float16, bfloat16]
    fills: [special]
    attrs: {kernel_shape: [2, 2]}

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    inputs: [{shape: [1, 2, 5, 6], constant: true}]
    attrs: &usual {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[2, 3, 5, 6]]
    layouts: [transposed, strided]
    attrs: *usual

  - name: empty-batch
    description: No images give no images, of the right shape.
    shapes: [[0, 2, 4, 5]]
    opsets: [18, 22]
    attrs: {kernel_shape: [2, 2]}

  - name: empty-image
    description: No channels, or no room for a window.
    shapes: [[2, 0, 4, 5], [1, 2, 0, 5], [1, 2, 4, 0]]
    attrs: {kernel_shape: [1, 1]}

  - name: invalid
    description: >-
      Lists of the wrong length, sizes that are not positive, and a negative pad. ONNX demands no
      error.
    advisory: true
    shapes: [[1, 2, 4, 4]]
    matrix:
      w:
        - {k: [2], s: null, p: null}
        - {k: [2, 0], s: null, p: null}
        - {k: [2, 2], s: [1, 0], p: null}
        - {k: [2, 2], s: null, p: [1, 1]}
        - {k: [2, 2], s: null, p: [0, -1, 0, 0]}
    attrs: {kernel_shape: $w.k, strides: $w.s, pads: $w.p}
    expect: error

  - name: wide-and-tall
    description: Planes that take several blocks along one axis.
    opset: 18
    shapes: [[1, 2, 4, 1033], [1, 2, 1033, 4]]
    attrs: {kernel_shape: [2, 3]}

  - name: almost-the-usual-window
    description: The commonest windows have kernels of their own, which one other attr must rule out.
    shapes: [[1, 3, 9, 10]]
    matrix:
      by:
        - {kernel: [2, 2], strides: [2, 2], dilations: [2, 2], pads: [0, 0, 0, 0]}
        - {kernel: [2, 2], strides: [2, 2], dilations: [1, 1], pads: [1, 0, 0, 1]}
        - {kernel: [2, 2], strides: [2, 1], dilations: [1, 1], pads: [0, 0, 0, 0]}
        - {kernel: [3, 3], strides: [2, 2], dilations: [1, 2], pads: [1, 1, 1, 1]}
        - {kernel: [3, 3], strides: [1, 1], dilations: [2, 2], pads: [1, 1, 1, 1]}
        - {kernel: [1, 1], strides: [2, 3], dilations: [1, 1], pads: [0, 0, 0, 0]}
    attrs: {kernel_shape: $by.kernel, strides: $by.strides, dilations: $by.dilations, pads: $by.pads}

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[3, 7, 58, 58]]
    attrs: {kernel_shape: [2, 2]}

  - name: past-the-grid
    description: More planes than a grid has blocks, and more results than a capped grid has threads.
    shapes: [[3, 21851, 2, 5]]
    attrs: {kernel_shape: [2, 2]}

  - name: crossed-same
    description: SAME over every small size, kernel and stride that needs no negative padding.
    tier: full
    matrix: {pad: [SAME_UPPER, SAME_LOWER], n: [1, 2, 3, 4], k: [2, 3, 4], stride: [1, 2, 3]}
    exclude: [{k: 2, stride: 3}]
    inputs: [{shape: [1, 2, $n]}]
    attrs: {kernel_shape: [$k], strides: [$stride], auto_pad: $pad}

  - name: image
    description: The first pool of an image classifier.
    tier: full
    shapes: [[2, 32, 56, 56]]
    dtypes: [float16, float32]
    attrs: *usual
