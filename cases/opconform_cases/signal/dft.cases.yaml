op: DFT
cases:
  - name: worked
    description: The sum comes first, and the forward transform turns clockwise.
    inputs: [{values: [[[1], [2], [3], [4]]]}]
    expect: [{values: [[[10, 0], [-2, 2], [-2, 0], [-2, -2]]]}]

  - name: lengths
    description: Powers of two, mixed radices and primes take different algorithms.
    matrix: {n: [1, 12, 64, 97], inverse: [0, 1]}
    inputs: [{shape: [3, $n, 2]}]
    attrs: {inverse: $inverse}

  - name: real
    description: A real signal's spectrum has n / 2 + 1 bins on one side.
    matrix: {form: [{n: 16, onesided: 1}, {n: 15, onesided: 1}, {n: 10, onesided: 0}]}
    inputs: [{shape: [2, $form.n, 1]}]
    attrs: {onesided: $form.onesided}

  - name: to-real
    description: The inverse of a one-sided spectrum has an even length, unless it is given. A shorter one uses fewer bins.
    matrix: {length: [null, 17, 11]}
    inputs: [{shape: [2, 9, 2]}]
    attrs: {onesided: true, inverse: true, dft_length: $length}

  - name: resized
    description: A signal is cut or padded to the length, by which the inverse then divides.
    matrix: {form: [{length: 6, inverse: 0}, {length: 16, inverse: 0}, {length: 13, inverse: 1}]}
    inputs: [{shape: [2, 10, 2]}]
    attrs: {dft_length: $form.length, inverse: $form.inverse}

  - name: axes
    description: A negative axis counts the last one, which holds the parts of a number.
    opsets: [17, 20]
    axes: [0, -2]
    inputs: [{shape: [3, 4, 5, 2]}]

  - name: default-axis
    description: The default axis is 1 at opset 17, and -2 from opset 20.
    opsets: [17, 20]
    inputs: [{shape: [2, 4, 6, 2]}]

  - name: impulse
    description: One late sample shows the error of each twiddle factor.
    matrix: {n: [400, 512]}
    inputs: [{shape: [1, $n, 1], fill: {spike: last}}]

  - name: inner-axis
    description: An axis that is neither the first nor the second, counted from either end.
    opset: 17
    axes: [3, -2]
    inputs: [{shape: [2, 3, 2, 5, 2]}]

  - name: tails
    description: More than 4,096 elements, in rows and blocks that leave tails.
    inputs: [{shape: [67, 33, 2]}]

  - name: no-signals
    description: An empty batch.
    inputs: [{shape: [0, 4, 2]}]

  - name: subnormal
    description: Results that are subnormal in float16.
    inputs: [{shape: [2, 4, 2], dtype: float16, fill: {uniform: [-1e-5, 1e-5]}}]

  - name: overflow
    description: A sum that float16 can't hold is infinite.
    inputs: [{dtype: float16, values: [[[60000], [50000]]]}]

  - name: dtypes
    description: The other types.
    dtypes: [float16, bfloat16, float64]
    inputs: [{shape: [2, 24, 2]}]

  - name: real-inverse
    description: The inverse of a real spectrum is complex.
    tier: full
    inputs: [{shape: [2, 12, 1]}]
    attrs: {inverse: true}

  - name: special
    description: A NaN or an infinity stays in its own signal.
    tier: full
    inputs: [{values: [[[1], [nan], [3], [4]], [[1], [2], [3], [4]], [[inf], [2], [3], [4]]]}]

  - name: long
    description: Real sizes, with signals that do and do not average to 0.
    tier: full
    matrix: {n: [1000, 4096, 4099], low: [-1, 0]}
    inputs: [{shape: [2, $n, 2], fill: {uniform: [$low, 1]}}]
