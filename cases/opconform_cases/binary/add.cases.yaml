op: Add
cases:
  - name: worked
    description: A row is added to each row of a matrix.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [10, -20, 0.5]}]
    expect: [{values: [[11, -18, 3.5], [14, -15, 6.5]]}]

  - {name: dtypes, from: ../shared/binary.yaml}
  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: broadcast-other-dtypes, from: ../shared/binary.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}

  - name: old-opsets
    description: The earlier versions mean the same.
    opsets: [11, 13]
    inputs: [{shape: [3, 19]}, {shape: [19]}]

  - {name: special, from: ../shared/binary.yaml}

  - name: extremes
    from: ../shared/binary.yaml
    description: The edges of the range in which results fit, and integers that no float holds.

  - name: special-constants
    description: Constants that an optimizer may drop or rewrite; their rank still counts.
    matrix: {c: [0, 1]}
    inputs: [{shape: [19]}, {shape: [1, 1], fill: {constant: $c}, constant: true}]

  - name: special-constants-first
    from: sub.cases.yaml
    description: An optimizer looks for those constants on the left too.

  - name: float-overflow
    description: A result beyond the largest float is infinite, not clamped.
    dtypes: [float32]
    inputs: [{values: [3e38, -3e38]}, {values: [3e38, -3e38]}]
    expect: [{values: [inf, -inf]}]

  - name: half-overflow
    description: So it is in float16, whose subnormal results are kept too.
    dtypes: [float16]
    inputs: [{values: [65504, 65504, 6.103515625e-5]}, {values: [16, 15, -3.0517578125e-5]}]
    expect: [{values: [inf, 65504, 3.0517578125e-5]}]

  - name: long-integers
    description: Sums that float64 cannot hold.
    dtypes: [int64]
    inputs: [{values: [9007199254740993, 9223372036854775806]}, {values: [2, 1]}]
    expect: [{values: [9007199254740995, 9223372036854775807]}]

  - name: signed-overflow
    description: ONNX does not say that integers wrap, though most runtimes do.
    dtypes: [int8]
    inputs: [{values: [120, -120]}, {values: [20, -20]}]

  - name: unsigned-overflow
    description: Nor that unsigned ones do.
    dtypes: [uint8]
    inputs: [{values: [250]}, {values: [9]}]

  - name: wide-overflow
    description: The same for the 16-bit integers, in a vector body too.
    shapes: [[37]]
    dtypes: [int16]
    inputs: [&any {fill: {uniform: [-32768, 32768]}}, *any]

  - name: by-attribute
    description: Before opset 7, B is matched with the axes of A that start at `axis`.
    attrs: {broadcast: true, axis: 0}
    opsets: [1, 6]
    inputs: [{values: [[1, 2], [3, 4]]}, {values: [10, 20]}]
    expect: [{values: [[11, 12], [23, 24]]}]

  - name: by-attribute-axes
    description: Without `axis` the last axes are matched; one element matches anything.
    opset: 6
    matrix:
      b:
        - {shape: [], axis: null}
        - {shape: [1, 1], axis: null}
        - {shape: [4, 5], axis: null}
        - {shape: [3, 4], axis: 1}
    attrs: {broadcast: true, axis: $b.axis}
    inputs: [{shape: [2, 3, 4, 5]}, {shape: $b.shape}]

  - name: by-attribute-unset
    description: Equal shapes need no attribute, and `consumed_inputs` changes nothing.
    opset: 1
    shapes: [[3, 19]]
    matrix: {consumed: [null, [0, 0]]}
    attrs: {consumed_inputs: $consumed}

  - name: by-attribute-missing
    description: Before opset 7, nothing is stretched unless `broadcast` is set.
    advisory: true
    opset: 6
    inputs: [{shape: [2, 3]}, {shape: [3]}]
    expect: error

  - {name: shapes-differ, from: ../shared/binary.yaml}

  - name: fast-paths
    description: Shapes that pick a kernel's special loops, or outgrow its grid or its copy of an operand.
    matrix:
      pair:
        - {a: [5, 1], b: [1, 5]}
        - {a: [12, 7], b: [12, 1]}
        - {a: [2, 3, 2, 2, 3], b: [2, 1, 2, 1, 3]}
        - {a: [3, 1031], b: [1031]}
        - {a: [2, 259, 2, 3], b: [259, 1, 1]}
        - {a: [66001], b: [66001]}
        - {a: [66001, 2], b: [66001, 1]}
    inputs: [{shape: $pair.a}, {shape: $pair.b}]

  - name: by-attribute-square
    description: Where B would fit either axis, only `axis` says which is meant.
    opset: 6
    inputs: [{shape: [5, 5]}, {shape: [5]}]
    attrs: {broadcast: true, axis: 1}

  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}

  - name: round-sizes
    description: Small counts, powers of two and model widths, where a loop has no tail or a size has its own kernel.
    matrix:
      n: [2, 3, 4, 5, 6, 8, 10, 12, 15, 24, 32, 64, 96, 128, 256, 384, 512, 768, 1024, 2048, 3072,
          4096, 8192, 16384, 65536]
    inputs: [{shape: [$n]}, {shape: [$n]}]

  - {name: more-stretches, from: ../shared/binary.yaml}

  - name: round-stretches
    description: Rows, columns, channels and scalars on either side, at sizes that fill whole vectors and blocks.
    matrix:
      pair: [{a: [4, 8], b: [8]}, {a: [64], b: [16, 64]}, {a: [6, 768], b: [768]},
             {a: [1, 1024], b: [4, 1024]}, {a: [2, 4096], b: [4096]}, {a: [1024, 4], b: [4]},
             {a: [256, 3], b: [3]}, {a: [2], b: [515, 2]}, {a: [8, 32], b: [8, 1]},
             {a: [5, 1], b: [5, 67]}, {a: [3, 1], b: [3, 1024]}, {a: [512, 2], b: [512, 1]},
             {a: [1024], b: []}, {a: [], b: [4096]}, {a: [1], b: [3, 128]},
             {a: [2, 16, 8, 8], b: [16, 1, 1]}, {a: [1, 6, 1, 1], b: [3, 6, 7, 7]},
             {a: [2, 8, 4, 4], b: [2, 8, 1, 1]}, {a: [2, 4, 16, 16], b: [2, 1, 1, 16]},
             {a: [2, 3, 32], b: [2, 1, 32]}, {a: [64, 1], b: [1, 96]}]
    inputs: &paired [{shape: $pair.a}, {shape: $pair.b}]

  - name: equal-counts
    description: Operands of one size, or of one rank, may still be stretched against each other.
    matrix:
      pair: [{a: [6], b: [6, 1]}, {a: [2, 1, 3], b: [1, 2, 3]}, {a: [4, 1, 4], b: [4, 4]},
             {a: [1, 1, 5], b: [5]}, {a: [3, 3, 3], b: [3, 1]},
             {a: [3, 2, 1, 2, 1, 3, 2], b: [3, 1, 2, 1, 2, 3, 1]}]
    inputs: *paired

  - name: stretches-of-dtypes
    description: Each dtype has its own loops for whole blocks, a scalar, a row and a column.
    dtypes: [float16, bfloat16, float64, int8, int64]
    matrix:
      pair: [{a: [1024], b: [1024]}, {a: [261], b: []}, {a: [40], b: [3, 40]}, {a: [5, 35], b: [5, 1]}]
    inputs: *paired

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    matrix:
      pair: [{a: [1050011], b: [1050011]}, {a: [70001, 2, 2], b: [2, 1]}, {a: [2, 1], b: [70001]}]
    inputs: *paired

  - name: more-extremes
    description: bfloat16 reaches far past float16, and 16-bit integers past 8 bits.
    shapes: [[131]]
    dtypes: [bfloat16, int16, uint16]
    fills: [extremes]

  - name: more-special
    description: NaN and the infinities in the other float types.
    shapes: [[13, 19]]
    dtypes: [bfloat16, float64]
    fills: [special]

  - {name: round-halves, from: ../shared/binary.yaml}

  - name: long-scalars
    description: A scalar is passed by value, perhaps as a float32 or in 32 bits.
    dtypes: [int64, uint64, float64]
    matrix: {pair: [{a: [19], b: []}, {a: [], b: [19]}]}
    inputs:
      - {shape: $pair.a, fill: &long {uniform: [1e17, 4e18]}}
      - {shape: $pair.b, fill: *long}

  - name: subnormal-operands
    description: A float16 subnormal on either side is not read as zero.
    dtypes: [float16]
    matrix: {deviation: [{a: 2e-5, b: 1e-4}, {a: 1e-4, b: 2e-5}]}
    inputs:
      - {shape: [67], fill: {normal: [0, $deviation.a]}}
      - {shape: [67], fill: {normal: [0, $deviation.b]}}

  - name: second-layouts
    description: The second operand has strides too, also when it is stretched or fills whole vectors.
    layouts: [transposed, reversed, unaligned]
    inputs: [{shape: [2, 8, 16], layout: contiguous}, {shape: [8, 16]}]

  - {name: every-tail, from: ../shared/binary.yaml}
  - {name: broadcast-every-dtype, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}

  - name: row-shared-among-threads-of-dtypes
    description: Each width of element has its own threaded loop over a stretched operand.
    dtypes: [uint8, int64]
    inputs: [{shape: [259, 257]}, {shape: [257]}]

  - name: axis-among-equal-sizes
    description: Before opset 7, only `axis` says which of several equal dimensions B lies along.
    opset: 6
    inputs: [{shape: [2, 2, 2, 2]}, {shape: [2]}]
    attrs: {broadcast: true, axis: 2}

  - {name: subnormal-inputs, from: ../shared/binary.yaml}
