op: TopK
cases:
  - name: worked
    description: The two greatest, best first; of equals, the lower index.
    inputs: [{values: [[1, 5, 3, 5], [-2, -1, -4, -2]]}]
    attrs: {k: 2}
    expect: [{values: [[5, 5], [-1, -2]]}, {values: [[1, 3], [1, 0]]}]

  - name: worked-smallest
    description: The three least, least first; of equals, still the lower index.
    inputs: [{values: [[1, 5, 3, 5], [-2, -1, -4, -2]]}]
    attrs: {k: 3, largest: false}
    expect: [{values: [[1, 3, 5], [-4, -2, -2]]}, {values: [[0, 2, 1], [2, 0, 3]]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [3, $n], fill: spike}]
    attrs: {k: 2}

  - name: every-algorithm
    description: Kernels scan for k = 1, keep a heap for a small k and sort for a large one.
    shapes: [[4, 131]]
    matrix: {k: [1, 5, 67, 131], largest: [true, false]}
    attrs: {k: $k, largest: $largest}

  - name: ties
    description: Each of those must put the lower index first.
    shapes: [[4, 37]]
    fills: [ties]
    matrix: {k: [1, 5, 37], largest: [true, false]}
    attrs: {k: $k, largest: $largest}

  - name: tie-across-vectors
    description: Two equal maxima, the later of which is in a lower lane.
    inputs:
      - values: [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    attrs: {k: 1}
    expect: [{values: [1]}, {values: [1]}]

  - name: long
    description: Indices past a block, and past what float16 and 16-bit integers hold.
    shapes: [[3, 1031], [3, 4099], [1, 70001]]
    fills: [spike]
    attrs: {k: 7}

  - name: many-results
    description: Thousands of results, in whole tiles and with some left over.
    shapes: [[67, 71]]
    matrix: {k: [64, 67]}
    attrs: {k: $k}

  - name: half-types
    description: Half types have loops of their own.
    shapes: [[3, 33], [3, 4099]]
    dtypes: [float16, bfloat16]
    fills: [spike]
    attrs: {k: 3}

  - name: unsorted
    description: Any order is right, as long as each value stays with its index.
    shapes: [[4, 37]]
    fills: [uniform, ties]
    matrix: {k: [5, 30], largest: [true, false]}
    attrs: {k: $k, largest: $largest, sorted: false}

  - name: every-axis
    description: Each axis has its own strides.
    shapes: [[4, 3, 19]]
    axes: [0, -2, 2]
    matrix: {largest: [true, false]}
    attrs: {k: 2, largest: $largest}

  - name: one-element
    description: An axis of size 1 in a tensor of high rank.
    shapes: [[2, 3, 1, 2, 2]]
    attrs: {k: 1, axis: 2}

  - name: extremes
    description: Every dtype at its ends, where negating or converting a value changes the order.
    shapes: [[8, 9]]
    dtypes: [float16, bfloat16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [extremes]
    matrix: {largest: [true, false]}
    attrs: {k: 6, largest: $largest}

  - name: one-sign
    description: A heap that starts as zeros is never replaced.
    shapes: [[3, 19]]
    fills: [{uniform: [-100, -1]}, {uniform: [1, 100]}]
    matrix: {largest: [true, false]}
    attrs: {k: 3, largest: $largest}

  - name: special-values
    description: Infinities, zeros of both signs and rows of -inf; where a NaN ranks is left open.
    opset: 18
    shapes: [[13, 19]]
    fills: [special]
    matrix: {k: [1, 3, 19], largest: [true, false]}
    attrs: {k: $k, largest: $largest}

  - name: masked
    description: Fewer than k elements are finite, so a taken one cannot be struck out with -inf.
    inputs: [{values: [-inf, 2, -inf, -inf]}]
    attrs: {k: 3}
    expect: [{values: [2, -inf, -inf]}, {values: [1, 0, 2]}]

  - name: empty-batch
    description: A zero in another dimension leaves nothing to compute.
    shapes: [[0, 3, 2], [2, 3, 0]]
    attrs: {k: 2, axis: -2}

  - name: k-of-zero
    description: ONNX asks for a positive k; runtimes give empty outputs.
    shapes: [[2, 3], [2, 0]]
    attrs: {k: 0}

  - name: opset-11
    description: Opset 24 added only bfloat16.
    opset: 11
    shapes: [[3, 7]]
    attrs: {k: 2}

  - name: constant
    description: A runtime may fold a constant input with other code than its kernel.
    inputs: [{shape: [3, 7], fill: ties, constant: true}]
    matrix: {largest: [true, false]}
    attrs: {k: 4, largest: $largest}

  - name: invalid
    description: k is negative or more than there are, or the axis is out of range.
    advisory: true
    shapes: [[2, 3]]
    matrix: {bad: [{k: -1, axis: 1}, {k: 4, axis: 1}, {k: 1, axis: 2}]}
    attrs: {k: $bad.k, axis: $bad.axis}
    expect: error

  - name: long-selections
    description: Selection by radix or by blocks, with negative keys, ties, or all winners in one block.
    shapes: [[2, 4099]]
    fills: [{uniform: [-100, -1]}, ties, arange]
    matrix: {largest: [true, false]}
    attrs: {k: 67, largest: $largest}

  - name: tied-zeros
    description: Zeros of both signs tie, though a key made from their bits orders them.
    dtypes: [float32, float16]
    inputs: [{values: [[-1, -0.0, 0, -0.0], [-1, 0, -0.0, 0]]}]
    attrs: {k: 2}

  - name: ties-in-a-long-sort
    description: A large k is left to a general sort, which need not be stable.
    shapes: [[2, 1031]]
    fills: [exact]
    matrix: {k: [521, 1031], largest: [true, false]}
    attrs: {k: $k, largest: $largest}

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 257]]
    attrs: {k: 3}

  - name: round-sizes
    description: Kernels are chosen by k and by the length, and differ along the last axis and along others.
    matrix:
      of:
        - {x: [256, 8], axis: 1, k: 2, largest: true}
        - {x: [64, 16], axis: 1, k: 4, largest: false}
        - {x: [9, 32], axis: 1, k: 32, largest: true}
        - {x: [8, 64], axis: 1, k: 8, largest: true}
        - {x: [5, 256], axis: 1, k: 16, largest: false}
        - {x: [3, 512], axis: 1, k: 33, largest: true}
        - {x: [3, 1024], axis: 1, k: 128, largest: false}
        - {x: [2, 2048], axis: 1, k: 256, largest: true}
        - {x: [2, 8192], axis: 1, k: 50, largest: true}
        - {x: [4, 1024], axis: 1, k: 1, largest: false}
        - {x: [2, 64, 32], axis: 1, k: 1, largest: true}
        - {x: [2, 300, 5], axis: 1, k: 40, largest: false}
        - {x: [128, 16], axis: 0, k: 128, largest: true}
    inputs: [{shape: $of.x}]
    attrs: {axis: $of.axis, k: $of.k, largest: $of.largest}

  - name: few-ties
    description: The dtype has 128 values in this range, so equal values lie in a few lanes and blocks, anywhere.
    shapes: [[8, 512], [2, 300, 9]]
    fills: [{uniform: [8388608, 8388736]}]
    matrix: {k: [1, 12]}
    attrs: {axis: 1, k: $k}

  - name: long-rows-of-dtypes
    description: Each dtype has its own keys for a radix selection, with both signs among the results.
    shapes: [[2, 300]]
    dtypes: [float16, bfloat16, float64, int8, int32, int64]
    fills: [{uniform: [-100, 100]}]
    attrs: {k: 200}

  - name: only-the-least
    description: Padding with the dtype's least value must not displace elements that equal it.
    matrix: {least: [{type: uint8, value: 0}, {type: int32, value: -2147483648}, {type: float16, value: -65504}]}
    inputs: [{shape: [2, 67], dtype: $least.type, fill: {constant: $least.value}}]
    attrs: {k: 5}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    attrs: {k: 2}

  - name: more-sizes
    description: More lengths and more values of k, along rows and down columns.
    tier: full
    shapes: [[129, 128], [257, 521]]
    dtypes: [float32, float16, int32]
    axes: [0, 1]
    matrix: {k: [1, 4, 16, 33, 128], largest: [true, false]}
    attrs: {k: $k, largest: $largest}

  - name: layouts
    description: The same values, placed otherwise in memory.
    tier: full
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    attrs: {k: 3}

  - name: close-long-integers
    description: Neighbours that a float cannot tell apart must still be ranked.
    matrix:
      largest: [true, false]
      of:
        - {type: int64, values: [9007199254740992, 9007199254740993, -9007199254740992, -9007199254740993]}
        - {type: int32, values: [16777216, 16777217, -16777216, -16777217]}
    inputs: [{dtype: $of.type, values: $of.values}]
    attrs: {k: 2, largest: $largest}

  - name: first-opsets
    from: ../shared/versions.yaml
    opsets: [7, 10]
    attrs: {k: 3}

  - name: special-in-short-columns
    description: Two of three are taken, so a NaN is among them in some column, however it ranks.
    inputs: [{shape: [2, 3, 67], fill: special}]
    attrs: {k: 2, axis: -2, sorted: false}
    outputs: 2
