# In a window `w`: x is the input's shape, k the kernel, s strides, d dilations and p pads.
op: AveragePool
cases:
  - name: worked
    description: The mean of each 2 x 2 block.
    inputs: [{values: [[[[1, 7, 3, 2], [5, 3, 0, 8]]]]}]
    attrs: {kernel_shape: [2, 2], strides: [2, 2]}
    expect: [{values: [[[[4, 3.25]]]]}]

  - name: worked-padding
    description: Padding counts as elements of zero only with count_include_pad.
    matrix: {w: [{include: false, y: [2, 3, 6, 8]}, {include: true, y: [1, 3, 6, 4]}]}
    inputs: [{values: [[[2, 4, 8]]]}]
    attrs: {kernel_shape: [2], pads: [1, 1], count_include_pad: $w.include}
    expect: [{shape: [1, 1, 4], values: $w.y}]

  - name: worked-overhang
    description: What hangs over the end under ceil_mode is not padding, and never counts.
    inputs: [{values: [[[2, 4, 8]]]}]
    attrs: {kernel_shape: [2], strides: [2], ceil_mode: true, count_include_pad: true}
    expect: [{values: [[[3, 8]]]}]

  - name: worked-padded-overhang
    description: The last window holds an element, a pad and an overhang, so it divides by 2.
    inputs: [{values: [[[3, 6]]]}]
    attrs: {kernel_shape: [3], strides: [2], pads: [1, 1], ceil_mode: true, count_include_pad: true}
    expect: [{values: [[[3, 3]]]}]

  - {name: small, from: ../shared/pooling.yaml}
  - {name: no-optional-attrs, from: ../shared/pooling.yaml}
  - {name: defaults-spelled-out, from: ../shared/pooling.yaml}

  - name: pads
    description: All beginnings come before all ends, and each side has its own padding.
    opsets: [18, 22]
    matrix:
      include: [false, true]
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
    attrs: &padded {kernel_shape: $w.k, strides: $w.s, pads: $w.p, count_include_pad: $include}

  - name: pads-as-large-as-the-kernel
    description: Some windows hold nothing but padding, which runtimes tend to refuse.
    opset: 18
    matrix:
      include: [false, true]
      w:
        - {x: [1, 2, 2], k: [2], s: [2], p: [2, 0]}
        - {x: [1, 2, 3], k: [1], s: [1], p: [0, 1]}
        - {x: [1, 2, 3, 3], k: [2, 2], s: [1, 2], p: [2, 1, 0, 3]}
    inputs: *input
    attrs: *padded

  - name: ceil-mode
    description: The last window hangs over the end, unless the windows fit exactly.
    opsets: [18, 19, 22]
    matrix:
      w: &overhanging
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
    opsets: [18, 19]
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
    opsets: [19]
    matrix:
      include: [false, true]
      w:
        - {x: [2, 3, 4], k: [2], s: [1], d: [3], p: null}
        - {x: [2, 3, 7], k: [3], s: [2], d: [2], p: [1, 1]}
        - {x: [2, 3, 4, 5], k: [2, 2], s: [1, 1], d: [2, 2], p: [1, 1, 1, 1]}
        - {x: [2, 16, 7, 9], k: [2, 3], s: [2, 1], d: [3, 2], p: [1, 2, 0, 1]}
        - {x: [2, 2, 4, 5, 7], k: [2, 2, 3], s: [1, 2, 1], d: [1, 3, 2], p: [0, 1, 1, 0, 1, 1]}
    inputs: *input
    attrs:
      kernel_shape: $w.k
      strides: $w.s
      dilations: $w.d
      pads: $w.p
      count_include_pad: $include

  - name: dilated-ceil-mode
    description: The window that hangs over the end is a dilated one.
    matrix:
      include: [false, true]
      w:
        - {x: [2, 3, 4], k: [2], s: [2], d: [2], p: null}
        - {x: [2, 3, 6, 8], k: [2, 3], s: [2, 3], d: [2, 2], p: [0, 1, 0, 1]}
        - {x: [1, 2, 4, 5, 7], k: [2, 2, 2], s: [2, 2, 3], d: [2, 3, 1], p: null}
    inputs: *input
    attrs:
      kernel_shape: $w.k
      strides: $w.s
      dilations: $w.d
      pads: $w.p
      ceil_mode: true
      count_include_pad: $include

  - {name: same, from: ../shared/pooling.yaml}

  - name: same-dilated
    description: SAME pads for the dilated window, not for the kernel.
    opsets: [19]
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
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, extremes]
    attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}

  - name: dtypes-unpadded
    description: The same with no optional attr, for kernels that take none.
    shapes: [[2, 3, 3, 19]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, extremes]
    attrs: {kernel_shape: [2, 3]}

  - {name: special-values, from: ../shared/pooling.yaml}
  - {name: special-halves, from: ../shared/pooling.yaml}
  - {name: subnormals, from: max_pool.cases.yaml}
  - {name: constant-input, from: ../shared/pooling.yaml}
  - {name: memory-layouts, from: ../shared/pooling.yaml}
  - {name: empty-batch, from: ../shared/pooling.yaml}
  - {name: empty-image, from: ../shared/pooling.yaml}
  - {name: invalid, from: ../shared/pooling.yaml}

  - name: counted-overhang
    description: The padding counts, but not what hangs over it.
    matrix: {w: *overhanging}
    inputs: *input
    attrs: &counted
      {kernel_shape: $w.k, strides: $w.s, pads: $w.p, ceil_mode: true, count_include_pad: true}

  - name: old-counted-overhang
    description: Before opset 22, neither ONNX's text nor its tests said so.
    opsets: [18, 19]
    matrix: {w: *overhanging}
    inputs: *input
    attrs: *counted

  - name: counted-same
    description: Padding that auto_pad adds counts like any other.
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
    exclude: [{opset: 18, pad: SAME_LOWER}, {opset: 22, pad: SAME_UPPER}]
    inputs: *input
    attrs: {kernel_shape: $w.k, strides: $w.s, auto_pad: $pad, count_include_pad: true}

  - name: precision
    description: Integers of 12 bits show arithmetic that is narrower than float32.
    shapes: [[2, 3, 4, 9]]
    fills: [odd]
    attrs: {kernel_shape: [2, 2]}

  - name: wide-windows-of-halves
    description: Hundreds of terms of one sign, which a half-precision sum gets wrong.
    dtypes: [float16, bfloat16, float32]
    inputs: [{shape: [1, 4, 18, 19], fill: {uniform: [200, 400]}}]
    attrs: {kernel_shape: [16, 17]}

  - {name: wide-and-tall, from: ../shared/pooling.yaml}
  - {name: almost-the-usual-window, from: ../shared/pooling.yaml}
  - {name: shared-among-threads, from: ../shared/pooling.yaml}

  - name: pairs-of-features
    description: Ranks, windows, strides, dilations, kinds of padding and sizes meet two by two.
    opset: 19
    matrix:
      w:
        - {x: [1, 1, 37], k: [4], s: [3], d: [2], p: [0, 2], auto: null, ceil: 1, all: 0}
        - {x: [1, 3, 17], k: [5], s: [5], d: [3], p: null, auto: null, ceil: 1, all: 0}
        - {x: [1, 3, 21], k: [2], s: [1], d: null, p: [1, 0], auto: null, ceil: 0, all: 1}
        - {x: [1, 20, 64], k: [5], s: [5], d: null, p: [2, 2], auto: null, ceil: 1, all: 0}
        - {x: [2, 3, 6], k: [2], s: [1], d: null, p: null, auto: SAME_LOWER, ceil: 0, all: 0}
        - {x: [2, 16, 64], k: [3], s: [3], d: null, p: [0, 1], auto: null, ceil: 1, all: 0}
        - {x: [2, 20, 6], k: [3], s: [2], d: null, p: null, auto: SAME_UPPER, ceil: 0, all: 0}
        - {x: [1, 3, 5, 16], k: [1, 5], s: [2, 2], d: [1, 3], p: [0, 2, 0, 2], auto: null, ceil: 0, all: 1}
        - {x: [1, 3, 6, 14], k: [2, 5], s: [1, 1], d: [2, 3], p: [0, 0, 1, 1], auto: null, ceil: 0, all: 0}
        - {x: [1, 16, 6, 3], k: [2, 2], s: [1, 1], d: null, p: null, auto: SAME_UPPER, ceil: 0, all: 1}
        - {x: [1, 16, 6, 64], k: [2, 3], s: [2, 2], d: null, p: null, auto: SAME_LOWER, ceil: 0, all: 0}
        - {x: [1, 16, 7, 21], k: [3, 3], s: [1, 3], d: null, p: null, auto: null, ceil: 0, all: 0}
        - {x: [1, 20, 8, 8], k: [3, 3], s: [3, 3], d: [2, 3], p: [1, 1, 1, 1], auto: null, ceil: 1, all: 0}
        - {x: [2, 1, 3, 45], k: [1, 5], s: [1, 1], d: [2, 3], p: null, auto: null, ceil: 0, all: 0}
        - {x: [2, 16, 6, 13], k: [2, 5], s: [2, 2], d: [3, 2], p: [1, 3, 0, 0], auto: null, ceil: 1, all: 0}
        - {x: [2, 20, 5, 16], k: [2, 2], s: [2, 2], d: [2, 1], p: [0, 0, 1, 1], auto: null, ceil: 0, all: 1}
        - {x: [2, 20, 6, 37], k: [2, 5], s: [2, 5], d: [1, 3], p: [1, 3, 0, 0], auto: null, ceil: 0, all: 1}
        - {x: [1, 1, 4, 4, 64], k: [2, 2, 2], s: [2, 2, 2], d: [1, 2, 3], p: null, auto: null, ceil: 0, all: 0}
        - {x: [1, 3, 5, 6, 37], k: [3, 3, 3], s: [3, 3, 3], d: null, p: null, auto: SAME_UPPER, ceil: 0, all: 1}
        - {x: [1, 16, 3, 3, 37], k: [1, 1, 5], s: [1, 1, 5], d: null, p: null, auto: SAME_LOWER, ceil: 0, all: 1}
        - {x: [1, 20, 4, 4, 16], k: [1, 1, 5], s: [3, 2, 1], d: null, p: [0, 0, 2, 0, 0, 0], auto: null, ceil: 0, all: 0}
        - {x: [1, 20, 11, 8, 4], k: [3, 3, 3], s: [2, 2, 2], d: [3, 2, 1], p: null, auto: null, ceil: 0, all: 0}
        - {x: [2, 1, 4, 10, 16], k: [3, 3, 3], s: [1, 1, 1], d: [1, 3, 2], p: [1, 1, 1, 1, 1, 1], auto: null, ceil: 0, all: 0}
        - {x: [2, 1, 6, 5, 6], k: [5, 2, 5], s: [1, 2, 3], d: null, p: null, auto: SAME_LOWER, ceil: 0, all: 1}
        - {x: [2, 1, 6, 6, 21], k: [2, 2, 2], s: [2, 2, 2], d: [1, 3, 2], p: [1, 1, 1, 0, 0, 0], auto: null, ceil: 1, all: 0}
        - {x: [2, 3, 6, 5, 16], k: [2, 3, 4], s: [1, 3, 2], d: null, p: null, auto: SAME_UPPER, ceil: 0, all: 0}
        - {x: [2, 16, 4, 6, 21], k: [2, 2, 2], s: [2, 3, 1], d: [1, 3, 2], p: [1, 1, 1, 1, 1, 1], auto: null, ceil: 0, all: 1}
        - {x: [2, 20, 10, 5, 7], k: [3, 4, 2], s: [1, 1, 1], d: [3, 1, 2], p: [0, 0, 0, 1, 1, 1], auto: null, ceil: 0, all: 1}
    inputs: *input
    attrs:
      kernel_shape: $w.k
      strides: $w.s
      dilations: $w.d
      pads: $w.p
      auto_pad: $w.auto
      ceil_mode: $w.ceil
      count_include_pad: $w.all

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
    inputs: *input
    attrs: {kernel_shape: $w.k, strides: $w.s, pads: $w.p}

  - name: sizes-of-dtypes
    description: Each dtype has its own loops for long rows and for many channels.
    shapes: [[1, 2, 3, 300], [1, 40, 4, 5]]
    dtypes: [float16, float64]
    attrs: {kernel_shape: [2, 3], strides: [1, 2], pads: [1, 0, 0, 1]}

  - {name: past-the-grid, from: ../shared/pooling.yaml}

  - name: crossed
    description: Every small kernel, stride and padding on one axis, beside a plain axis.
    tier: full
    opsets: [18, 22]
    matrix:
      include: [false, true]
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
      kernel_shape: [2, $w.k]
      strides: [1, $stride]
      pads: [0, $w.before, 0, $w.after]
      count_include_pad: $include

  - name: crossed-ceil-mode
    description: Sizes, strides and dilations under ceil_mode, where every window starts inside.
    tier: full
    matrix: {include: [false, true], n: [5, 6, 7, 8], stride: [2, 3], dilation: [1, 2], pad: [0, 1]}
    exclude: [{stride: 3, dilation: 1, pad: 1}]
    inputs: [{shape: [1, 2, $n, 3]}]
    attrs:
      kernel_shape: [3, 2]
      strides: [$stride, 1]
      dilations: [$dilation, 1]
      pads: [$pad, 0, $pad, 0]
      ceil_mode: true
      count_include_pad: $include

  - {name: crossed-same, from: ../shared/pooling.yaml}
  - {name: image, from: ../shared/pooling.yaml}

  - name: infinity-beside-padding
    description: Padding is left out, not read from the edge and multiplied by zero.
    shapes: [[1, 13, 3, 18]]
    fills: [special]
    matrix: {include: [false, true]}
    attrs: {kernel_shape: [2, 2], pads: [1, 1, 1, 1], count_include_pad: $include}

  - name: same-with-an-element-over
    description: The stride leaves the last element out, so SAME_UPPER needs no padding, and not -1.
    shapes: [[1, 2, 2, 4]]
    opsets: [11, 19]
    matrix: {include: [false, true]}
    attrs: {kernel_shape: [1, 1], strides: [2, 2], auto_pad: SAME_UPPER, count_include_pad: $include}

  - name: first-opsets
    from: ../shared/versions.yaml
    opsets: [7, 10]
    attrs: {kernel_shape: [3], pads: [1, 2], strides: [2]}
