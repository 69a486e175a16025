op: Or
cases:
  - name: worked
    description: The truth table, as a column against a row.
    inputs: [{values: [[false], [true]]}, {values: [false, true]}]
    expect: [{values: [[false, true], [true, true]]}]

  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}
  - {name: special-constants, from: and.cases.yaml}
  - {name: scalars, from: and.cases.yaml}
  - {name: every-pair, from: and.cases.yaml}
  - {name: shapes-differ, from: ../shared/binary.yaml}

  - name: shared-among-threads
    description: Every result is true, so that even one element left out of the shares shows.
    inputs: [{shape: [259, 257], values: false}, {shape: [259, 257], values: true}]

  - {name: fast-paths, from: and.cases.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}
  - {name: every-tail, from: and.cases.yaml}
  - {name: stretched-in-the-middle, from: and.cases.yaml}
