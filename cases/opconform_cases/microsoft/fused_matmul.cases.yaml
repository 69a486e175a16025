op: FusedMatMul
cases:
  - name: worked
    description: B is transposed, and the product is halved.
    inputs: [{values: [[1, 2]]}, {values: [[3, 4], [5, 6]]}]
    attrs: {transB: true, alpha: 0.5}
    expect: [{values: [[5.5, 8.5]]}]

  - name: transposes
    description: Each pair of transposes, with a B that is fed or is packed ahead of time.
    matrix: {a: [false, true], b: [false, true], constant: [false, true]}
    inputs: [{shape: [2, 17, 17]}, {shape: [17, 17], constant: $constant}]
    attrs: {transA: $a, transB: $b, alpha: -0.3}

  - name: batch-transposes
    description: The first axis moves behind the batch axes, before the last two are swapped.
    matrix: {batch: [{a: true, b: false}, {a: false, b: true}, {a: true, b: true}], swapped: [false, true]}
    inputs: [{shape: [5, 2, 3, 7]}, {}]
    attrs: {transBatchA: $batch.a, transBatchB: $batch.b, transA: $swapped, transB: $swapped}

  - name: batch-transposes-of-cubes
    description: Where all sizes are equal, a transpose that is left out still gives a result.
    shapes: [[3, 3, 3]]
    attrs: {transBatchA: true, transBatchB: true}

  - name: small-halves
    description: Results may be subnormal in float16.
    inputs: [{shape: [5, 3], fill: {normal: [0, 1e-4]}}, {shape: [3, 75]}]
    attrs: {alpha: 0.25}
    dtypes: [float16]

  - name: scores
    description: The scaled product of queries and keys, in every dtype.
    inputs: [{shape: [2, 3, 5, 33]}, {shape: [2, 3, 9, 33]}]
    attrs: {transB: true, alpha: 0.125}
    dtypes: [float16, bfloat16, float32, float64]

  - name: shapes
    description: Vectors, which no transpose changes, batches that broadcast, and sums of nothing.
    matrix:
      size:
        - {a: [7], b: [3, 7]}
        - {a: [2, 3, 7], b: [7]}
        - {a: [2, 3, 3, 8], b: [2, 1, 16, 8]}
        - {a: [3, 0], b: [2, 0]}
        - {a: [0, 3], b: [2, 3]}
        - {a: [65543, 2], b: [2, 2]}
    inputs: [{shape: $size.a}, {shape: $size.b}]
    attrs: {transB: true, alpha: 3}

  - name: long-sum
    description: Small integers add up exactly, so one lost term of a long sum shows.
    inputs: [{shape: [3, 4099]}, {shape: [4099, 5]}]
    fills: [exact]

  - name: corners
    description: NaN and the infinities reach their own rows alone, and every magnitude is multiplied.
    inputs: [{shape: [13, 19]}, {shape: [19, 3], fill: uniform}]
    fills: [special, extremes]

  - name: model-size
    description: The scores of a prompt, in blocks that threads share out.
    tier: full
    inputs: [{shape: [1, 12, 257, 64]}, {shape: [1, 12, 257, 64]}]
    attrs: {transB: true, alpha: 0.125}
