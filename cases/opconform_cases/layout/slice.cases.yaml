op: Slice
cases:
  - name: worked
    description: Row 1, and every second column backwards from the last.
    inputs: [{values: [[1, 2, 3, 4], [5, 6, 7, 8]]}]
    attrs: {starts: [1, -1], ends: [2, 0], steps: [1, -2]}
    expect: [{values: [[8, 6]]}]

  - name: worked-start-before-the-beginning
    description: Going backwards, such a start is clamped to element 0, where Python takes nothing.
    inputs: [{values: [7, 8, 9]}]
    attrs: {starts: [-4], ends: [-6], steps: [-1]}
    expect: [{values: [7]}]

  - name: worked-greatest-end
    description: Backwards from element 1 to an end at the last element is nothing.
    inputs: [{values: [7, 8, 9]}]
    attrs: {starts: [1], ends: [2147483647], steps: [-1]}
    expect: [{shape: [0], values: []}]

  - name: forwards
    description: Negative ends count from the back, and all are clamped to the axis.
    opset: 18
    shapes: [[2, 7]]
    matrix:
      step: [1, 3]
      s:
        - {from: 0, to: 7}
        - {from: 1, to: -1}
        - {from: -3, to: 100}
        - {from: -100, to: 2}
        - {from: 4, to: 2}
        - {from: 7, to: 9}
        - {from: 2, to: 0}
    attrs: &last {starts: [$s.from], ends: [$s.to], steps: [$step], axes: [-1]}

  - name: backwards
    description: An end of -1 is the last element; only one before the beginning takes element 0.
    opset: 18
    shapes: [[2, 7]]
    matrix:
      step: [-1, -3]
      s:
        - {from: -1, to: -8}
        - {from: 6, to: 0}
        - {from: 7, to: 2}
        - {from: 100, to: -100}
        - {from: 5, to: -1}
        - {from: 2, to: 4}
        - {from: 0, to: -8}
    attrs: *last

  - name: start-before-the-beginning
    description: The clamp to element 0, at other steps and on an axis that is not the last.
    opsets: [11, 18]
    shapes: [[4, 3]]
    attrs: {starts: [-9], ends: [-20], steps: [-2], axes: [0]}

  - name: to-the-end
    description: The greatest and least integers stand for the ends, and must not overflow.
    opset: 18
    shapes: [[2, 7]]
    matrix:
      s:
        - {from: 1, to: 9223372036854775807, by: 1}
        - {from: 1, to: 9223372036854775807, by: 2}
        - {from: -9223372036854775808, to: 2147483647, by: 1}
        - {from: 0, to: 4294967298, by: 1}
        - {from: -1, to: -9223372036854775808, by: -1}
        - {from: 9223372036854775807, to: -2147483648, by: -2}
    attrs: &stepped {starts: [$s.from], ends: [$s.to], steps: [$s.by], axes: [1]}

  - name: backwards-to-the-greatest
    description: Going backwards, the greatest integer is clamped like any other end.
    opset: 18
    shapes: [[2, 7]]
    matrix: {s: [{from: 4, to: 9223372036854775807, by: -1}, {from: 4, to: 2147483647, by: -1}]}
    attrs: *stepped

  - name: huge-steps
    description: A step longer than the axis takes one element.
    opset: 18
    shapes: [[2, 7]]
    matrix:
      s:
        - {from: 1, to: 7, by: 2147483647}
        - {from: 1, to: 7, by: 9223372036854775807}
        - {from: 5, to: 0, by: -9223372036854775807}
    attrs: *stepped

  - name: several-axes
    description: The lists follow the order of the axes, which default to the first ones.
    shapes: [[4, 5, 6]]
    axes: [null, [2, 0, 1], [-1, -2, -3]]
    matrix: {steps: [null, [2, 1, 2]]}
    attrs: {starts: [1, 0, 2], ends: [4, 3, 5], steps: $steps}

  - name: reversal
    description: Whole axes backwards keep the shape, and must not be taken for a copy.
    shapes: [[3, 4, 5], [2, 1, 3, 1, 2, 3]]
    attrs: {starts: [-1, -1], ends: [-9, -9], steps: [-1, -1], axes: [0, 2]}

  - name: rows
    description: Rows that end inside a vector, and ones longer than a copy's block.
    shapes: [[3, 36], [3, 1400]]
    matrix: {s: [{from: 1, to: -2, by: 1}, {from: 1, to: -1, by: 2}, {from: -1, to: 0, by: -1}]}
    attrs: *stepped

  - name: empty
    description: An empty axis has nothing to take in either direction.
    shapes: [[0, 3], [3, 0]]
    matrix: {s: [{from: 0, to: 2, by: 1}, {from: -1, to: -9, by: -1}]}
    attrs: *stepped

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[4, 13]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    fills: [extremes]
    attrs: &usual {starts: [0, 1], ends: [3, 13]}

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[4, 13]]
    dtypes: [float16, float32]
    fills: [special]
    attrs: *usual

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[4, 13]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]
    attrs: *usual

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[68, 69], [17, 64]]
    attrs: {starts: [1, 0], ends: [99, 99]}

  - name: opsets
    description: Every version.
    shapes: [[4, 13]]
    opsets: [11, 13]
    attrs: *usual

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[4, 13]]
    inputs: [{constant: true}]
    attrs: *usual

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[4, 13]]
    layouts: [transposed, strided]
    attrs: *usual

  - name: invalid
    description: >-
      A step of 0, an axis out of range, and lists of different lengths. ONNX demands no error.
    advisory: true
    shapes: [[3, 4]]
    matrix: {s: [{steps: [0], axes: [0]}, {steps: [1], axes: [2]}, {steps: [1], axes: [0, 1]}]}
    attrs: {starts: [0], ends: [2], steps: $s.steps, axes: $s.axes}
    expect: error

  - name: far-offsets
    description: Positions past what 16 bits hold.
    shapes: [[70001]]
    matrix: {step: [1, 3]}
    attrs: {starts: [5], ends: [70000], steps: [$step]}

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[261, 259]]
    attrs: {starts: [1, 2], ends: [260, 259]}

  - name: pairs-of-features
    description: Ranks, the axes cut, steps, spans and row lengths meet two by two.
    matrix:
      of:
        - {x: [7], axes: [0], starts: [0], ends: [4], steps: [1]}
        - {x: [16], axes: [-1], starts: [-1], ends: [-9], steps: [-1]}
        - {x: [67], axes: [0], starts: [66], ends: [-999], steps: [-2]}
        - {x: [128], axes: [-1], starts: [-64], ends: [-63], steps: [2]}
        - {x: [3, 19], axes: [-1], starts: [-18], ends: [-1], steps: [1]}
        - {x: [4, 5], axes: [1, 0], starts: [2, 2], ends: [1, 1], steps: [-2, -2]}
        - {x: [4, 32], axes: [-1, -2], starts: [-32, -4], ends: [-16, -1], steps: [2, 2]}
        - {x: [5, 7], axes: [-2], starts: [-2], ends: [-5], steps: [-1]}
        - {x: [5, 67], axes: [-2, -1], starts: [-3, -34], ends: [-2, -33], steps: [4, 1]}
        - {x: [3, 3, 19], axes: [-2], starts: [-2], ends: [-3], steps: [-2]}
        - {x: [3, 4, 19], axes: [1], starts: [1], ends: [4], steps: [4]}
        - {x: [5, 4, 128], axes: [-1], starts: [-128], ends: [128], steps: [2]}
        - {x: [5, 5, 6], axes: [0], starts: [0], ends: [3], steps: [1]}
        - {x: [6, 3, 7], axes: [1, 2], starts: [2, 0], ends: [-999, 7], steps: [-1, 2]}
        - {x: [3, 2, 3, 7], axes: [-1], starts: [-7], ends: [7], steps: [4]}
        - {x: [3, 2, 4, 16], axes: [-2, -1], starts: [-2, -9], ends: [-999, -999], steps: [-2, -2]}
        - {x: [3, 2, 5, 32], axes: [-2, -1], starts: [-4, -31], ends: [-1, -1], steps: [1, 1]}
        - {x: [3, 2, 5, 67], axes: [-4], starts: [-3], ends: [3], steps: [2]}
        - {x: [3, 2, 6, 16], axes: [2], starts: [3], ends: [2], steps: [-1]}
        - {x: [3, 2, 6, 19], axes: [-1, -4], starts: [-10, -1], ends: [19, -3], steps: [1, -1]}
        - {x: [3, 2, 3, 4, 32], axes: [4, 0], starts: [1, 1], ends: [31, 2], steps: [4, 4]}
        - {x: [3, 2, 3, 5, 6], axes: [3, 4], starts: [1, 2], ends: [5, 6], steps: [2, 1]}
        - {x: [3, 2, 4, 3, 5], axes: [3], starts: [1], ends: [2], steps: [2]}
        - {x: [3, 2, 6, 3, 64], axes: [0], starts: [1], ends: [2], steps: [1]}
        - {x: [3, 2, 6, 5, 67], axes: [0], starts: [2], ends: [0], steps: [-2]}
        - {x: [3, 2, 6, 6, 19], axes: [-2], starts: [-3], ends: [-999], steps: [-1]}
    inputs: [{shape: $of.x}]
    attrs: {axes: $of.axes, starts: $of.starts, ends: $of.ends, steps: $of.steps}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    shapes: [[3, 320]]
    matrix: {s: [{from: 3, to: 291, by: 1}, {from: 1, to: 320, by: 2}, {from: 290, to: 2, by: -1}]}
    attrs: *stepped

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 6]]
    attrs: {starts: [1], ends: [6], axes: [1]}

  - name: crossed
    description: Every kind of start against every kind of end.
    tier: full
    shapes: [[4, 2]]
    matrix: {from: [-4, -1, 0, 2, 4], to: [-5, -4, -1, 0, 3, 5], step: [-2, -1, 1, 2]}
    attrs: {starts: [$from], ends: [$to], steps: [$step], axes: [0]}

  - name: first-opsets
    from: ../shared/versions.yaml
    opsets: [7, 10]
    attrs: {starts: [1, -17], ends: [1000, -1], axes: [0, 2]}
