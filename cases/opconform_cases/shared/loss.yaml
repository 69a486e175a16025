cases:
  - name: reductions
    description: Each reduction, with and without weights and ignored labels. A mean divides by the weights that count.
    matrix: {reduction: [none, sum, mean], weights: [null, {}], ignore: [null, -100]}
    inputs: [{shape: [19, 7], fill: &scores {normal: [-2, 2]}}, {}, $weights]
    attrs: {reduction: $reduction, ignore_index: $ignore}

  - name: ignored-class
    description: The ignored label may be a class, even 0, or lie just past the last.
    matrix: {ignore: [0, 5]}
    inputs: [{shape: [23, 5], fill: *scores}, {dtype: int32}, {}]
    attrs: {ignore_index: $ignore}

  - name: all-ignored
    description: The losses and their sum are 0. Their mean is 0 / 0, which ONNX leaves open.
    matrix: {reduction: [none, sum, mean]}
    inputs: [{shape: [4, 3]}, {fill: {constant: -100}}]
    attrs: {reduction: $reduction, ignore_index: -100}

  - name: more-axes
    description: The classes are on axis 1, and not the last, even if the two have one size.
    shapes: [[2, 9, 9], [2, 3, 19, 131], [2, 2, 3, 1, 8]]
    inputs: [{fill: *scores}, {}, {}]
    attrs: {reduction: none}

  - name: classes
    description: One class, whole vectors of them, tails, and more than 8 bits can name.
    shapes: [[3, 1], [8, 64], [67, 131], [9, 1031]]
    inputs: [{fill: *scores}, {}]
    attrs: {reduction: none}

  - name: last-class
    description: The label, and the greatest score, are in the tail of the row.
    inputs: [{shape: [3, 4135], fill: {spike: last}}, {fill: {constant: 4134}}]
    attrs: {reduction: none}

  - name: many-samples
    description: A mean over more samples than a block has, which must not be a mean of the blocks' means.
    dtypes: [float32, float16]
    inputs: [{shape: [4135, 3], fill: *scores}, {}, {}]
    attrs: {ignore_index: 1}

  - name: dtypes
    description: Half types add up in float32.
    dtypes: [float16, bfloat16, float64]
    matrix: {reduction: [none, mean]}
    inputs: [{shape: [37, 11], fill: *scores}, {}]
    attrs: {reduction: $reduction}

  - name: ignored-nan
    description: An ignored sample may hold anything, which a mask's product would keep.
    inputs: [{values: [[-1, -2], [nan, nan], [-inf, -inf], [-3, -inf]]}, {values: [1, -100, -100, 0]}]
    attrs: {ignore_index: -100}

  - name: impossible-label
    description: A label of no probability has an infinite loss, and a NaN stays one.
    inputs: [{values: [[-1, -inf], [nan, -1], [-1, -2]]}, {values: [1, 0, 1]}]
    attrs: {reduction: none}

  - name: small-weights
    description: Losses below the normal range of float16 are not flushed.
    dtypes: [float16]
    inputs: [{shape: [9, 3]}, {}, {values: [2e-5, 3e-5, 0]}]
    attrs: {reduction: none}

  - name: no-samples
    description: There are no losses, and their sum is 0.
    matrix: {reduction: [none, sum]}
    inputs: [{shape: [0, 3]}, {}]
    attrs: {reduction: $reduction}

  - name: versions
    description: Each version gives the same result.
    tier: full
    opsets: [12, 13]
    inputs: [{shape: [5, 4, 3], fill: *scores}, {}, {}]
    attrs: {ignore_index: -1}

  - name: vocabulary
    description: Real vocabularies, whose labels pass 16 bits, with some tokens as padding.
    tier: full
    shapes: [[33, 50257], [9, 151936]]
    dtypes: [float32, float16]
    matrix: {reduction: [none, mean]}
    inputs: [{fill: {normal: [0, 4]}}, {}]
    attrs: {reduction: $reduction, ignore_index: -100}

  - name: pixels
    description: A segmentation's loss, over more pixels than float16 can count.
    tier: full
    dtypes: [float32, float16]
    matrix: {ignore: [null, 255]}
    inputs: [{shape: [2, 19, 192, 192], fill: *scores}, {}]
    attrs: {ignore_index: $ignore}
