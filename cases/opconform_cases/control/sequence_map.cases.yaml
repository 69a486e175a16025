op: SequenceMap
cases:
  - name: worked
    description: A tensor goes whole to every run of the body.
    inputs: [{sequence: [{values: [1, 2]}, {values: [[3], [4]]}]}, {values: [10, 20]}]
    attrs: &difference {body: {inputs: [a, b], nodes: [{op: Sub, inputs: [a, b], outputs: [y]}]}}
    expect: [{sequence: [{values: [-9, -18]}, {values: [[-7, -17], [-6, -16]]}]}]

  - name: two-sequences
    description: A second sequence goes item by item.
    inputs:
      - {sequence: [{shape: [2, 19, 136]}, {shape: [9, 67]}, {shape: [0]}]}
      - {sequence: [{shape: [2, 1, 136]}, {shape: [9, 67]}, {shape: [1]}]}
    attrs: *difference

  - name: alike-items
    description: Items of one shape, so that any of them could be taken for another.
    inputs: [&items {sequence: [{shape: [3]}, {shape: [3]}, {shape: [3]}]}, *items]
    attrs: *difference

  - name: two-outputs
    description: Each output of the body gives a sequence, of its own dtype.
    inputs: [{sequence: [{shape: [13, 3], fill: special}, {shape: [2, 5]}]}]
    attrs:
      body:
        inputs: [x]
        nodes: [{op: Neg, inputs: [x], outputs: [y]}, {op: IsNaN, inputs: [x], outputs: [z]}]
        outputs: [y, z]

  - name: empty
    description: An empty sequence gives an empty one.
    inputs: [{sequence: []}, {shape: [2]}]
    attrs: *difference

  - name: dtypes
    description: Every dtype to its ends.
    dtypes: [float16, float32, float64, bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    inputs: [{sequence: [{shape: [2]}, {shape: [3, 47], fill: extremes}]}]
    attrs: &copying {body: {inputs: [x], nodes: [{op: Identity, inputs: [x], outputs: [y]}]}}

  - name: strings
    description: Strings can't be copied as bytes.
    inputs: [{sequence: [{shape: [2]}, {shape: [3]}], dtype: string}]
    attrs: *copying
