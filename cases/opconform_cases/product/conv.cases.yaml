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

  - name: special-in-blocks
    description: The same in the kernels that pack constant weights and take channels in blocks.
    matrix: {filter: [{w: [32, 32, 1, 1], group: 1}, {w: [32, 32, 3, 3], group: 1}, {w: [32, 1, 3, 3], group: 32}]}
    inputs: [{shape: [2, 32, 13, 19], fill: special}, {shape: $filter.w, fill: exact, constant: true}]
    attrs: {group: $filter.group}
    dtypes: [bfloat16, float32]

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
    matrix: {mode: [SAME_UPPER, SAME_LOWER]}
    shapes: [[1, 2, 5, 8]]
    attrs: {auto_pad: $mode, kernel_shape: [1, 1], strides: [1, 4]}

  - name: empty-sizes
    description: ONNX does not speak of no channels, no maps, no pixels, or a kernel that fits nowhere.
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

  - name: round-channels
    description: Channels and maps run through small counts, powers of two and model widths.
    matrix:
      size: [{c: 4, m: 12}, {c: 5, m: 8}, {c: 6, m: 10}, {c: 7, m: 24}, {c: 9, m: 6}, {c: 10, m: 13},
             {c: 12, m: 4}, {c: 14, m: 15}, {c: 24, m: 96}, {c: 48, m: 48}, {c: 64, m: 64},
             {c: 96, m: 16}, {c: 128, m: 32}, {c: 16, m: 128}, {c: 256, m: 8}, {c: 8, m: 256},
             {c: 512, m: 4}, {c: 3, m: 512}, {c: 1024, m: 2}, {c: 2, m: 1024}]
      k: [1, 3]
    inputs: [{shape: [1, $size.c, 4, 6]}, {shape: [$size.m, $size.c, $k, $k], constant: true}, {}]
    fills: [exact]

  - name: round-planes
    description: Batches, and planes of the sizes that networks have, which tiles divide exactly.
    shapes: [[17, 2, 4, 4], [16, 2, 7, 7], [8, 2, 8, 8], [5, 2, 12, 10], [4, 2, 14, 14],
             [3, 2, 16, 16], [2, 2, 28, 28], [1, 2, 32, 32], [1, 2, 64, 64], [1, 2, 96, 128],
             [1, 2, 256, 2], [64, 2, 2, 6]]
    matrix: {stride: [1, 2]}
    inputs: [{}, {shape: [3, 2, 3, 3]}, {}]
    attrs: {strides: [$stride, $stride], pads: [1, 1, 1, 1]}
    fills: [exact]

  - name: whole-layers
    description: Channels, maps and the plane are all large at once, as tiled and Winograd kernels want.
    matrix:
      row:
        - {x: [2, 32, 18, 20], w: [72, 32, 3, 3], g: 1, d: 1, p: 1}
        - {x: [1, 64, 8, 8], w: [64, 64, 3, 3], g: 1, d: 1, p: 1}
        - {x: [1, 16, 13, 11], w: [16, 16, 3, 3], g: 1, d: 1, p: 1}
        - {x: [2, 264, 14, 14], w: [136, 264, 1, 1], g: 1, d: 1, p: 0}
        - {x: [1, 128, 7, 7], w: [128, 4, 3, 3], g: 32, d: 1, p: 1}
        - {x: [1, 8, 10, 14], w: [8, 8, 3, 3], g: 1, d: 12, p: 12}
        - {x: [1, 8, 56, 56], w: [8, 1, 3, 3], g: 8, d: 1, p: 1}
    inputs: [{shape: $row.x}, {shape: $row.w}, {}]
    attrs: {group: $row.g, dilations: [$row.d, $row.d], pads: [$row.p, $row.p, $row.p, $row.p]}
    fills: [exact]

  - name: kernel-sizes
    description: Larger and one-sided kernels, and patches that do not overlap.
    matrix:
      size: [{k: [2, 2], s: [2, 2]}, {k: [4, 4], s: [4, 4]}, {k: [4, 4], s: [2, 2]},
             {k: [5, 5], s: [1, 1]}, {k: [6, 6], s: [2, 2]}, {k: [7, 7], s: [1, 1]},
             {k: [1, 7], s: [1, 1]}, {k: [7, 1], s: [1, 1]}, {k: [8, 8], s: [4, 4]},
             {k: [9, 9], s: [1, 1]}, {k: [11, 11], s: [4, 4]}, {k: [14, 14], s: [14, 14]},
             {k: [16, 16], s: [16, 16]}, {k: [1, 1], s: [2, 2]}]
    inputs: [{shape: [1, 3, 32, 35]}, {}, {}]
    attrs: {kernel_shape: $size.k, strides: $size.s}
    fills: [exact]

  - name: depthwise-layers
    description: Depthwise kernels are written for each common window, and for whole blocks of channels.
    matrix:
      size: [{c: 8, k: 3, s: 1, p: 1}, {c: 32, k: 3, s: 2, p: 1}, {c: 24, k: 5, s: 1, p: 2},
             {c: 64, k: 5, s: 2, p: 2}, {c: 96, k: 7, s: 1, p: 3}, {c: 12, k: 7, s: 2, p: 3},
             {c: 256, k: 3, s: 1, p: 1}, {c: 1024, k: 3, s: 2, p: 1}]
    inputs: [{shape: [1, $size.c, 8, 10]}, {constant: true}, {constant: true}]
    attrs:
      group: $size.c
      kernel_shape: [$size.k, $size.k]
      strides: [$size.s, $size.s]
      pads: [$size.p, $size.p, $size.p, $size.p]
    fills: [exact]

  - name: sequences
    description: The layers of audio and state-space models, with long rows and padding on the left only.
    matrix:
      row:
        - {x: [2, 16, 256], w: [16, 1, 4], g: 16, s: 1, d: 1, p: [3, 0]}
        - {x: [1, 1, 1024], w: [8, 1, 10], g: 1, s: 5, d: 1, p: [0, 0]}
        - {x: [1, 8, 512], w: [8, 8, 2], g: 1, s: 1, d: 64, p: [64, 0]}
        - {x: [1, 80, 96], w: [4, 80, 3], g: 1, s: 2, d: 1, p: [1, 1]}
        - {x: [1, 4, 2048], w: [4, 1, 31], g: 4, s: 1, d: 1, p: [15, 15]}
        - {x: [1, 32, 64], w: [32, 4, 16], g: 8, s: 1, d: 1, p: [8, 8]}
    inputs: [{shape: $row.x}, {shape: $row.w}, {}]
    attrs: {group: $row.g, strides: [$row.s], dilations: [$row.d], pads: $row.p}
    fills: [exact]

  - name: feature-pairs
    description: Every pair of rank, batch, grouping, size class, window, bias and packing meets in some row.
    matrix:
      row:
        - {x: [2, 3, 209], w: [4, 3, 3], b: {}, g: 1, s: [3], d: [1], p: [1, 1], packed: false}
        - {x: [1, 38, 213], w: [42, 19, 5], b: {}, g: 2, s: [3], d: [1], p: [0, 0], packed: false}
        - {x: [2, 3, 20], w: [6, 1, 5], b: {}, g: 3, s: [3], d: [2], p: [0, 2], packed: true}
        - {x: [1, 16, 10], w: [32, 1, 1], b: null, g: 16, s: [2], d: [1], p: [0, 0], packed: true}
        - {x: [1, 16, 208], w: [16, 1, 3], b: null, g: 16, s: [3], d: [1], p: [1, 1], packed: false}
        - {x: [1, 19, 12], w: [19, 1, 3], b: {}, g: 19, s: [2], d: [2], p: [2, 0], packed: false}
        - {x: [2, 19, 76], w: [38, 1, 4], b: null, g: 19, s: [1], d: [2], p: [0, 0], packed: true}
        - {x: [2, 16, 2, 31], w: [32, 16, 1, 1], b: null, g: 1, s: [1, 1], d: [1, 1], p: [1, 1, 1, 1], packed: true}
        - {x: [1, 3, 5, 9], w: [4, 3, 1, 1], b: null, g: 1, s: [2, 2], d: [1, 1], p: [0, 0, 0, 0], packed: false}
        - {x: [1, 19, 6, 35], w: [21, 19, 3, 2], b: {}, g: 1, s: [2, 1], d: [1, 3], p: [2, 0, 0, 1], packed: true}
        - {x: [2, 3, 9, 24], w: [4, 3, 5, 5], b: {}, g: 1, s: [2, 1], d: [1, 2], p: [0, 0, 0, 0], packed: false}
        - {x: [2, 16, 12, 67], w: [32, 16, 3, 3], b: {}, g: 1, s: [2, 2], d: [3, 1], p: [0, 0, 0, 0], packed: true}
        - {x: [1, 38, 15, 37], w: [42, 19, 5, 5], b: null, g: 2, s: [1, 1], d: [3, 1], p: [0, 0, 0, 0], packed: true}
        - {x: [2, 32, 6, 10], w: [64, 16, 5, 5], b: {}, g: 2, s: [2, 2], d: [2, 3], p: [4, 6, 4, 6], packed: true}
        - {x: [1, 32, 2, 7], w: [64, 16, 1, 1], b: null, g: 2, s: [1, 2], d: [1, 1], p: [2, 2, 0, 1], packed: true}
        - {x: [1, 32, 7, 39], w: [64, 16, 3, 3], b: null, g: 2, s: [2, 2], d: [1, 1], p: [0, 0, 0, 0], packed: false}
        - {x: [1, 3, 9, 11], w: [3, 1, 3, 4], b: {}, g: 3, s: [2, 2], d: [3, 1], p: [1, 2, 1, 0], packed: false}
        - {x: [1, 3, 5, 96], w: [6, 1, 3, 3], b: null, g: 3, s: [2, 3], d: [1, 1], p: [2, 2, 1, 2], packed: true}
        - {x: [2, 6, 6, 6], w: [9, 2, 5, 5], b: {}, g: 3, s: [1, 1], d: [1, 1], p: [1, 1, 0, 2], packed: false}
        - {x: [2, 3, 5, 32], w: [6, 1, 3, 3], b: null, g: 3, s: [2, 2], d: [2, 3], p: [2, 3, 2, 3], packed: true}
        - {x: [2, 6, 4, 17], w: [9, 2, 2, 3], b: {}, g: 3, s: [1, 3], d: [1, 2], p: [0, 0, 0, 0], packed: true}
        - {x: [1, 3, 8, 9], w: [3, 1, 5, 5], b: {}, g: 3, s: [3, 2], d: [3, 2], p: [6, 4, 6, 4], packed: true}
        - {x: [2, 16, 4, 55], w: [16, 1, 2, 4], b: null, g: 16, s: [2, 3], d: [1, 1], p: [1, 2, 1, 2], packed: false}
        - {x: [1, 16, 3, 5], w: [32, 1, 3, 3], b: {}, g: 16, s: [1, 1], d: [1, 2], p: [1, 2, 1, 2], packed: false}
        - {x: [1, 16, 6, 6], w: [16, 1, 4, 2], b: null, g: 16, s: [1, 1], d: [1, 1], p: [0, 0, 0, 0], packed: true}
        - {x: [2, 16, 5, 29], w: [32, 1, 1, 1], b: {}, g: 16, s: [2, 2], d: [1, 1], p: [0, 2, 1, 1], packed: false}
        - {x: [2, 19, 5, 16], w: [38, 1, 3, 3], b: {}, g: 19, s: [1, 3], d: [1, 1], p: [0, 0, 0, 0], packed: false}
        - {x: [2, 19, 3, 35], w: [19, 1, 1, 1], b: {}, g: 19, s: [2, 2], d: [1, 1], p: [1, 1, 1, 1], packed: true}
        - {x: [2, 19, 3, 16], w: [38, 1, 4, 2], b: null, g: 19, s: [1, 1], d: [1, 3], p: [2, 1, 1, 2], packed: false}
        - {x: [1, 19, 6, 10], w: [38, 1, 5, 5], b: null, g: 19, s: [2, 2], d: [1, 1], p: [2, 2, 2, 2], packed: false}
        - {x: [2, 19, 8, 5], w: [19, 1, 3, 3], b: null, g: 19, s: [1, 1], d: [3, 1], p: [0, 1, 1, 1], packed: true}
        - {x: [1, 8, 4, 5, 6], w: [32, 8, 3, 3, 3], b: {}, g: 1, s: [1, 1, 1], d: [1, 1, 1], p: [0, 0, 0, 0, 0, 0], packed: true}
        - {x: [2, 18, 2, 2, 2], w: [42, 9, 1, 1, 1], b: {}, g: 2, s: [1, 1, 1], d: [1, 1, 1], p: [1, 1, 1, 1, 1, 1], packed: true}
        - {x: [2, 3, 2, 5, 9], w: [3, 1, 3, 3, 3], b: null, g: 3, s: [1, 1, 1], d: [1, 1, 1], p: [2, 0, 0, 2, 0, 2], packed: true}
        - {x: [1, 3, 2, 3, 4], w: [6, 1, 3, 3, 3], b: null, g: 3, s: [1, 1, 1], d: [2, 3, 1], p: [2, 3, 1, 2, 3, 1], packed: false}
        - {x: [2, 6, 8, 3, 19], w: [9, 2, 3, 1, 2], b: {}, g: 3, s: [2, 2, 2], d: [3, 1, 2], p: [1, 1, 0, 0, 1, 0], packed: true}
        - {x: [1, 3, 4, 12, 7], w: [3, 1, 3, 2, 1], b: null, g: 3, s: [1, 3, 2], d: [1, 3, 2], p: [0, 0, 0, 0, 0, 0], packed: true}
        - {x: [2, 16, 4, 3, 6], w: [32, 1, 1, 1, 1], b: {}, g: 16, s: [3, 2, 1], d: [1, 1, 1], p: [0, 2, 1, 0, 0, 2], packed: false}
        - {x: [2, 19, 8, 10, 11], w: [19, 1, 5, 5, 5], b: null, g: 19, s: [2, 2, 2], d: [1, 1, 1], p: [0, 0, 0, 0, 0, 0], packed: true}
    inputs: [{shape: $row.x}, {shape: $row.w, constant: $row.packed}, $row.b]
    attrs: {group: $row.g, strides: $row.s, dilations: $row.d, pads: $row.p}
    dtypes: [float16, float32]
    fills: [exact]

  - name: each-of-three-axes
    description: Each axis has its own stride, dilation and pads, and several windows that show them.
    matrix:
      by:
        - {s: [2, 1, 3], d: [1, 3, 2], p: [0, 1, 2, 1, 2, 0]}
        - {s: [3, 2, 1], d: [2, 1, 3], p: [2, 0, 1, 0, 1, 2]}
    inputs: [{shape: [1, 2, 9, 9, 9]}, {shape: [3, 2, 2, 2, 2]}]
    attrs: {strides: $by.s, dilations: $by.d, pads: $by.p}

  - name: auto-pad-elsewhere
    description: SAME works on one axis and on three, and with groups.
    matrix:
      mode: [SAME_UPPER, SAME_LOWER]
      size: [{x: [2, 4, 10], k: [5], s: [2]}, {x: [1, 4, 6, 5, 7], k: [3, 2, 4], s: [2, 1, 3]}]
      group: [1, 4]
    inputs: [{shape: $size.x}, {}, {}]
    attrs: {auto_pad: $mode, kernel_shape: $size.k, strides: $size.s, group: $group}

  - name: layers-of-dtypes
    description: The other dtypes have their own pointwise, depthwise and blocked kernels.
    matrix:
      size: [{w: [40, 32, 1, 1], group: 1}, {w: [32, 1, 3, 3], group: 32}, {w: [16, 32, 3, 3], group: 1}]
    inputs: [{shape: [2, 32, 6, 18]}, {shape: $size.w}, {}]
    attrs: {group: $size.group}
    dtypes: [bfloat16, float64]
    fills: [exact]

  - name: past-the-grid
    description: More images, planes or windows than a grid has blocks.
    matrix:
      size:
        - {x: [70001, 1, 3], w: [2, 1, 2], group: 1}
        - {x: [260, 256, 1, 2], w: [256, 1, 1, 2], group: 256}
        - {x: [1, 1, 521, 523], w: [1, 1, 2, 2], group: 1}
    inputs: [{shape: $size.x}, {shape: $size.w}, {}]
    attrs: {group: $size.group}
    fills: [exact]

  - name: subnormal-factors
    description: A float16 subnormal in either operand is not read as zero.
    dtypes: [float16]
    matrix: {deviation: [{a: 2e-5, b: 100}, {a: 100, b: 2e-5}]}
    inputs:
      - {shape: [1, 4, 5, 6], fill: {normal: [0, $deviation.a]}}
      - {shape: [5, 4, 3, 2], fill: {normal: [0, $deviation.b]}}

  - name: factors-past-float16
    description: Either operand may lie above or below float16's range, while the products are ordinary.
    dtypes: [bfloat16, float32]
    matrix: {deviation: [{a: 1e-10, b: 1e10}, {a: 1e10, b: 1e-10}]}
    inputs:
      - {shape: [1, 4, 5, 6], fill: {normal: [0, $deviation.a]}}
      - {shape: [5, 4, 3, 2], fill: {normal: [0, $deviation.b]}}

  - name: cancelling-bias
    description: The bias takes away most of the sum, which must not have been rounded to a half type.
    inputs:
      - {shape: [1, 4, 5, 6], fill: {uniform: [0.9, 1.1]}}
      - {shape: [3, 4, 2, 2], fill: {uniform: [0.9, 1.1]}}
      - {fill: {constant: -16}}
    dtypes: [float16, bfloat16]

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

  - name: first-opsets
    from: ../shared/versions.yaml
    inputs: [{}, {shape: [4, 5, 3]}, {}]
    attrs: {pads: [1, 2], strides: [2]}
