op: And
cases:
  - name: worked
    description: The truth table, as a column against a row.
    inputs: [{values: [[false], [true]]}, {values: [false, true]}]
    expect: [{values: [[false, false], [false, true]]}]

  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}

  - name: special-constants
    description: Constants that an optimizer may drop or rewrite; their rank still counts.
    matrix: {c: [false, true]}
    inputs: [{shape: [19]}, {shape: [1, 1], fill: {constant: $c}, constant: true}]

  - name: scalars
    description: Each value of a scalar on the left, for which kernels have a short cut.
    matrix: {c: [false, true]}
    inputs: [{values: $c}, {shape: [67]}]

  - name: every-pair
    description: The whole truth table, in the vector body and in the tail.
    shapes: [[71]]
    fills: [exhaustive]

  - {name: shapes-differ, from: ../shared/binary.yaml}

  - name: shared-among-threads
    description: Every result is true, so that even one element left out of the shares shows.
    inputs: [{shape: [259, 257], values: true}, {shape: [259, 257], values: true}]

  - name: fast-paths
    description: Shapes that pick a kernel's special loops, or outgrow its grid or its copy of an operand.
    matrix:
      pair:
        - {a: [5, 1], b: [1, 5]}
        - {a: [3, 1031], b: [1031]}
        - {a: [2, 259, 2, 3], b: [259, 1, 1]}
        - {a: [259, 257], b: [259, 257]}
    inputs: [{shape: $pair.a}, {shape: $pair.b}]

  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}

  - name: every-tail
    description: Each side of every vector width, and a length that is split among threads.
    tier: full
    shapes: [[2], [3], [4], [5], [8], [9], [15], [17], [31], [32], [63], [64], [65], [127], [128],
             [129], [256], [257], [70001]]

  - name: stretched-in-the-middle
    description: An operand stretched along a middle axis does not simply repeat; here its rows surely differ.
    matrix: {pair: [{a: [3, 4, 19], b: [3, 1, 19]}, {a: [3, 1, 19], b: [3, 4, 19]}]}
    inputs: [{shape: $pair.a}, {shape: $pair.b}]
