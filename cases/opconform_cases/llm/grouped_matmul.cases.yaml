op: GroupedMatMul
opset: 29
cases:
  - name: worked
    description: Each choice of each token gets the weights and the bias of its group.
    inputs:
      - {values: [[1, 2], [3, 4]]}
      - {values: [[[1], [10]], [[100], [1000]]]}
      - {values: [[1, 0], [1, 1]]}
      - {values: [[0.5], [0.25]]}
    expect: [{values: [[[2100.25], [21.5]], [[4300.25], [4300.25]]]}]

  - name: tails
    description: Tokens, terms and columns that leave tails, and that leave none.
    matrix:
      s:
        - {m: 1, k: 67, n: 35, g: 4, s: 2}
        - {m: 37, k: 19, n: 131, g: 3, s: 1}
        - {m: 9, k: 7, n: 9, g: 23, s: 19}
        - {m: 32, k: 64, n: 64, g: 2, s: 2}
    inputs: [{shape: [$s.m, $s.k]}, {shape: [$s.g, $s.k, $s.n]}, {shape: [$s.m, $s.s]}]

  - name: transposed
    description: Only the last two axes of the weights are swapped, whether they are square or not.
    matrix: {n: [9, 21], bias: [null, {}]}
    inputs: [{shape: [7, 9]}, {shape: [3, $n, 9]}, {shape: [7, 2], dtype: int32}, $bias]
    attrs: {transB: true}

  - name: routing
    description: All tokens choose one group, the last, or the same group twice. Other groups are empty.
    matrix: {groups: [{constant: 0}, {constant: 4}, {uniform: [1, 3]}]}
    inputs: [{shape: [133, 5]}, {shape: [5, 5, 6]}, {shape: [133, 2], fill: $groups}, {}]

  - name: many-groups
    description: More groups than 8 bits can name.
    inputs: [{shape: [40, 3]}, {shape: [300, 3, 4]}, {shape: [40, 4]}, {}]

  - name: dtypes
    description: Half types add up in float32.
    dtypes: [float16, bfloat16, float64]
    matrix: {bias: [null, {}]}
    inputs: [{shape: [5, 131]}, {shape: [3, 131, 9]}, {shape: [5, 2]}, $bias]

  - name: long-sums
    description: Sums of small integers are exact, so a dropped term shows.
    dtypes: [float32, float16]
    inputs: [{shape: [2, 4135], fill: exact}, {shape: [2, 4135, 3], fill: exact}, {shape: [2, 2]}]

  - name: full-precision
    description: Odd 12-bit numbers lose a digit in TF32.
    inputs: [{shape: [5, 16], fill: odd}, {shape: [2, 16, 8], fill: sparse}, {}]

  - name: small-results
    description: Results below the normal range of float16 are not flushed.
    dtypes: [float16]
    inputs: [{shape: [5, 4], fill: {normal: [0, 2e-5]}}, {shape: [2, 4, 8]}, {}]

  - name: special-values
    description: A NaN or an infinity in a token stays in that token's results.
    inputs: [{shape: [13, 7], fill: special}, {shape: [3, 7, 4]}, {shape: [13, 2]}]

  - name: unused-nan
    description: The weights of a group that nobody chose are not read, which a mask's product misses.
    inputs: [{values: [[1, 2]]}, {values: [[[nan], [inf]], [[3], [4]]]}, {values: [[1]]}, {values: [[nan], [1]]}]

  - name: empty
    description: No tokens, no choices, and no terms, which leaves the bias.
    matrix: {s: [{m: 0, k: 3, s: 2}, {m: 2, k: 3, s: 0}, {m: 2, k: 0, s: 2}]}
    inputs: [{shape: [$s.m, $s.k]}, {shape: [2, $s.k, 4]}, {shape: [$s.m, $s.s]}, {}]

  - name: experts
    description: A layer of experts, as it decodes and as it reads a prompt.
    tier: full
    dtypes: [float32, bfloat16]
    matrix: {tokens: [1, 131]}
    inputs: [{shape: [$tokens, 2048]}, {shape: [8, 512, 2048], fill: {normal: [0, 0.02]}}, {shape: [$tokens, 2]}]
    attrs: {transB: true}
