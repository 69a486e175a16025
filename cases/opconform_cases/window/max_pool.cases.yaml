# In a window `w`: x is the input's shape, k the kernel, s strides, d dilations and p pads.
op: MaxPool
cases:
  - name: worked
    description: The greatest of each 2 x 2 block, and where it stands in the whole input.
    inputs: [{values: [[[[1, 7, 3, 2], [5, 4, 0, 8]], [[-1, -2, -9, -6], [-3, -4, -5, -7]]]]}]
    attrs: {kernel_shape: [2, 2], strides: [2, 2]}
    expect: [{values: [[[[7, 8]], [[-1, -5]]]]}, {values: [[[[1, 7]], [[8, 14]]]]}]

  - name: worked-padding
    description: Padding is not zero, so it never beats a negative element.
    inputs: [{values: [[[-3, -1, -2]]]}]
    attrs: {kernel_shape: [2], pads: [1, 1]}
    expect: [{values: [[[-3, -1, -1, -2]]]}]

  - name: worked-same-dilated
    description: A window of two taps, two apart, is padded by one on each side.
    opset: 18
    inputs: [{values: [[[4, 1, 2, 3]]]}]
    attrs: {kernel_shape: [2], dilations: [2], auto_pad: SAME_UPPER}
    expect: [{values: [[[1, 4, 3, 2]]]}]

  - name: worked-dropped-window
    description: Rounding up would give a second window, which starts past the input.
    inputs: [{values: [[[5, 9]]]}]
    attrs: {kernel_shape: [1], strides: [2], ceil_mode: true}
    expect: [{values: [[[5]]]}]

  - name: worked-minus-infinity
    description: The greatest of -inf and -inf is -inf, not the lowest finite value.
    inputs: [{values: [[[-inf, -inf, 1]]]}]
    attrs: {kernel_shape: [2]}
    expect: [{values: [[[-inf, 1]]]}]

  - name: worked-lowest
    description: A uint8 of 0 is a maximum like any other, with an index.
    inputs: [{values: [[[3, 0]]], dtype: uint8}]
    attrs: {kernel_shape: [1]}
    expect: [{values: [[[3, 0]]]}, {values: [[[0, 1]]]}]

  - name: worked-column-major
    description: Row 0 of column 1 comes after the two elements of column 0.
    inputs: [{values: [[[[1, 9, 2], [3, 4, 5]]]]}]
    attrs: {kernel_shape: [2, 3], storage_order: true}
    expect: [{values: [[[[9]]]]}, {values: [[[[2]]]]}]

  - {name: small, from: ../shared/pooling.yaml}
  - {name: no-optional-attrs, from: ../shared/pooling.yaml}
  - {name: defaults-spelled-out, from: ../shared/pooling.yaml}

  - name: pads
    description: All beginnings come before all ends, and each side has its own padding.
    opsets: [18, 22]
    matrix:
      w:
        - {x: [2, 3, 1], k: [3], s: [1], p: [2, 2]}
        - {x: [2, 3, 2], k: [2], s: [1], p: [1, 0]}
        - {x: [2, 3, 4], k: [3], s: [2], p: [0, 2]}
        - {x: [2, 3, 2, 2], k: [2, 2], s: [1, 1], p: [1, 1, 0, 0]}
        - {x: [2, 3, 5, 6], k: [3, 4], s: [2, 1], p: [0, 3, 2, 1]}
        - {x: [2, 3, 5, 6], k: [3, 3], s: [1, 2], p: [1, 0, 1, 0]}
        - {x: [2, 3, 1, 2], k: [3, 3], s: [1, 1], p: [1, 1, 1, 1]}
        - {x: [2, 3, 3, 4], k: [3, 4], s: [1, 1], p: [1, 1, 1, 1]}
        - {x: [2, 2, 3, 4, 5], k: [2, 3, 3], s: [1, 2, 3], p: [1, 0, 2, 0, 2, 1]}
        - {x: [2, 2, 3, 4, 5], k: [3, 2, 3], s: [2, 1, 2], p: [1, 0, 1, 1, 0, 1]}
    inputs: &input [{shape: $w.x}]
    attrs: &padded {kernel_shape: $w.k, strides: $w.s, pads: $w.p}

  - name: pads-as-large-as-the-kernel
    description: Some windows hold nothing but padding, which runtimes tend to refuse.
    opset: 18
    matrix:
      w:
        - {x: [1, 2, 2], k: [2], s: [2], p: [2, 0]}
        - {x: [1, 2, 3], k: [1], s: [1], p: [0, 1]}
        - {x: [1, 2, 3, 3], k: [2, 2], s: [1, 2], p: [2, 1, 0, 3]}
    inputs: *input
    attrs: *padded

  - name: ceil-mode
    description: The last window hangs over the end, unless the windows fit exactly.
    opsets: [11, 18, 22]
    matrix:
      w:
        - {x: [2, 3, 3], k: [2], s: [2], p: null}
        - {x: [2, 3, 4], k: [2], s: [2], p: null}
        - {x: [2, 3, 4], k: [3], s: [2], p: [1, 1]}
        - {x: [2, 3, 4, 5], k: [3, 3], s: [2, 3], p: null}
        - {x: [2, 3, 6, 4], k: [3, 2], s: [2, 2], p: [1, 1, 1, 0]}
        - {x: [2, 16, 6, 8], k: [3, 3], s: [2, 2], p: [1, 1, 1, 1]}
        - {x: [2, 2, 3, 4, 5], k: [2, 3, 3], s: [2, 2, 2], p: [0, 1, 0, 0, 1, 0]}
    inputs: *input
    attrs: &ceiled {kernel_shape: $w.k, strides: $w.s, pads: $w.p, ceil_mode: true}

  - {name: dropped-window, from: ../shared/pooling.yaml}

  - name: old-dropped-window
    description: Before opset 22 the formula keeps that window, though it holds no element.
    opsets: [11, 18]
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
    opsets: [18, 22]
    matrix:
      w:
        - {x: [2, 3, 4], k: [2], s: [1], d: [3], p: null}
        - {x: [2, 3, 7], k: [3], s: [2], d: [2], p: [1, 1]}
        - {x: [2, 3, 4, 5], k: [2, 2], s: [1, 1], d: [2, 2], p: [1, 1, 1, 1]}
        - {x: [2, 16, 7, 9], k: [2, 3], s: [2, 1], d: [3, 2], p: [1, 2, 0, 1]}
        - {x: [2, 2, 4, 5, 7], k: [2, 2, 3], s: [1, 2, 1], d: [1, 3, 2], p: [0, 1, 1, 0, 1, 1]}
    inputs: *input
    attrs: {kernel_shape: $w.k, strides: $w.s, dilations: $w.d, pads: $w.p}

  - name: dilated-ceil-mode
    description: The window that hangs over the end is a dilated one.
    matrix:
      w:
        - {x: [2, 3, 4], k: [2], s: [2], d: [2], p: null}
        - {x: [2, 3, 6, 8], k: [2, 3], s: [2, 3], d: [2, 2], p: [0, 1, 0, 1]}
        - {x: [1, 2, 4, 5, 7], k: [2, 2, 2], s: [2, 2, 3], d: [2, 3, 1], p: null}
    inputs: *input
    attrs:
      {kernel_shape: $w.k, strides: $w.s, dilations: $w.d, pads: $w.p, ceil_mode: true}

  - {name: same, from: ../shared/pooling.yaml}

  - name: same-dilated
    description: SAME pads for the dilated window, not for the kernel.
    opsets: [18, 22]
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

  - name: dtypes
    description: Every dtype, on ordinary values and at the edge of its range.
    shapes: [[2, 3, 5, 19]]
    dtypes: [float16, bfloat16, float32, float64, int8, uint8]
    fills: [uniform, extremes]
    attrs: &usual {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}

  - name: dtypes-unpadded
    description: The same with no optional attr, for kernels that take none.
    shapes: [[2, 3, 3, 19]]
    dtypes: [float16, bfloat16, float32, float64, int8, uint8]
    fills: [uniform, extremes]
    attrs: {kernel_shape: [2, 3]}

  - {name: special-values, from: ../shared/pooling.yaml}
  - {name: special-halves, from: ../shared/pooling.yaml}

  - name: subnormals
    description: Results that float16 holds only as subnormals.
    dtypes: [float16]
    inputs: [{shape: [2, 3, 3, 5], fill: {normal: [0, 2e-5]}}]
    attrs: {kernel_shape: [2, 2]}

  - {name: constant-input, from: ../shared/pooling.yaml}
  - {name: memory-layouts, from: ../shared/pooling.yaml}
  - {name: empty-batch, from: ../shared/pooling.yaml}
  - {name: empty-image, from: ../shared/pooling.yaml}
  - {name: invalid, from: ../shared/pooling.yaml}

  - name: far-below-zero
    description: The maximum must start lower than any element, the lowest value and -inf too.
    opset: 18
    matrix:
      value: [-1e30, -inf]
      w:
        - {x: [1, 2, 5], k: [2], s: [1]}
        - {x: [1, 2, 2, 2], k: [2, 2], s: [1, 1]}
        - {x: [1, 16, 3, 9], k: [2, 2], s: [1, 2]}
        - {x: [1, 2, 2, 3, 3], k: [2, 2, 2], s: [1, 1, 1]}
    inputs: [{shape: $w.x, fill: {constant: $value}}]
    attrs: {kernel_shape: $w.k, strides: $w.s}

  - name: lowest
    description: A window of nothing but the lowest value still has a maximum, and an index.
    outputs: 2
    matrix:
      low:
        - {dtype: float32, value: -inf}
        - {dtype: float32, value: -3.4028234663852886e38}
        - {dtype: float16, value: -inf}
        - {dtype: int8, value: -128}
        - {dtype: uint8, value: 0}
    inputs: [{shape: [1, 2, 3, 4], dtype: $low.dtype, fill: {constant: $low.value}}]
    attrs: *usual

  - name: all-nan
    description: A window of nothing but NaN has no number to give.
    opset: 18
    inputs: [{shape: [1, 2, 2, 3], fill: {constant: nan}}]
    attrs: {kernel_shape: [2, 2]}

  - name: negative-integers
    description: Padding is not zero for integers either.
    opsets: [12, 22]
    inputs: [{shape: [2, 17, 4, 5], dtype: int8, fill: {uniform: [-128, 0]}}]
    attrs: *usual

  - name: indices
    description: Indices count through the whole input, batch and channels too, without padding.
    outputs: 2
    opsets: [11, 22]
    matrix:
      w:
        - {x: [2, 3, 7], k: [3], s: [2], d: null, p: [1, 1]}
        - {x: [2, 3, 4, 7], k: [2, 3], s: [1, 1], d: null, p: null}
        - {x: [2, 3, 5, 7], k: [3, 2], s: [2, 1], d: [1, 2], p: [1, 0, 2, 1]}
        - {x: [2, 2, 3, 4, 5], k: [2, 2, 3], s: [1, 2, 2], d: null, p: [1, 0, 1, 1, 0, 1]}
    inputs: *input
    attrs: {kernel_shape: $w.k, strides: $w.s, dilations: $w.d, pads: $w.p}

  - name: indices-of-ties
    description: Any of equal maxima may be named, but only one inside the window.
    outputs: 2
    shapes: [[2, 3, 5, 8]]
    dtypes: [float16, float32, int8]
    fills: [ties]
    attrs: {kernel_shape: [2, 3], strides: [2, 2], ceil_mode: true}

  - name: indices-past-16-bits
    description: An index that a narrow integer or float cannot hold.
    outputs: 2
    shapes: [[1, 1, 260, 257]]
    attrs: {kernel_shape: [2, 2], strides: [16, 15]}

  - name: column-major
    description: With storage_order 1 the first spatial axis counts fastest.
    outputs: 2
    matrix:
      w:
        - {x: [1, 1, 7], k: [2], s: [2]}
        - {x: [1, 1, 4, 7], k: [2, 3], s: [1, 2]}
        - {x: [1, 1, 3, 4, 5], k: [2, 2, 2], s: [1, 1, 2]}
    inputs: *input
    attrs: {kernel_shape: $w.k, strides: $w.s, storage_order: true}

  - name: column-major-planes
    description: Each plane is turned by itself; ONNX does not say how the planes are counted.
    outputs: 2
    shapes: [[2, 3, 4, 5]]
    attrs: {kernel_shape: [2, 2], storage_order: true}

  - {name: wide-and-tall, from: ../shared/pooling.yaml}
  - {name: almost-the-usual-window, from: ../shared/pooling.yaml}
  - {name: shared-among-threads, from: ../shared/pooling.yaml}

  - name: pairs-of-features
    description: Ranks, windows, strides, dilations, kinds of padding and sizes meet two by two.
    opset: 19
    matrix:
      w:
        - {x: [1, 1, 5], k: [4], s: [2], d: null, p: null, auto: SAME_LOWER, ceil: 0}
        - {x: [1, 16, 16], k: [2], s: [1], d: [3], p: [1, 0], auto: null, ceil: 0}
        - {x: [1, 20, 16], k: [2], s: [3], d: null, p: null, auto: null, ceil: 1}
        - {x: [1, 20, 21], k: [3], s: [1], d: null, p: [0, 2], auto: null, ceil: 0}
        - {x: [2, 1, 21], k: [5], s: [3], d: null, p: [2, 2], auto: null, ceil: 0}
        - {x: [2, 3, 9], k: [5], s: [5], d: null, p: [2, 0], auto: null, ceil: 1}
        - {x: [2, 16, 37], k: [5], s: [5], d: null, p: null, auto: SAME_UPPER, ceil: 0}
        - {x: [2, 20, 45], k: [3], s: [3], d: [3], p: [1, 1], auto: null, ceil: 0}
        - {x: [1, 1, 3, 32], k: [2, 2], s: [1, 1], d: null, p: null, auto: SAME_UPPER, ceil: 0}
        - {x: [1, 1, 10, 37], k: [3, 3], s: [3, 3], d: [3, 2], p: [2, 2, 0, 0], auto: null, ceil: 1}
        - {x: [1, 3, 4, 45], k: [2, 2], s: [2, 2], d: null, p: [1, 1, 1, 1], auto: null, ceil: 0}
        - {x: [1, 16, 11, 16], k: [3, 4], s: [3, 4], d: [3, 2], p: [1, 2, 1, 2], auto: null, ceil: 1}
        - {x: [1, 20, 5, 45], k: [2, 4], s: [2, 1], d: null, p: null, auto: SAME_LOWER, ceil: 0}
        - {x: [2, 3, 10, 5], k: [5, 1], s: [3, 1], d: [2, 3], p: null, auto: null, ceil: 1}
        - {x: [2, 16, 5, 45], k: [2, 2], s: [1, 1], d: null, p: null, auto: SAME_LOWER, ceil: 0}
        - {x: [2, 16, 6, 5], k: [3, 3], s: [2, 3], d: null, p: [0, 0, 2, 2], auto: null, ceil: 0}
        - {x: [2, 20, 3, 6], k: [2, 5], s: [2, 2], d: null, p: null, auto: SAME_UPPER, ceil: 0}
        - {x: [2, 20, 4, 10], k: [2, 5], s: [2, 5], d: [1, 2], p: null, auto: null, ceil: 0}
        - {x: [2, 20, 5, 37], k: [3, 4], s: [1, 1], d: null, p: [2, 1, 0, 0], auto: null, ceil: 0}
        - {x: [1, 1, 4, 5, 45], k: [1, 1, 5], s: [1, 1, 1], d: [1, 2, 3], p: null, auto: null, ceil: 0}
        - {x: [1, 20, 2, 12, 45], k: [1, 5, 1], s: [2, 2, 2], d: [3, 2, 1], p: [0, 3, 0, 0, 0, 0], auto: null, ceil: 0}
        - {x: [2, 1, 3, 5, 3], k: [2, 2, 2], s: [2, 2, 2], d: null, p: [0, 0, 0, 1, 1, 1], auto: null, ceil: 0}
        - {x: [2, 3, 3, 10, 64], k: [1, 5, 1], s: [1, 5, 1], d: [3, 2, 1], p: [0, 0, 0, 0, 1, 0], auto: null, ceil: 1}
        - {x: [2, 3, 6, 5, 37], k: [3, 4, 2], s: [3, 2, 1], d: null, p: null, auto: SAME_UPPER, ceil: 0}
        - {x: [2, 3, 7, 5, 32], k: [5, 2, 5], s: [1, 1, 1], d: null, p: null, auto: SAME_LOWER, ceil: 0}
        - {x: [2, 3, 11, 3, 16], k: [5, 2, 5], s: [2, 2, 2], d: [2, 1, 3], p: [0, 0, 0, 1, 1, 3], auto: null, ceil: 1}
        - {x: [2, 16, 5, 4, 16], k: [3, 3, 3], s: [2, 2, 2], d: null, p: null, auto: null, ceil: 1}
        - {x: [2, 16, 5, 7, 4], k: [1, 5, 1], s: [1, 1, 1], d: null, p: [0, 2, 0, 0, 2, 0], auto: null, ceil: 0}
    inputs: [{shape: $w.x, fill: {uniform: [-9, 1]}}]
    attrs:
      kernel_shape: $w.k
      strides: $w.s
      dilations: $w.d
      pads: $w.p
      auto_pad: $w.auto
      ceil_mode: $w.ceil

  - name: indices-with-features
    description: The kernel that also gives indices is another, and meets the same features.
    outputs: 2
    matrix:
      w:
        - {x: [1, 16, 8], k: [4], s: [1], d: null, p: null, auto: SAME_UPPER, ceil: 0}
        - {x: [1, 16, 64], k: [2], s: [2], d: [3], p: null, auto: null, ceil: 0}
        - {x: [2, 3, 16], k: [2], s: [3], d: [3], p: [1, 0], auto: null, ceil: 1}
        - {x: [1, 3, 7, 8], k: [2, 2], s: [2, 2], d: [2, 3], p: null, auto: null, ceil: 0}
        - {x: [2, 3, 6, 7], k: [2, 3], s: [1, 2], d: null, p: [1, 1, 0, 0], auto: null, ceil: 1}
        - {x: [1, 16, 5, 4, 16], k: [2, 3, 4], s: [1, 2, 3], d: null, p: null, auto: null, ceil: 1}
        - {x: [1, 16, 6, 11, 21], k: [3, 4, 2], s: [3, 4, 2], d: [1, 2, 3], p: [1, 2, 1, 1, 2, 1], auto: null, ceil: 1}
        - {x: [2, 3, 3, 6, 45], k: [2, 2, 2], s: [1, 1, 1], d: null, p: [1, 1, 1, 1, 1, 1], auto: null, ceil: 0}
    inputs: [{shape: $w.x, fill: {uniform: [-9, 1]}}]
    attrs:
      kernel_shape: $w.k
      strides: $w.s
      dilations: $w.d
      pads: $w.p
      auto_pad: $w.auto
      ceil_mode: $w.ceil

  - name: round-sizes
    description: The windows of common networks at sizes that fill whole vectors, and near misses of a global pool.
    opset: 18
    matrix:
      w:
        - {x: [1, 64, 16, 16], k: [2, 2], s: [2, 2], p: null}
        - {x: [1, 8, 32, 64], k: [3, 3], s: [2, 2], p: [1, 1, 1, 1]}
        - {x: [2, 256, 7, 7], k: [7, 7], s: [1, 1], p: null}
        - {x: [1, 4, 20, 20], k: [13, 13], s: [1, 1], p: [6, 6, 6, 6]}
        - {x: [2, 3, 9, 9], k: [8, 8], s: [8, 8], p: null}
        - {x: [2, 3, 4, 4], k: [4, 4], s: [4, 4], p: [1, 1, 0, 0]}
    inputs: [{shape: $w.x, fill: {uniform: [-9, 1]}}]
    attrs: {kernel_shape: $w.k, strides: $w.s, pads: $w.p}

  - name: sizes-of-dtypes
    description: Each dtype has its own loops for long rows and for many channels.
    shapes: [[1, 2, 3, 300], [1, 40, 4, 5]]
    dtypes: [float16, int8, uint8]
    fills: [{uniform: [-100, 200]}]
    attrs: {kernel_shape: [2, 3], strides: [1, 2], pads: [1, 0, 0, 1]}

  - {name: past-the-grid, from: ../shared/pooling.yaml}

  - name: crossed
    description: Every small kernel, stride and padding on one axis, beside a plain axis.
    tier: full
    opsets: [18, 22]
    matrix:
      n: [3, 4]
      stride: [1, 2, 3]
      w:
        - {k: 2, before: 0, after: 1}
        - {k: 2, before: 1, after: 1}
        - {k: 3, before: 2, after: 0}
        - {k: 3, before: 1, after: 1}
        - {k: 3, before: 1, after: 2}
        - {k: 4, before: 3, after: 3}
        - {k: 4, before: 0, after: 1}
    inputs: [{shape: [1, 2, 3, $n]}]
    attrs:
      {kernel_shape: [2, $w.k], strides: [1, $stride], pads: [0, $w.before, 0, $w.after]}

  - name: crossed-ceil-mode
    description: Sizes, strides and dilations under ceil_mode, where every window starts inside.
    tier: full
    matrix: {n: [5, 6, 7, 8], stride: [2, 3], dilation: [1, 2], pad: [0, 1]}
    exclude: [{stride: 3, dilation: 1, pad: 1}]
    inputs: [{shape: [1, 2, $n, 3]}]
    attrs:
      kernel_shape: [3, 2]
      strides: [$stride, 1]
      dilations: [$dilation, 1]
      pads: [$pad, 0, $pad, 0]
      ceil_mode: true

  - {name: crossed-same, from: ../shared/pooling.yaml}
  - {name: image, from: ../shared/pooling.yaml}

  - name: infinity-beside-padding
    from: average_pool.cases.yaml
    matrix: null
    attrs: {kernel_shape: [2, 2], pads: [1, 1, 1, 1]}

  - name: first-opsets
    from: ../shared/versions.yaml
    opsets: [7, 8, 10]
    attrs: {kernel_shape: [3], pads: [1, 2], strides: [2]}
