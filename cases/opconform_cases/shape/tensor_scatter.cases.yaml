op: TensorScatter
cases:
  - name: worked
    description: Each sequence is written at its own place, and the second wraps round.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [[7, 8], [9, 10]]}, {values: [1, 2]}]
    attrs: {axis: 1, mode: circular}
    expect: [{values: [[1, 7, 8], [10, 5, 9]]}]

  - name: prefill
    description: Without indices, the tokens go to the start. They may fill the cache.
    matrix: {tokens: [5, 19]}
    inputs: [{shape: [2, 3, 19, 8]}, {shape: [2, 3, $tokens, 8]}]

  - name: decode
    description: One token for each sequence, at the first, a middle and the last place.
    matrix: {mode: [linear, circular], size: [64, 67]}
    inputs: [{shape: [3, 2, 19, $size]}, {}, {values: [18, 0, 7]}]
    attrs: {mode: $mode}

  - name: every-axis
    description: The axis counts from either end. Only the batch's index picks the place.
    matrix:
      mode: [linear, circular]
      s:
        - {axis: 1, update: [3, 2, 6, 7]}
        - {axis: 2, update: [3, 5, 2, 7]}
        - {axis: -1, update: [3, 5, 6, 3]}
        - {axis: -3, update: [3, 3, 6, 7]}
    inputs: [{shape: [3, 5, 6, 7]}, {shape: $s.update}, {}]
    attrs: {axis: $s.axis, mode: $mode}

  - name: wrapping
    description: Writes that end at the cache's end, cross it, and start many turns past it.
    inputs: [{shape: [5, 7, 3]}, {shape: [5, 4, 3]}, {values: [3, 5, 7, 100, 4294967297]}]
    attrs: {mode: circular}

  - name: more-heads-than-places
    description: Only the place wraps round, and not the index of the sequence or of the head.
    inputs: [{shape: [4, 5, 2, 3]}, {}, {}]
    attrs: {mode: circular}

  - name: empty
    description: No tokens leave the cache as it is, and no sequences give an empty one.
    matrix: {s: [{cache: [2, 4, 3], update: [2, 0, 3]}, {cache: [0, 4, 3], update: [0, 1, 3]}]}
    inputs: [{shape: $s.cache}, {shape: $s.update}, {}]

  - name: common-dtypes
    description: Elements of each size are moved exactly, to the ends of their range.
    dtypes: [int8, float16, bfloat16, int32, float64, int64]
    inputs: &extremes [{shape: [2, 5, 7], fill: extremes}, {shape: [2, 2, 7], fill: extremes}, {}]

  - name: special-values
    description: A cache may hold anything where it is overwritten, which a mask's product would keep.
    fills: [special, {normal: [0, 3e-5]}]
    dtypes: [float16]
    inputs: [{shape: [2, 13, 7]}, {shape: [2, 9, 7]}, {fill: uniform}]

  - name: past-the-end
    description: A linear write must fit the cache. ONNX demands no error.
    advisory: true
    inputs: [{shape: [1, 4, 2]}, {shape: [1, 2, 2]}, {values: [3]}]
    expect: error

  - name: dtypes
    description: Every dtype is moved exactly.
    tier: full
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16, float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, float8_e5m2fnuz, float8_e8m0fnu,
       float4_e2m1fn, int4, uint4]
    inputs: *extremes

  - name: real-cache
    description: The key cache of a model with 8 heads of 128.
    tier: full
    dtypes: [float16]
    matrix: {tokens: [1, 517], mode: [linear, circular]}
    inputs: [{shape: [2, 8, 1024, 128]}, {shape: [2, 8, $tokens, 128]}, {}]
    attrs: {mode: $mode}

  - name: whole-cache
    description: The update has the cache's shape, so only `axis` tells along which the write wraps round.
    axes: [2, -1, -3]
    inputs: [{shape: [2, 4, 5, 6]}, {shape: [2, 4, 5, 6]}, {values: [1, 3]}]
    attrs: {mode: circular}

  - name: long-cache
    description: What lies far past the write is copied too, up to the end of a tail.
    inputs: [{shape: [2, 1031]}, {shape: [2, 2]}, {values: [1, 2]}]
    attrs: {axis: 1}
