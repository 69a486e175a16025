op: ZipMap
cases:
  - name: worked-strings
    description: Each row becomes a map; the labels follow the columns, and are not sorted.
    inputs: &scores [{values: [[0.25, 0.75], [-1, 2]]}]
    attrs: {classlabels_strings: [dog, cat]}
    expect: [{sequence: [{map: {dog: 0.25, cat: 0.75}}, {map: {dog: -1, cat: 2}}]}]

  - name: worked-integers
    description: Integer labels are keys, not places.
    inputs: *scores
    attrs: {classlabels_int64s: [1, 0]}
    expect: [{sequence: [{map: {1: 0.25, 0: 0.75}}, {map: {1: -1, 0: 2}}]}]

  - name: strings
    description: One row given as a vector or as a matrix, and many rows.
    shapes: [[3], [1, 3], [3, 3], [67, 3]]
    attrs: &strings {classlabels_strings: [pear, apple, quince]}

  - name: integers
    description: The same with integer labels, in no order.
    shapes: [[3], [1, 3], [3, 3], [67, 3]]
    attrs: &integers {classlabels_int64s: [30, -10, 20]}

  - name: one-label
    description: A single column still gives a map for each row.
    shapes: [[4, 1]]
    attrs: {classlabels_strings: [only]}

  - name: many-labels
    description: More labels than a vector holds, which sort otherwise as text than as numbers.
    shapes: [[2, 19]]
    attrs: {classlabels_int64s: [18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]}

  - name: awkward-strings
    description: Labels that are empty, look like numbers, differ in case or are not ASCII.
    shapes: [[2, 7]]
    attrs: {classlabels_strings: ["", "1", "01", a, A, "a b", "größe"]}

  - name: wide-integers
    description: Labels that 32 bits or a float would merge.
    shapes: [[2, 5]]
    attrs:
      classlabels_int64s: [1, 4294967297, 9007199254740992, 9007199254740993, -9223372036854775808]

  - name: any-scores
    description: Scores are copied, be they huge, tiny, NaN or infinite.
    shapes: [[13, 3]]
    fills: [extremes, special]
    attrs: *integers

  - name: constant-input
    description: A runtime may try to fold the op when it builds the model.
    inputs: [{shape: [2, 3], constant: true}]
    attrs: *strings

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[4, 3]]
    layouts: [transposed, strided]
    attrs: *strings

  - name: no-rows
    description: No rows give an empty sequence.
    shapes: [[0, 3]]
    attrs: *strings

  - name: invalid-shapes
    description: Fewer or more columns than labels, and a scalar. ONNX demands no error.
    advisory: true
    shapes: [[2, 2], [2, 4], []]
    attrs: *strings
    expect: error

  - name: invalid-labels
    description: Exactly one list of labels must be given. ONNX demands no error.
    advisory: true
    shapes: [[2, 2]]
    matrix: {labels: [{strings: null, integers: null}, {strings: [a, b], integers: [1, 2]}]}
    attrs: {classlabels_strings: $labels.strings, classlabels_int64s: $labels.integers}
    expect: error
