op: DynamicQuantizeLinear
cases:
  - name: worked
    description: A range of 510 gives a scale of 2; -10 is then 5 levels below zero.
    inputs: [{values: [-10, 0, 3, 5, 500]}]
    expect: [{values: [0, 5, 7, 7, 255]}, {values: 2}, {values: 5}]

  - name: tails
    description: Lengths about the vector widths and past the usual block sizes.
    shapes: [[], [1], [2], [7], [16], [33], [255], [1031], [3, 4099], [2, 1, 23, 23]]
    fills: [normal]

  - name: spike
    description: One element sets the range, so a search that skips it shows.
    shapes: [[37], [4099]]
    matrix: {place: [first, middle, last]}
    inputs: [{fill: {spike: $place}}]

  - name: least-comes-last
    description: The same for the search for the least element.
    inputs: [{values: [1, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, -50]}]

  - name: one-sign
    description: The range is widened to hold zero.
    shapes: [[37]]
    matrix: {fill: [{uniform: [2, 5]}, {uniform: [-5, -2]}, {constant: 3}, {constant: -3}]}

  - name: ties
    description: Halves go to even, before an odd zero point is added.
    shapes: [[3, 37]]
    fills: [ties]

  - name: zero-point-tie
    description: The zero point's own tie goes to even; the top level then saturates.
    matrix: {x: [[-2.5, 1, 252.5], [-3.5, 1, 251.5]]}
    inputs: [{values: $x}]

  - name: all-zero
    description: An empty range has a scale of 1.
    inputs: [{values: [0, 0, 0]}]
    expect: [{values: [0, 0, 0]}, {values: 1}, {values: 0}]

  - name: far-ranges
    description: A range far from 1 is not clamped, nor given an epsilon.
    shapes: [[37]]
    matrix: {fill: [{normal: [0, 1e-30]}, {normal: [0, 1e30]}, {uniform: [-1e38, 2e38]}]}

  - name: near-the-top
    description: 255 times these values overflows, though their quotients by the scale do not.
    inputs: [{values: [0, 1e37, 2e38]}]
    expect: [{values: [0, 13, 255]}, {values: 7.843137e35}, {values: 0}]

  - name: constant
    description: A runtime that folds the op uses other code for it.
    inputs: [{shape: [37], constant: true}]

  - name: layouts
    description: The input need not be contiguous.
    shapes: [[5, 19]]
    layouts: [transposed, strided]

  - name: old-opsets
    description: The op has not changed since it came.
    shapes: [[37]]
    opsets: [11, 18]

  - name: empty
    description: ONNX does not say what the scale of no elements is.
    shapes: [[0, 3]]

  - name: shared-among-threads
    description: The element that sets the range is in the first share, or is left over after the last.
    shapes: [[66563]]
    matrix: {place: [first, last]}
    inputs: [{fill: {spike: $place}}]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[4], [8], [32], [96], [256], [4, 256], [16, 1024]]
    fills: [normal]

  - name: one-sign-in-blocks
    description: The range holds zero also when it is gathered from partial results.
    shapes: [[8192]]
    fills: [{uniform: [2, 5]}, {uniform: [-5, -2]}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, with the greatest last.
    inputs: [{shape: [263015], fill: {spike: last}}]

  - {name: subnormal-inputs, from: ../activation/celu.cases.yaml}

  - name: long
    description: A search for the range that is split among threads.
    tier: full
    shapes: [[300007]]
    matrix: {place: [first, middle, last]}
    inputs: [{fill: {spike: $place}}]
