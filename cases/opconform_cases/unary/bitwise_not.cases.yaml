op: BitwiseNot
cases:
  - name: worked
    description: In two's complement the result is -1 - x.
    dtypes: [int8]
    inputs: [{values: [0, 5, -1, -128]}]
    expect: [{values: [-1, -6, 0, 127]}]

  - name: worked-unsigned
    description: Without a sign it is the greatest value minus x.
    dtypes: [uint8]
    inputs: [{values: [0, 5, 255]}]
    expect: [{values: [255, 250, 0]}]

  - {name: tails, from: asin.cases.yaml}
  - {name: shapes, from: asin.cases.yaml}

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[3, 47]]
    dtypes: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]

  - {name: constant, from: asin.cases.yaml}
  - {name: layouts, from: asin.cases.yaml}

  - name: extremes
    description: Every bit counts, past the reach of a float or of 32 bits.
    shapes: [[263]]
    dtypes: [int32, int64, uint32, uint64]
    fills: [extremes]

  - name: exhaustive
    description: Every value of the narrow dtypes.
    dtypes: [int8, int16, uint8, uint16]
    fills: [exhaustive]

  - {name: shared-among-threads, from: floor.cases.yaml}
  - {name: round-sizes, from: asin.cases.yaml}
  - {name: past-the-grid, from: asin.cases.yaml}

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    inputs: [{shape: [$n]}]

  - {name: large, from: asin.cases.yaml}

  - name: constant-corners
    description: Folding must treat the corners as the kernel does.
    tier: full
    dtypes: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [extremes]
    inputs: [{shape: [13, 19], constant: true}]
