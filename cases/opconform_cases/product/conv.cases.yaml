# Where W has no shape, it has as many maps as X has channels, and `kernel_shape` or 3 taps a side.
op: Conv
cases:
  - name: worked
    description: The filter is not flipped; 0, 1, 2 and then 2, 3, 4 meet the taps 1, 10, 100.
    inputs: [{values: [[[1, 2, 3, 4]]]}, {values: [[[1, 10, 100]]]}, {values: [0.5]}]
    attrs: {pads: [1, 0], strides: [2]}
    expect: [{values: [[[210.5, 432.5]]]}]

  - name: dtypes
    description: Every dtype with no attrs, with ordinary and with the largest values.
    inputs: [{shape: [2, 3, 5, 19]}, {shape: [5, 3, 2, 3]}, {}]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, extremes]

  - name: all-attrs
    description: Every attr at once and unequal on the two axes, in each dtype and in the old version.
    inputs: [{shape: [2, 4, 8, 9]}, {shape: [6, 2, 3, 2]}, {}]
    attrs: {group: 2, kernel_shape: [3, 2], strides: [2, 3], dilations: [1, 2], pads: [2, 0, 1, 3]}
    dtypes: [float16, bfloat16, float32, float64]
    opsets: [18, 22]
    exclude: [{dtype: bfloat16, opset: 18}]

  - name: spelled-out-defaults
    description: The defaults mean the same when they are written.
    shapes: [[1, 2, 4, 5]]
    attrs: {auto_pad: NOTSET, group: 1, kernel_shape: [3, 3], strides: [1, 1], dilations: [1, 1], pads: [0, 0, 0, 0]}

  - name: windows
    description: Small kernels against strides, dilations and pads that are uneven or wider than the kernel.
    matrix: {kernel: [1, 2, 3], stride: [1, 3], dilation: [1, 2], pads: [[0, 1], [4, 2]]}
    exclude: [{kernel: 1, dilation: 2}]
    inputs: [{shape: [1, 2, 6]}, {shape: [3, 2, $kernel]}, {}]
    attrs: {strides: [$stride], dilations: [$dilation], pads: $pads}

  - name: auto-pad
    description: Odd and even totals of padding, and strides that need none.
    matrix: {mode: [SAME_UPPER, SAME_LOWER, VALID], kernel: [[2, 3], [4, 1]], strides: [[1, 1], [2, 2], [4, 3]]}
    shapes: [[1, 2, 5, 8]]
    attrs: {auto_pad: $mode, kernel_shape: $kernel, strides: $strides}

  - name: auto-pad-dilated
    description: SAME pads for the dilated kernel.
    matrix: {mode: [SAME_UPPER, SAME_LOWER, VALID], strides: [[1, 1], [2, 1]]}
    shapes: [[1, 2, 6, 7]]
    attrs: {auto_pad: $mode, kernel_shape: [2, 3], dilations: [3, 2], strides: $strides}

  - name: auto-pad-dilated-worked
    description: A dilated kernel of 2 spans 3, so each side gets one zero.
    inputs: [{values: [[[1, 2, 3]]]}, {values: [[[1, 10]]]}]
    attrs: {auto_pad: SAME_UPPER, dilations: [2]}
    expect: [{values: [[[20, 31, 2]]]}]

  - name: auto-pad-packed
    description: Kernels for constant weights work the padding out again.
    matrix: {mode: [SAME_UPPER, SAME_LOWER], strides: [[1, 1], [2, 3]]}
    inputs: [{shape: [1, 16, 5, 8]}, {shape: [16, 16, 2, 2], constant: true}]
    attrs: {auto_pad: $mode, strides: $strides}
    dtypes: [float16, float32]

  - name: tiny-images
    description: The kernel is larger than the image, so that most taps meet padding.
    matrix: {constant: [false, true]}
    shapes: [[1, 1, 1, 1], [1, 1, 1, 4], [1, 1, 4, 1], [1, 16, 2, 2]]
    inputs: [{}, {constant: $constant}]
    attrs: {kernel_shape: [3, 3], pads: [1, 1, 1, 1]}

  - name: one-sided-pads
    description: Each place in `pads` is one side of one axis.
    matrix: {pads: [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]], kernel: [[1, 1], [3, 3]]}
    shapes: [[1, 1, 4, 5]]
    attrs: {kernel_shape: $kernel, pads: $pads}

  - name: whole-rows
    description: A kernel as wide or as tall as the image makes the convolution a plain matrix product.
    matrix: {kernel: [[2, 5], [4, 1], [4, 5]], channels: [1, 3]}
    inputs: [{shape: [2, $channels, 4, 5]}, {}, {}]
    attrs: {kernel_shape: $kernel}

  - name: pointwise
    description: A 1 x 1 kernel is a plain matrix product only without strides and pads.
    matrix: {strides: [[1, 1], [1, 2]], pads: [null, [0, 1, 2, 0]], constant: [false, true]}
    inputs: [{shape: [2, 16, 3, 7]}, {shape: [19, 16, 1, 1], constant: $constant}, {constant: $constant}]
    attrs: {strides: $strides, pads: $pads}

  - name: groups
    description: Grouped, depthwise, and depthwise with several maps for each channel.
    matrix:
      size: [{c: 6, group: 2, w: [4, 3, 3, 3]}, {c: 5, group: 5, w: [5, 1, 3, 3]}, {c: 3, group: 3, w: [6, 1, 3, 3]},
             {c: 20, group: 20, w: [20, 1, 3, 3]}, {c: 32, group: 2, w: [32, 16, 3, 3]}, {c: 6, group: 3, w: [3, 2, 1, 1]}]
      constant: [false, true]
    inputs: [{shape: [2, $size.c, 4, 7]}, {shape: $size.w, constant: $constant}, {constant: $constant}]
    attrs: {group: $size.group, pads: [1, 1, 1, 1]}

  - name: depthwise
    description: Depthwise kernels have their own code for strides, dilations and uneven pads.
    matrix: {kernel: [[3, 3], [5, 2]], strides: [[1, 1], [2, 2]], dilations: [[1, 1], [1, 2]]}
    inputs: [{shape: [1, 16, 6, 11]}, {constant: true}, {constant: true}]
    attrs: {group: 16, kernel_shape: $kernel, strides: $strides, dilations: $dilations, pads: [0, 2, 1, 1]}

  - name: channel-tails
    description: Channels and maps either side of the blocks that they are packed in.
    matrix:
      size: [{c: 1, m: 17}, {c: 3, m: 16}, {c: 8, m: 7}, {c: 17, m: 1}, {c: 20, m: 33}, {c: 33, m: 67}]
      constant: [false, true]
    inputs:
      - {shape: [1, $size.c, 4, 6]}
      - {shape: [$size.m, $size.c, 3, 2], constant: $constant}
      - {constant: $constant}

  - name: width-tails
    description: Rows of the result either side of the vector widths, and past a block of columns.
    matrix: {width: [3, 9, 18, 35, 67, 1033]}
    inputs: [{shape: [1, 2, 3, $width]}, {shape: [3, 2, 2, 3]}]

  - name: ranks
    description: One, three and four spatial axes.
    matrix:
      size:
        - {x: [2, 4, 19], strides: [2], dilations: [3], pads: [1, 2]}
        - {x: [2, 4, 4, 5, 6], strides: [1, 2, 3], dilations: [2, 1, 1], pads: [1, 0, 2, 0, 1, 1]}
        - {x: [1, 2, 3, 4, 3, 4], strides: [1, 2, 1, 1], dilations: null, pads: [1, 0, 0, 1, 0, 1, 1, 0]}
      group: [1, 2]
    inputs: [{shape: $size.x}, {}, {}]
    attrs: {group: $group, strides: $size.strides, dilations: $size.dilations, pads: $size.pads}

  - name: long-sums
    description: Many channels or taps; the sums are exact, so a lost term or a second bias shows.
    matrix: {size: [{x: [1, 131, 4, 4], w: [3, 131, 3, 3]}, {x: [1, 4099, 1, 2], w: [2, 4099, 1, 1]}, {x: [1, 1, 263], w: [2, 1, 257]}]}
    inputs: [{shape: $size.x}, {shape: $size.w}, {}]
    dtypes: [float16, float32]
    fills: [exact]

  - name: narrow-accumulator
    description: A long sum of positive terms stalls in an accumulator of the data's own precision.
    inputs: [{shape: [1, 59, 4, 4]}, {shape: [2, 59, 3, 3]}]
    dtypes: [float16, bfloat16, float32]
    fills: [{uniform: [0.5, 1]}]

  - name: narrow-operands
    description: Odd 12-bit integers lose their last bit in TF32 or half arithmetic.
    matrix: {pair: [{x: odd, w: sparse}, {x: sparse, w: odd}]}
    inputs: [{shape: [1, 8, 6, 6], fill: $pair.x}, {fill: $pair.w}, {fill: odd}]

  - name: subnormal-results
    description: Products of small float16 factors are subnormal, and not zero.
    inputs: [{shape: [1, 3, 4, 4]}, {shape: [2, 3, 3, 3]}]
    dtypes: [float16]
    fills: [{normal: [0, 0.002]}]

  - name: tiles
    description: Whole and partial tiles of rows and columns, in a result of more than 4096 elements.
    inputs: [{shape: [1, 3, 45, 37]}, {}, {}]
    dtypes: [float16, float32]

  - name: special
    description: NaN and infinity reach the windows that hold them, and no other row, image or group.
    matrix: {constant: [false, true]}
    inputs: [{shape: [2, 2, 7, 19], fill: special}, {shape: [4, 1, 1, 2], fill: exact, constant: $constant}]
    attrs: {group: 2, dilations: [1, 2], pads: [1, 1, 1, 1]}
    dtypes: [float16, float32]

  - name: special-plain
    description: The same in each operand, for a kernel that has none of the attrs.
    matrix:
      trio: [{x: special, w: exact, b: exact}, {x: exact, w: special, b: exact}, {x: exact, w: exact, b: special}]
    inputs: [{shape: [1, 1, 13, 9], fill: $trio.x}, {shape: [13, 1, 1, 3], fill: $trio.w}, {fill: $trio.b}]

  - name: huge-stride
    description: A stride past the image leaves one window, and must not overflow an index.
    matrix: {stride: [9, 2147483647]}
    shapes: [[1, 2, 4, 5]]
    attrs: {strides: [$stride, 1]}

  - name: empty-batch
    description: No images give no results.
    matrix: {constant: [false, true]}
    inputs: [{shape: [0, 2, 4, 4]}, {constant: $constant}, {constant: $constant}]

  - name: layouts
    description: The strides of an operand are not its shape's.
    shapes: [[2, 3, 5, 6]]
    layouts: [transposed, strided]

  - name: negative-auto-pad
    description: When SAME's windows need less than the image, ONNX does not say whether it is cropped.
    advisory: true
    matrix: {mode: [SAME_UPPER, SAME_LOWER]}
    shapes: [[1, 2, 5, 8]]
    attrs: {auto_pad: $mode, kernel_shape: [1, 1], strides: [1, 4]}

  - name: empty-sizes
    description: ONNX does not speak of no channels, no maps, no pixels, or a kernel that fits nowhere.
    advisory: true
    matrix:
      size: [{x: [1, 0, 3], w: [2, 0, 2]}, {x: [1, 2, 3], w: [0, 2, 2]}, {x: [1, 2, 0], w: [2, 2, 1]}, {x: [1, 2, 1], w: [2, 2, 4]}]
    inputs: [{shape: $size.x}, {shape: $size.w}, {}]
    attrs: {pads: [1, 1]}

  - name: invalid-shapes
    description: Channels, ranks, groups or a bias that do not suit.
    advisory: true
    matrix:
      size: [{w: [2, 3, 2], b: [2], group: 1}, {w: [2, 4, 2, 2], b: [2], group: 1},
             {w: [3, 2, 2], b: [3], group: 2}, {w: [2, 4, 2], b: [3], group: 1}]
    inputs: [{shape: [1, 4, 5]}, {shape: $size.w}, {shape: $size.b}]
    attrs: {group: $size.group}
    expect: error

  - name: invalid-attrs
    description: A `kernel_shape` that is not W's, a stride of zero, and a negative pad.
    advisory: true
    matrix:
      wrong: [{kernel: [3], stride: 1, pad: 0}, {kernel: [2], stride: 0, pad: 0}, {kernel: [2], stride: 1, pad: -1}]
    inputs: [{shape: [1, 2, 5]}, {shape: [2, 2, 2]}]
    attrs: {kernel_shape: $wrong.kernel, strides: [$wrong.stride], pads: [$wrong.pad, 0]}
    expect: error

  - name: network-layers
    description: A padded 7 x 7 stem, a batch of large planes, and a depthwise layer of many channels.
    matrix:
      layer:
        - {x: [1, 3, 15, 17], w: [3, 3, 7, 7], group: 1, strides: [2, 2], pads: [3, 3, 3, 3]}
        - {x: [2, 2, 35, 37], w: [2, 2, 3, 3], group: 1, strides: [1, 1], pads: [1, 1, 1, 1]}
        - {x: [2, 67, 5, 6], w: [67, 1, 3, 3], group: 67, strides: [1, 1], pads: [1, 1, 1, 1]}
    inputs: [{shape: $layer.x}, {shape: $layer.w}, {}]
    attrs: {group: $layer.group, strides: $layer.strides, pads: $layer.pads}
    fills: [exact]

  - name: wide-3x3
    description: A path for 3 x 3 kernels over many channels, such as Winograd's, suits only some attrs.
    matrix:
      by:
        - {strides: [1, 1], dilations: [2, 2], pads: [2, 2, 2, 2]}
        - {strides: [2, 2], dilations: [1, 1], pads: [1, 1, 1, 1]}
        - {strides: [1, 1], dilations: [1, 1], pads: [0, 1, 2, 0]}
    attrs: {strides: $by.strides, dilations: $by.dilations, pads: $by.pads}
    inputs: [{shape: [1, 32, 7, 9]}, {shape: [32, 32, 3, 3], constant: true}, {}]
    dtypes: [float16, float32]
    fills: [exact]

  - name: plane-in-chunks
    description: One plane has more windows than a buffer of unfolded columns holds.
    inputs: [{shape: [1, 2, 131, 133]}, {shape: [2, 2, 3, 3]}, {}]
    fills: [exact]

  - name: sweep
    description: Two-dimensional windows crossed with groups, for packed and for plain weights.
    tier: full
    matrix:
      kernel: [[1, 3], [3, 3], [4, 2]]
      strides: [[1, 1], [2, 3]]
      dilations: [[1, 1], [2, 3]]
      pads: [[0, 0, 0, 0], [1, 1, 1, 1], [5, 0, 2, 7]]
      group: [1, 2, 32]
      constant: [false, true]
    inputs: [{shape: [1, 32, 8, 13]}, {constant: $constant}, {constant: $constant}]
    attrs: {kernel_shape: $kernel, strides: $strides, dilations: $dilations, pads: $pads, group: $group}

  - name: large
    description: A layer of a real network's size, enough to be shared among threads.
    tier: full
    matrix: {constant: [false, true]}
    inputs: [{shape: [2, 64, 29, 31]}, {shape: [72, 64, 3, 3], constant: $constant}, {constant: $constant}]
    attrs: {pads: [1, 1, 1, 1]}
    dtypes: [float16, float32]
    fills: [exact]
