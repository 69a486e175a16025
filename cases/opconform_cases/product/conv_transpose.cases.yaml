# Where W has no shape, it has as many maps as X has channels, and `kernel_shape` or 3 taps a side.
op: ConvTranspose
cases:
  - name: worked
    description: Each input lays down the taps 1, 10, 100, two places on from the last; one place is shared.
    inputs: [{values: [[[1, 2]]]}, {values: [[[1, 10, 100]]]}, {values: [0.5]}]
    attrs: {strides: [2], pads: [1, 0], output_padding: [1]}
    expect: [{values: [[[10.5, 102.5, 20.5, 200.5, 0.5]]]}]

  - name: dtypes
    description: Every dtype with no attrs, with ordinary and with the largest values.
    inputs: [{shape: [2, 3, 4, 17]}, {shape: [3, 5, 2, 3]}, {}]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, extremes]

  - name: all-attrs
    description: Every attr at once and unequal on the two axes, in each dtype and in the old version.
    inputs: [{shape: [2, 4, 4, 5]}, {shape: [4, 3, 3, 2]}, {}]
    attrs: {group: 2, kernel_shape: [3, 2], strides: [2, 3], dilations: [1, 2], pads: [2, 0, 1, 3], output_padding: [1, 2]}
    dtypes: [float16, bfloat16, float32, float64]
    opsets: [18, 22]
    exclude: [{dtype: bfloat16, opset: 18}]

  - name: spelled-out-defaults
    description: The defaults mean the same when they are written.
    shapes: [[1, 2, 4, 5]]
    attrs: {auto_pad: NOTSET, group: 1, kernel_shape: [3, 3], strides: [1, 1], dilations: [1, 1],
            pads: [0, 0, 0, 0], output_padding: [0, 0]}

  - name: windows
    description: Windows that overlap, touch or leave gaps, cropped unevenly and by more than the kernel.
    matrix: {kernel: [1, 2, 3], stride: [1, 2, 3], dilation: [1, 2], pads: [[0, 1], [3, 0]]}
    exclude: [{kernel: 1, dilation: 2}]
    inputs: [{shape: [1, 2, 5]}, {shape: [2, 3, $kernel]}, {}]
    attrs: {strides: [$stride], dilations: [$dilation], pads: $pads}

  - name: output-padding
    description: The extra elements are cropped ones brought back, or else hold only the bias.
    matrix: {extra: [[1, 0], [0, 2], [1, 1]], pads: [null, [0, 1, 1, 1], [1, 0, 2, 3]]}
    inputs: [{shape: [1, 2, 3, 4]}, {}, {}]
    attrs: {strides: [2, 3], output_padding: $extra, pads: $pads}

  - name: auto-pad
    description: SAME gives the input's size times the stride, from odd and even totals of padding.
    matrix: {mode: [SAME_UPPER, SAME_LOWER, VALID], strides: [[1, 1], [2, 3]], dilations: [[1, 1], [3, 2]]}
    shapes: [[1, 2, 3, 4]]
    attrs: {auto_pad: $mode, kernel_shape: [2, 4], strides: $strides, dilations: $dilations}

  - name: auto-pad-with-output-padding
    description: Under SAME, `output_padding` moves the crop and leaves the size alone.
    matrix: {mode: [SAME_UPPER, SAME_LOWER, VALID]}
    shapes: [[1, 2, 3, 4]]
    attrs: {auto_pad: $mode, kernel_shape: [3, 4], strides: [2, 2], output_padding: [1, 1]}

  - name: auto-pad-wide-stride
    description: SAME gives that size also when the stride is wider than the kernel, as the map of zeros shows.
    matrix: {mode: [SAME_UPPER, SAME_LOWER]}
    inputs: [{values: [[[1, 2]]]}, {values: [[[1], [0]]]}]
    attrs: {auto_pad: $mode, strides: [2]}
    expect: [{shape: [1, 2, 4]}]

  - name: output-shape
    description: The whole result is 7 x 9; an odd crop takes more from the start, except under SAME_UPPER.
    matrix: {size: [[7, 9], [6, 7], [4, 8]], mode: [null, SAME_UPPER, SAME_LOWER]}
    shapes: [[1, 2, 3, 4]]
    attrs: {strides: [2, 2], output_shape: $size, auto_pad: $mode}

  - name: output-shape-and-others
    description: With `output_shape`, `pads` is ignored, and `output_padding` counts towards the crop.
    matrix: {extra: [null, [1, 1]], pads: [null, [0, 2, 2, 0]], size: [[6, 7], [8, 10]]}
    inputs: [{shape: [1, 2, 3, 4]}, {}, {}]
    attrs: {strides: [2, 2], output_shape: $size, output_padding: $extra, pads: $pads}

  - name: groups
    description: Grouped, depthwise, and depthwise with several maps for each channel.
    matrix:
      size: [{c: 6, group: 2, w: [6, 2, 3, 3]}, {c: 5, group: 5, w: [5, 1, 3, 3]}, {c: 3, group: 3, w: [3, 2, 2, 2]},
             {c: 20, group: 20, w: [20, 1, 4, 4]}, {c: 32, group: 2, w: [32, 16, 2, 2]}]
      constant: [false, true]
    inputs: [{shape: [2, $size.c, 2, 3]}, {shape: $size.w, constant: $constant}, {constant: $constant}]
    attrs: {group: $size.group, strides: [2, 2], pads: [1, 1, 0, 1]}

  - name: channel-tails
    description: Channels and maps either side of the blocks that they are packed in.
    matrix:
      size: [{c: 1, m: 17}, {c: 4, m: 4}, {c: 17, m: 1}, {c: 33, m: 35}]
      constant: [false, true]
    inputs:
      - {shape: [1, $size.c, 3, 5]}
      - {shape: [$size.c, $size.m, 3, 2], constant: $constant}
      - {constant: $constant}

  - name: width-tails
    description: Single pixels, and rows either side of the vector widths.
    matrix: {width: [1, 7, 33, 263], strides: [null, [2, 2]]}
    inputs: [{shape: [1, 2, 1, $width]}, {shape: [2, 3, 2, 2]}]
    attrs: {strides: $strides}

  - name: pointwise
    description: A 1 x 1 kernel is a plain matrix product only without strides and pads.
    matrix: {strides: [[1, 1], [1, 2]], pads: [null, [0, 1, 1, 0]]}
    inputs: [{shape: [2, 5, 3, 4]}, {shape: [5, 3, 1, 1], constant: true}, {constant: true}]
    attrs: {strides: $strides, pads: $pads}

  - name: three-axes
    description: Three spatial axes.
    matrix: {group: [1, 2]}
    inputs: [{shape: [2, 4, 2, 3, 4]}, {}, {}]
    attrs: {group: $group, strides: [1, 2, 3], dilations: [2, 1, 1], pads: [1, 0, 2, 0, 1, 1], output_padding: [0, 1, 2]}

  - name: long-sums
    description: Many channels; the sums are exact, so a lost term or a second bias shows.
    matrix: {c: [131, 1031]}
    inputs: [{shape: [1, $c, 2, 3]}, {shape: [$c, 2, 2, 2]}, {}]
    dtypes: [float16, float32]
    fills: [exact]

  - name: narrow-accumulator
    description: A long sum of positive terms stalls in an accumulator of the data's own precision.
    inputs: [{shape: [1, 59, 4, 4]}, {shape: [59, 2, 3, 3]}]
    dtypes: [float16, bfloat16, float32]
    fills: [{uniform: [0.5, 1]}]

  - name: narrow-operands
    description: Odd 12-bit integers lose their last bit in TF32 or half arithmetic.
    matrix: {pair: [{x: odd, w: sparse}, {x: sparse, w: odd}]}
    inputs: [{shape: [1, 8, 4, 4], fill: $pair.x}, {fill: $pair.w}, {fill: odd}]

  - name: half-overlap
    description: 2048 and eight ones make 2056, unless float16 holds the sum between two windows.
    inputs: [{values: [[[1, 1, 1, 1, 2048, 1, 1, 1, 1]]]}, {shape: [1, 1, 9], values: 1}]
    attrs: {pads: [8, 8]}
    dtypes: [float16]
    expect: [{values: [[[2056]]]}]

  - name: subnormal-results
    description: Products of small float16 factors are subnormal, and not zero.
    inputs: [{shape: [1, 3, 4, 4]}, {shape: [3, 2, 3, 3]}]
    dtypes: [float16]
    fills: [{normal: [0, 0.002]}]

  - {name: tiles, from: conv.cases.yaml}

  - name: special
    description: NaN and infinity reach their own windows and no others.
    matrix: {strides: [null, [1, 3]]}
    inputs: [{shape: [1, 1, 13, 9], fill: special}, {shape: [1, 2, 1, 2], fill: exact}]
    attrs: {strides: $strides}
    dtypes: [float16, float32]

  - name: special-in-blocks
    description: The same in the kernels that pack constant weights and take channels in blocks.
    inputs: [{shape: [2, 16, 13, 9], fill: special}, {shape: [16, 16, 2, 2], fill: exact, constant: true}]
    attrs: {strides: [2, 2]}

  - name: empty-batch
    description: No images give no results.
    inputs: [{shape: [0, 2, 4, 4]}, {}, {}]

  - name: layouts
    description: The strides of an operand are not its shape's.
    shapes: [[2, 3, 4, 5]]
    layouts: [transposed, strided]

  - name: larger-than-the-windows
    description: ONNX does not say where the elements go that no window reaches.
    shapes: [[1, 2, 3]]
    attrs: {strides: [3], output_shape: [11]}

  - name: output-padding-below-dilation
    description: ONNX's "less than the stride/dilation" may mean either of them, or both.
    shapes: [[1, 2, 3]]
    attrs: {dilations: [3], output_padding: [2]}

  - name: empty-sizes
    description: ONNX does not speak of no channels or no maps.
    matrix: {size: [{x: [1, 0, 3], w: [0, 2, 2]}, {x: [1, 2, 3], w: [2, 0, 2]}]}
    inputs: [{shape: $size.x}, {shape: $size.w}, {}]

  - name: invalid
    description: Channels or a bias that do not suit, too much `output_padding`, and pads that leave less than nothing.
    advisory: true
    matrix:
      wrong: [{w: [3, 2, 2], b: [2], extra: 0, pad: 0}, {w: [2, 3, 2], b: [2], extra: 0, pad: 0},
              {w: [2, 2, 2], b: [2], extra: 2, pad: 0}, {w: [2, 2, 2], b: [2], extra: 0, pad: 9}]
    inputs: [{shape: [1, 2, 3]}, {shape: $wrong.w}, {shape: $wrong.b}]
    attrs: {strides: [2], output_padding: [$wrong.extra], pads: [$wrong.pad, 0]}
    expect: error

  - {name: network-layers, from: conv.cases.yaml}
  - {name: wide-3x3, from: conv.cases.yaml}
  - {name: plane-in-chunks, from: conv.cases.yaml}

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    inputs: [{shape: [3, 2, 12, 12]}, {shape: [2, 37, 3, 3]}, {}]
    attrs: {strides: [2, 2]}

  - name: pairs-of-features
    description: Ranks, windows, strides, dilations, padding, kinds of groups and sizes meet two by two.
    matrix:
      of:
        - {x: [1, 3, 4], w: [3, 5, 5], g: 1, s: [2], d: null, p: null, more: [1]}
        - {x: [1, 3, 32], w: [3, 5, 4], g: 1, s: [1], d: [2], p: [2, 1], more: null}
        - {x: [1, 8, 4], w: [8, 3, 4], g: 2, s: [2], d: null, p: [1, 1], more: [1]}
        - {x: [1, 16, 3], w: [16, 8, 1], g: 1, s: [3], d: null, p: null, more: null}
        - {x: [2, 4, 16], w: [4, 2, 3], g: 4, s: [2], d: [2], p: null, more: [1]}
        - {x: [2, 8, 4], w: [8, 1, 2], g: 8, s: [1], d: null, p: null, more: null}
        - {x: [1, 3, 4, 32], w: [3, 5, 3, 3], g: 1, s: [3, 1], d: null, p: [1, 1, 1, 1], more: [1, 0]}
        - {x: [1, 4, 3, 16], w: [4, 3, 2, 2], g: 2, s: [2, 2], d: [2, 1], p: null, more: [1, 1]}
        - {x: [1, 4, 4, 3], w: [4, 2, 4, 4], g: 4, s: [2, 2], d: null, p: null, more: null}
        - {x: [1, 8, 4, 32], w: [8, 1, 1, 2], g: 8, s: [2, 2], d: [1, 3], p: [2, 0, 2, 2], more: null}
        - {x: [2, 4, 4, 3], w: [4, 2, 2, 2], g: 4, s: [1, 2], d: null, p: [2, 2, 1, 1], more: [0, 1]}
        - {x: [2, 4, 4, 16], w: [4, 2, 1, 1], g: 4, s: [3, 1], d: null, p: [1, 1, 1, 1], more: null}
        - {x: [2, 8, 4, 4], w: [8, 1, 1, 1], g: 8, s: [1, 1], d: null, p: null, more: null}
        - {x: [2, 8, 4, 32], w: [8, 1, 4, 4], g: 8, s: [2, 2], d: [2, 3], p: null, more: null}
        - {x: [2, 12, 4, 3], w: [12, 3, 3, 3], g: 3, s: [1, 1], d: [2, 1], p: null, more: null}
        - {x: [2, 16, 4, 3], w: [16, 8, 2, 2], g: 1, s: [1, 1], d: [1, 2], p: [1, 1, 1, 1], more: null}
        - {x: [2, 16, 4, 37], w: [16, 16, 1, 1], g: 1, s: [2, 2], d: null, p: [2, 2, 2, 1], more: [1, 1]}
        - {x: [2, 16, 4, 37], w: [16, 8, 4, 4], g: 1, s: [3, 1], d: [2, 1], p: [3, 1, 3, 1], more: null}
        - {x: [1, 4, 3, 3, 16], w: [4, 2, 2, 2, 2], g: 4, s: [3, 2, 1], d: [1, 2, 3], p: [1, 1, 1, 1, 1, 1], more: null}
        - {x: [1, 4, 4, 4, 3], w: [4, 8, 2, 1, 3], g: 2, s: [2, 1, 3], d: [2, 1, 3], p: [1, 0, 1, 2, 2, 2], more: null}
        - {x: [2, 3, 3, 3, 37], w: [3, 5, 1, 1, 1], g: 1, s: [2, 2, 2], d: null, p: [1, 1, 1, 1, 1, 1], more: [1, 1, 1]}
        - {x: [2, 3, 4, 3, 16], w: [3, 5, 2, 2, 2], g: 1, s: [1, 1, 1], d: null, p: null, more: null}
        - {x: [2, 4, 3, 4, 37], w: [4, 2, 3, 1, 2], g: 4, s: [1, 1, 1], d: null, p: null, more: null}
        - {x: [2, 16, 3, 3, 4], w: [16, 1, 3, 3, 3], g: 16, s: [1, 3, 2], d: null, p: [1, 1, 1, 1, 1, 1], more: [0, 2, 1]}
        - {x: [2, 16, 4, 3, 4], w: [16, 8, 3, 3, 3], g: 1, s: [2, 1, 3], d: null, p: [2, 1, 0, 1, 0, 0], more: [1, 0, 2]}
        - {x: [2, 16, 4, 4, 3], w: [16, 16, 3, 1, 2], g: 1, s: [1, 1, 1], d: [1, 2, 3], p: [1, 1, 1, 1, 1, 1], more: null}
    inputs: [{shape: $of.x}, {shape: $of.w, constant: true}, {constant: true}]
    attrs: {group: $of.g, strides: $of.s, dilations: $of.d, pads: $of.p, output_padding: $of.more}
    fills: [exact]

  - name: round-sizes
    description: The upsampling layers of common networks, with channels and rows that fill whole vectors, and near misses.
    matrix:
      of:
        - {x: [1, 64, 8, 8], w: [64, 32, 2, 2], s: [2, 2], p: null}
        - {x: [2, 32, 4, 16], w: [32, 64, 4, 4], s: [2, 2], p: [1, 1, 1, 1]}
        - {x: [2, 128, 1, 1], w: [128, 16, 4, 4], s: [1, 1], p: null}
        - {x: [1, 8, 64], w: [8, 4, 16], s: [8], p: [4, 4]}
        - {x: [1, 4, 4, 4], w: [4, 4, 2, 2], s: [2, 2], p: [0, 1, 1, 0]}
        - {x: [5, 4, 3, 3], w: [4, 4, 2, 2], s: [3, 3], p: null}
    inputs: [{shape: $of.x}, {shape: $of.w}]
    attrs: {strides: $of.s, pads: $of.p}
    fills: [exact]

  - name: automatic-in-other-ranks
    description: The odd element of automatic padding has its side along every axis.
    matrix:
      mode: [SAME_UPPER, SAME_LOWER]
      of:
        - {x: [2, 4, 5], w: [4, 3, 5], s: [2]}
        - {x: [1, 4, 2, 3, 4], w: [4, 3, 3, 2, 4], s: [2, 1, 3]}
    inputs: [{shape: $of.x}, {shape: $of.w}, {}]
    attrs: {auto_pad: $mode, strides: $of.s, group: 2}

  - name: past-the-grid
    description: More images than a grid has blocks, and more results than a capped grid has threads.
    inputs: [{shape: [65543, 1, 2]}, {shape: [1, 1, 3]}, {}]
    attrs: {strides: [2]}
    fills: [exact]

  - name: groups-without-bias
    description: Without a bias, only `group` tells how many channels the result has.
    inputs: [{shape: [2, 4, 3, 5]}, {shape: [4, 3, 2, 2]}]
    attrs: {group: 2}

  - name: sweep
    description: Two-dimensional windows crossed with groups, for packed and for plain weights.
    tier: full
    matrix:
      kernel: [[1, 3], [2, 2], [4, 3]]
      step: [{strides: [1, 1], extra: null}, {strides: [2, 2], extra: [1, 1]}, {strides: [3, 2], extra: [0, 1]}]
      dilations: [[1, 1], [2, 3]]
      pads: [[0, 0, 0, 0], [2, 0, 1, 3]]
      group: [1, 16]
      constant: [false, true]
    inputs: [{shape: [1, 16, 5, 7]}, {constant: $constant}, {constant: $constant}]
    attrs: {kernel_shape: $kernel, strides: $step.strides, output_padding: $step.extra, dilations: $dilations,
            pads: $pads, group: $group}

  - name: first-opsets
    from: ../shared/versions.yaml
    inputs: [{}, {shape: [5, 4, 3]}, {}]
    attrs: {pads: [1, 2], strides: [2]}

  - name: first-odd-padding
    description: Before opset 11, ONNX's text and its equations crop an odd element from different sides.
    opset: 7
    matrix: {auto_pad: [SAME_UPPER, SAME_LOWER]}
    inputs: [{shape: [1, 2, 5]}, {shape: [2, 3, 3]}]
    attrs: {auto_pad: $auto_pad, strides: [2]}
