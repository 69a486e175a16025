op: QLinearConv
dtypes: [uint8]
cases:
  - name: worked
    description: The sums 3, 8 and 4 get a bias of 2 and are halved; ties go to even.
    attrs: {pads: [1, 1]}
    inputs:
      - {values: [[[2, 3]]]}
      - {values: 4}
      - {values: 1}
      - {values: [[[3, 4]]]}
      - {values: 0.25}
      - {values: 1}
      - {values: 2}
      - {values: 101}
      - {values: [2]}
    expect: [{values: [[[103, 106, 104]]]}]

  - name: signs
    description: Each operand is signed or not, on its own.
    dtypes: [uint8, int8]
    matrix: {w: [uint8, int8], y: [uint8, int8]}
    attrs: {pads: [1, 1, 1, 1]}
    inputs:
      - {shape: [2, 3, 6, 7]}
      - {}
      - {}
      - {shape: [5, 3, 3, 3], dtype: $w}
      - {}
      - {}
      - {}
      - {dtype: $y}
      - {}

  - name: sizes
    description: One to three spatial axes, pointwise filters, and channels about the tiles.
    dtypes: [uint8, int8]
    matrix:
      pair:
        - {x: [2, 3, 67], w: [4, 3, 5]}
        - {x: [1, 1, 1, 1], w: [1, 1, 1, 1]}
        - {x: [2, 17, 5, 7], w: [33, 17, 1, 1]}
        - {x: [1, 131, 3, 4], w: [3, 131, 3, 3]}
        - {x: [1, 2, 35, 71], w: [2, 2, 2, 3]}
        - {x: [1, 2, 4, 5, 6], w: [3, 2, 2, 3, 2]}
    inputs: &paired [{shape: $pair.x}, {}, {}, {shape: $pair.w}, {}, {}, {}, {}, {}]

  - name: windows
    description: Strides, dilations and pads, unlike on each axis and on each side.
    matrix:
      strides: [null, [2, 3]]
      dilations: [null, [2, 1]]
      pads: [null, [0, 1, 2, 0], [3, 3, 3, 3]]
    attrs: {strides: $strides, dilations: $dilations, pads: $pads}
    inputs: &small [{shape: [1, 2, 7, 8]}, {}, {}, {shape: [3, 2, 3, 2]}, {}, {}, {}, {}, {}]

  - name: auto-pad
    description: The odd pad goes to the named side, with strides and dilations too.
    matrix:
      mode: [SAME_UPPER, SAME_LOWER, VALID]
      by:
        - {stride: [1, 1], gap: [1, 1]}
        - {stride: [3, 1], gap: [1, 1]}
        - {stride: [1, 1], gap: [2, 3]}
    attrs: {auto_pad: $mode, strides: $by.stride, dilations: $by.gap}
    inputs: *small

  - name: spelled-out
    description: The defaults, written out.
    attrs:
      {auto_pad: NOTSET, dilations: [1, 1], group: 1, kernel_shape: [3, 2], pads: [0, 0, 0, 0],
       strides: [1, 1]}
    inputs: *small

  - name: pointwise
    description: A filter of one tap is a plain product only without strides and pads.
    dtypes: [uint8, int8]
    matrix: {strides: [null, [2, 2]], pads: [null, [1, 0, 0, 1]]}
    attrs: {strides: $strides, pads: $pads}
    inputs: [{shape: [1, 3, 4, 4]}, {}, {}, {shape: [5, 3, 1, 1]}, {}, {}, {}, {}, {}]

  - name: groups
    description: Grouped and depthwise filters, the last with two maps for each channel.
    dtypes: [uint8, int8]
    matrix:
      of:
        - {groups: 2, channels: 6, w: [4, 3, 3, 3]}
        - {groups: 19, channels: 19, w: [19, 1, 3, 3]}
        - {groups: 3, channels: 3, w: [6, 1, 3, 3]}
    attrs: {group: $of.groups, pads: [1, 1, 1, 1]}
    inputs: [{shape: [2, $of.channels, 5, 6]}, {}, {}, {shape: $of.w}, {}, {}, {}, {}, {}]

  - name: per-filter
    description: W may have parameters for each filter, and runtimes pack a constant one.
    dtypes: [uint8, int8]
    matrix: {group: [1, 2, 4], known: [false, true]}
    attrs: {group: $group}
    inputs:
      - {shape: [1, 4, 5, 5]}
      - {}
      - {}
      - {constant: $known}
      - {shape: [4], constant: $known}
      - {constant: $known}
      - {}
      - {}
      - {}

  - name: per-filter-scales
    description: The usual model has a scale for each filter, and zero points of 0.
    dtypes: [uint8, int8]
    matrix: {group: [1, 2, 4], known: [false, true]}
    attrs: {group: $group}
    inputs:
      - {shape: [1, 4, 5, 5]}
      - {}
      - {}
      - {dtype: int8, constant: $known}
      - {shape: [4], constant: $known}
      - {fill: {constant: 0}, constant: $known}
      - {}
      - {}
      - {}

  - name: constant-weights
    description: The usual model, whose signed weights are known and centred on 0.
    dtypes: [uint8, int8]
    matrix:
      of:
        - {groups: 1, w: [16, 16, 3, 3]}
        - {groups: 1, w: [24, 16, 1, 1]}
        - {groups: 16, w: [16, 1, 3, 3]}
        - {groups: 16, w: [16, 1, 5, 5]}
    attrs: {group: $of.groups, auto_pad: SAME_UPPER}
    inputs:
      - {shape: [1, 16, 6, 7]}
      - {constant: true}
      - {constant: true}
      - {shape: $of.w, dtype: int8, constant: true}
      - {constant: true}
      - {values: 0, constant: true}
      - {constant: true}
      - {constant: true}
      - {constant: true}

  - name: extremes
    description: Pairs of products at the types' ends overflow 16 bits.
    dtypes: [uint8, int8]
    matrix: {w: [uint8, int8]}
    fills: [extremes]
    inputs: [{shape: [1, 8, 5, 5]}, {}, {}, {dtype: $w}, {}, {}, {}, {}]

  - name: empty
    description: No images.
    matrix: {pair: [{x: [0, 2, 4, 4], w: [3, 2, 3, 3]}]}
    inputs: *paired

  - name: empty-sizes
    description: ONNX does not speak of no filters, here or for Conv.
    matrix: {pair: [{x: [1, 2, 4, 4], w: [0, 2, 3, 3]}]}
    inputs: *paired

  - name: layouts
    description: The operands need not be contiguous.
    layouts: [transposed, strided]
    inputs: *small

  - name: old-opsets
    description: The op has not changed since it came.
    opsets: [11, 18]
    inputs: *small

  - name: ties
    description: With scales that are powers of two, halves go to even before the zero point.
    dtypes: [uint8, int8]
    inputs:
      - {shape: [1, 2, 7, 8], fill: {uniform: [0, 8]}}
      - {values: 0.5}
      - {values: 3}
      - {shape: [3, 2, 2, 2], fill: {uniform: [0, 8]}}
      - {values: 0.25}
      - {values: 4}
      - {values: 0.25}
      - {values: 51}

  - name: saturation
    description: Sums far beyond the type, on both sides, saturate.
    dtypes: [uint8, int8]
    matrix: {y_scale: [0.02, 1e-10]}
    inputs: [{shape: [1, 3, 6, 7]}, {}, {}, {}, {}, {}, {values: $y_scale}, {}]

  - name: large-bias
    description: The bias has 32 bits.
    dtypes: [uint8, int8]
    inputs:
      - {shape: [1, 5, 4, 4]}
      - {}
      - {}
      - {}
      - {}
      - {}
      - {values: 4000}
      - {}
      - {fill: {uniform: [-1000000000, 1000000000]}}

  - name: channels-differ
    description: X has three channels, and W is for two.
    advisory: true
    inputs: [{shape: [1, 3, 4, 4]}, {}, {}, {shape: [2, 2, 3, 3]}, {}, {}, {}, {}]
    expect: error

  - name: wide-3x3
    description: A path for 3 x 3 kernels over many channels, such as Winograd's, suits only some attrs.
    dtypes: [uint8, int8]
    matrix:
      by:
        - {strides: [1, 1], dilations: [2, 2], pads: [2, 2, 2, 2]}
        - {strides: [2, 2], dilations: [1, 1], pads: [1, 1, 1, 1]}
        - {strides: [1, 1], dilations: [1, 1], pads: [0, 1, 2, 0]}
    attrs: {strides: $by.strides, dilations: $by.dilations, pads: $by.pads}
    inputs: [{shape: [1, 32, 7, 9]}, {}, {}, {shape: [32, 32, 3, 3], constant: true}, {}, {}, {}, {}, {}]

  - name: plane-in-chunks
    description: One plane has more windows than a buffer of unfolded columns holds.
    dtypes: [uint8, int8]
    inputs: [{shape: [1, 2, 131, 133]}, {}, {}, {shape: [2, 2, 3, 3]}, {}, {}, {}, {}, {}]

  - name: per-filter-past-a-block
    description: Each block of filters must move on to its own parameters, in a depthwise kernel too.
    dtypes: [uint8, int8]
    matrix:
      by: [{group: 1, x: [1, 3, 4, 4], w: [67, 3, 3, 3]}, {group: 67, x: [1, 67, 4, 4], w: [67, 1, 3, 3]}]
    attrs: {group: $by.group}
    inputs:
      - {shape: $by.x}
      - {}
      - {}
      - {shape: $by.w, constant: true}
      - {shape: [67], constant: true}
      - {shape: [67], values: 0, constant: true}
      - {}
      - {}
      - {}

  - name: multiplier-over-one
    description: A fixed-point multiplier that only shifts right cannot scale a sum up.
    dtypes: [uint8, int8]
    inputs:
      - {shape: [1, 3, 4, 5], fill: {uniform: [0, 5]}}
      - {values: 1.5}
      - {values: 2}
      - {shape: [4, 3, 1, 1], fill: {uniform: [0, 5]}}
      - {values: 1}
      - {values: 2}
      - {values: 0.5}
      - {values: 51}

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    inputs: [{shape: [3, 2, 27, 27]}, {}, {}, {shape: [37, 2, 3, 3]}, {}, {}, {}, {}, {}]

  - name: pairs-of-features
    description: Ranks, windows, strides, dilations, padding, kinds of groups and sizes meet two by two.
    matrix:
      of:
        - {x: [2, 4, 3], w: [8, 1, 1], g: 4, s: [1], d: null, p: [1, 1]}
        - {x: [1, 3, 6, 16], w: [5, 3, 3, 3], g: 1, s: [2, 2], d: null, p: [1, 1, 1, 1]}
        - {x: [1, 4, 2, 37], w: [8, 1, 1, 2], g: 4, s: [2, 3], d: [1, 2], p: null}
        - {x: [1, 19, 4, 32], w: [19, 1, 3, 3], g: 19, s: [1, 1], d: null, p: null}
        - {x: [2, 3, 6, 4], w: [5, 3, 3, 2], g: 1, s: [1, 1], d: null, p: null}
        - {x: [2, 4, 6, 3], w: [16, 2, 2, 1], g: 2, s: [1, 3], d: [2, 3], p: [0, 0, 1, 1]}
        - {x: [2, 16, 4, 3], w: [8, 16, 3, 1], g: 1, s: [1, 1], d: null, p: [0, 1, 1, 1]}
        - {x: [2, 3, 4, 9, 8], w: [5, 3, 3, 3, 3], g: 1, s: [1, 3, 2], d: [1, 3, 2], p: [1, 3, 2, 1, 3, 2]}
    inputs: [{shape: $of.x}, {}, {}, {shape: $of.w}, {}, {}, {}, {}, {}]
    attrs: {group: $of.g, strides: $of.s, dilations: $of.d, pads: $of.p}

  - name: per-filter-with-features
    description: A scale for each filter meets the same features.
    matrix:
      of:
        - {x: [1, 4, 16], w: [16, 2, 5], g: 2, s: [2], d: [2], p: null, each: [16]}
        - {x: [1, 16, 6], w: [32, 16, 3], g: 1, s: [3], d: [2], p: null, each: [32]}
        - {x: [2, 3, 2], w: [5, 3, 1], g: 1, s: [1], d: null, p: [2, 0], each: [5]}
        - {x: [2, 6, 6], w: [9, 2, 3], g: 3, s: [1], d: null, p: [1, 1], each: [9]}
        - {x: [2, 19, 32], w: [19, 1, 5], g: 19, s: [2], d: null, p: [2, 2], each: [19]}
        - {x: [1, 19, 4, 2], w: [19, 1, 1, 1], g: 19, s: [2, 1], d: null, p: null, each: [19]}
        - {x: [1, 4, 6, 8, 6], w: [8, 1, 3, 3, 3], g: 4, s: [2, 2, 2], d: [1, 3, 2], p: [0, 1, 0, 0, 0, 1], each: [8]}
        - {x: [1, 8, 6, 2, 32], w: [16, 4, 3, 1, 2], g: 2, s: [1, 2, 3], d: null, p: [1, 1, 1, 1, 1, 1], each: [16]}
        - {x: [2, 16, 4, 3, 16], w: [8, 16, 1, 1, 1], g: 1, s: [2, 2, 2], d: null, p: null, each: [8]}
        - {x: [2, 19, 2, 4, 16], w: [19, 1, 1, 3, 2], g: 19, s: [1, 1, 1], d: [2, 1, 3], p: [2, 2, 0, 1, 1, 2], each: [19]}
    inputs: [{shape: $of.x}, {}, {}, {shape: $of.w}, {shape: $of.each}, {fill: {constant: 131}}, {}, {}, {}]
    attrs: {group: $of.g, strides: $of.s, dilations: $of.d, pads: $of.p}

  - name: round-sizes
    description: The layers of common networks, with unsigned data and signed weights in whole vectors.
    matrix:
      of:
        - {x: [1, 64, 8, 8], w: [32, 64, 1, 1], g: 1, s: [1, 1], p: null}
        - {x: [1, 3, 16, 32], w: [16, 3, 7, 7], g: 1, s: [2, 2], p: [3, 3, 3, 3]}
        - {x: [2, 32, 8, 8], w: [32, 1, 3, 3], g: 32, s: [2, 2], p: [0, 0, 1, 1]}
        - {x: [1, 24, 6, 9], w: [24, 1, 5, 5], g: 24, s: [1, 1], p: [2, 2, 2, 2]}
        - {x: [5, 16, 4, 4], w: [64, 16, 4, 4], g: 1, s: [1, 1], p: null}
    # Weights of 7 bits, so that processors that add two products in 16 bits are right too.
    inputs:
      - {shape: $of.x}
      - &known {constant: true}
      - *known
      - {shape: $of.w, dtype: int8, fill: {uniform: [-64, 64]}, constant: true}
      - *known
      - {values: 0, constant: true}
      - *known
      - *known
      - *known
    attrs: {group: $of.g, strides: $of.s, pads: $of.p}

  - name: past-the-grid
    description: More images than a grid has blocks, and more results than a capped grid has threads.
    inputs: [{shape: [65543, 1, 1, 6]}, {}, {}, {shape: [1, 1, 1, 2]}, {}, {}, {}, {}, {}]

  - name: every-window
    description: Sizes crossed with strides, dilations and pads, on one axis.
    tier: full
    matrix:
      taps: [1, 2, 3, 4]
      stride: [1, 2, 3]
      gap: [1, 2]
      pads: [[0, 0], [1, 0], [2, 5]]
    attrs: {strides: [$stride], dilations: [$gap], pads: $pads}
    inputs: [{shape: [2, 3, 9]}, {}, {}, {shape: [4, 3, $taps]}, {}, {}, {}, {}, {}]
