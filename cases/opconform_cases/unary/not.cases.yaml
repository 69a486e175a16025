op: Not
cases:
  - name: worked
    description: Each truth value is flipped.
    inputs: [{values: [true, false]}]
    expect: [{values: [false, true]}]

  - {name: tails, from: asin.cases.yaml}
  - {name: shapes, from: asin.cases.yaml}
  - {name: constant, from: asin.cases.yaml}
  - {name: layouts, from: asin.cases.yaml}

  - name: uniform-blocks
    description: Whole vectors of one value, which a bitwise shortcut may mistake.
    matrix: {value: [true, false]}
    inputs: [{shape: [131], fill: {constant: $value}}]

  - name: shared-among-threads
    description: Every result is true, so that even one element left out of the shares shows.
    inputs: [{shape: [259, 257], values: false}]

  - {name: round-sizes, from: asin.cases.yaml}
  - {name: past-the-grid, from: asin.cases.yaml}

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [bool]
    inputs: [{shape: [$n]}]

  - {name: large, from: asin.cases.yaml}
