op: Softmax
cases:
  - name: worked
    description: Weights of 1 and 3 share out as a quarter and three quarters.
    dtypes: [float32, float64]
    inputs: [{values: [[0, 1.0986122886681098], [5, 5]]}]
    expect: [{values: [[0.25, 0.75], [0.5, 0.5]]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 33, 63, 65, 127, 129, 257]}
    inputs: [{shape: [3, $n], fill: {normal: [0, 3]}}]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, spike]

  - name: long
    description: Primes past likely block sizes, with the maximum in the last, first and middle block.
    shapes: [[3, 1031], [3, 4099]]
    dtypes: [float32, float16]
    fills: [spike]

  - name: many-rows
    description: More rows than one tile holds, in a batch of them.
    shapes: [[67, 64], [67, 67], [2, 3, 5, 7]]

  - name: long-and-flat
    description: Every element counts, and a total kept in a half type stops growing.
    shapes: [[2, 4099]]
    dtypes: [float32, float16, bfloat16]

  - name: precision
    description: Short rows, where a rough exponential or reciprocal has nowhere to hide.
    shapes: [[64, 7]]
    dtypes: [float32, float16, bfloat16]
    fills: [{normal: [0, 2]}]

  - name: far-from-zero
    description: Without the maximum subtracted, or with one that starts at 0, exp leaves its range.
    dtypes: [float32, float16]
    matrix: {mean: [1000, -1000]}
    inputs: [{shape: [3, 19], fill: {normal: [$mean, 2]}}]

  - name: below-any-mask
    description: A maximum that starts at -10000 or -65504 is never replaced.
    inputs: [{shape: [2, 5], fill: {normal: [-100000, 2]}}]

  - name: wide-gaps
    description: The maximum must be each row's own, and take in every element of it.
    shapes: [[37, 35]]
    dtypes: [float32, float16]
    fills: [{normal: [0, 300]}]

  - name: wide-gaps-elsewhere
    description: The same down columns, and across the blocks of a long row.
    shapes: [[3, 1031]]
    fills: [{normal: [0, 1000]}]
    axes: [0, 1]

  - name: rising
    description: The maximum grows at every step, so an online kernel must rescale at every step.
    shapes: [[2, 131]]
    fills: [arange]

  - name: small-weights
    description: Weights far below 1 keep their relative accuracy, down to where they vanish.
    inputs: [{values: [0, -10, -20, -40, -60, -80, -86, -105, -200]}]

  - name: one-nan
    description: A NaN reaches every element of its row through the sum.
    dtypes: [float32, float64]
    inputs: [{values: [[nan, 0], [0, nan]]}]
    expect: [{values: [[nan, nan], [nan, nan]]}]

  - name: masks
    description: A masked element gets no weight, whichever large negative number marks it.
    matrix: {mask: [-inf, -3.4028234e38, -1e9]}
    inputs: [{values: [[$mask, 3, $mask, 3]]}]
    expect: [{values: [[0, 0.5, 0, 0.5]]}]

  - name: masked-first-block
    description: An online kernel that has seen only -inf must not subtract it from itself.
    dtypes: [float32, float16]
    inputs:
      - values: [-inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf,
                 -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf, -inf,
                 -inf, -inf, -inf, -inf, -inf, 1, 2]

  - name: huge-logits
    description: Kernels that scale by log2(e) before they subtract the maximum cannot do these.
    inputs: [{values: [[1e38, 0, 1e38], [-3e38, -3e38, -3e38]]}]

  - name: special-values
    description: NaN and infinities first, in the middle and last, and rows of nothing but -inf.
    opset: 18
    shapes: [[13, 19]]
    dtypes: [float32, float16]
    fills: [special]

  - name: special-values-in-columns
    description: Down columns, the lanes of a vector belong to different results.
    shapes: [[5, 26]]
    fills: [special]
    attrs: {axis: 0}

  - name: every-axis
    description: Before opset 13 the input is flattened at the axis; from 13 it is not.
    shapes: [[2, 3, 5]]
    opsets: [11, 13]
    axes: all

  - name: default-axis
    description: The default axis was 1 before opset 13, and is the last from then on.
    shapes: [[2, 3, 5]]
    opsets: [11, 12, 13]

  - name: high-rank
    description: A middle axis, and one of size 1, counted from the end.
    shapes: [[2, 3, 1, 4, 2, 3]]
    opsets: [11, 18]
    axes: [-3, -4]

  - name: columns
    description: Along an inner axis a kernel vectorizes across the results, with tails both ways.
    shapes: [[2, 35, 37]]
    dtypes: [float32, float16]
    attrs: {axis: 1}

  - name: vector
    description: A single row has no batch axis.
    shapes: [[1], [19]]

  - name: empty
    description: A zero along the axis, and across it.
    shapes: [[0, 3], [2, 0]]
    opsets: [11, 18]

  - name: constant
    description: A runtime may fold a constant input with other code than its kernel.
    inputs: [{shape: [2, 3, 5], constant: true}]
    opsets: [11, 18]

  - name: axis-out-of-range
    description: A matrix has no axis 2 or -3.
    advisory: true
    shapes: [[2, 3]]
    axes: [2, -3]
    expect: error

  - name: maximum-of-long-rows
    description: The maximum takes in the tail and the later blocks, and none of the zeros that pad them.
    shapes: [[131, 67], [7, 4099]]
    fills: [{normal: [0, 1000]}, {normal: [-200, 2]}]

  - name: wide-columns
    description: Several tiles of columns, each longer than an unrolled loop.
    shapes: [[67, 131]]
    attrs: {axis: 0}

  - name: masked-long-start
    description: 1,024 times -inf and then 1, 2, 3, so that even a large first block is wholly masked.
    dtypes: [float32, float16]
    inputs: [{file: masked_start.npy}]

  - name: row-past-shared-memory
    description: A row too long to stay in registers or shared memory takes another kernel.
    shapes: [[3, 66001]]
    fills: [spike]

  - name: below-any-stand-in
    description: A maximum that starts at -1e9 or -1e30 is too high. Powers of two scale exactly.
    dtypes: [float32]
    matrix: {logit: [-17179869184, -1.2676506002282294e30]}
    inputs: [{shape: [2, 4], fill: {constant: $logit}}]
    expect: [{shape: [2, 4], values: 0.25}]
    tolerance: {rtol: 1e-5}

  - name: round-sizes
    description: Small counts, powers of two and model widths, as the length of a row and as the number of rows.
    shapes: [[4096, 4], [2048, 5], [1024, 6], [768, 10], [512, 11], [384, 12], [256, 13], [128, 14],
             [8192, 2], [1000, 8], [96, 16], [160, 20], [64, 24], [32, 32], [80, 48], [48, 64],
             [40, 80], [24, 96], [20, 128], [17, 160], [16, 197], [15, 256], [14, 320], [13, 384],
             [12, 512], [11, 601], [10, 768], [9, 1000], [8, 1024], [7, 1536], [6, 2048], [5, 3072],
             [4, 4096], [4, 5120], [3, 8192], [2, 12288], [1, 768]]
    fills: [{normal: [-120, 2]}]  # far below any zeros that pad a block

  - name: round-columns
    description: The same along a middle axis, for its length and for the sizes before and after it.
    shapes: [[1, 4, 1024], [3, 6, 256], [4, 8, 128], [2, 10, 64], [1, 12, 32], [1, 14, 768],
             [2, 16, 12], [32, 32, 4], [1, 96, 6], [1, 256, 32], [1, 512, 16], [2, 1024, 8],
             [1, 4096, 4], [2, 64, 64], [3, 128, 2]]
    fills: [{normal: [-120, 2]}]
    attrs: {axis: 1}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[5, 8], [4, 30], [9, 64], [3, 100], [4, 264], [2, 2048]]
    dtypes: [float16, bfloat16]
    fills: [{normal: [0, 2]}]

  - name: doubles
    description: float64 has its own loops for long rows and columns, and its own range for exp.
    shapes: [[35, 264]]
    dtypes: [float64]
    fills: [{normal: [-1000, 3]}]
    axes: [0, 1]

  - name: ends-of-round-rows
    description: The first, middle and last element each decide a row that fills its blocks.
    shapes: [[3, 2048], [3, 4096], [3, 32000]]
    fills: [spike]

  - name: wide-gaps-in-round-rows
    description: The kernel for each range of lengths must take its maximum over the whole row.
    shapes: [[32, 8], [64, 32], [32, 128], [32, 256], [32, 512], [32, 1024], [16, 2048], [8, 8192]]
    fills: [{normal: [0, 1000]}]

  - name: wide-gaps-of-dtypes
    description: The same in the other dtypes, and near the least float16.
    shapes: [[16, 264]]
    dtypes: [float16, bfloat16, float64]
    fills: [{normal: [0, 3000]}, {uniform: [-65000, -60000]}]

  - name: past-float16
    description: bfloat16 logits need not fit float16.
    shapes: [[5, 19]]
    dtypes: [bfloat16]
    fills: [{uniform: [7e4, 2e5]}]

  - name: subnormal-results
    from: log_softmax.cases.yaml
    description: Where one element all but takes the row, the weight of the other is a float16 subnormal.

  - name: special-values-elsewhere
    description: NaN and infinities in the other dtypes, and across the blocks of a long row.
    shapes: [[13, 1031]]
    dtypes: [bfloat16, float32]
    fills: [special]

  - name: sizes-of-one
    description: Dimensions of 1 around the axis, and equal sizes that hide a wrong one.
    shapes: [[1, 5, 1], [4, 4, 4, 4]]
    axes: [1]
    opsets: [11, 13]

  - name: past-the-grid
    description: More rows or columns than a grid has blocks, and more elements than a capped grid has threads.
    shapes: [[70001, 15], [70001, 2, 2], [1, 2, 70001]]
    attrs: {axis: 1}

  - name: past-the-partial-sums
    description: One row has more blocks than a second pass has threads.
    shapes: [[270001]]
    fills: [spike]

  - name: halves-at-large-sizes
    description: The half types have their own kernels for very many rows and for very long ones.
    shapes: [[66001, 3], [3, 66001]]
    dtypes: [float16, bfloat16]
    fills: [spike]

  - name: columns-of-bfloat16
    description: bfloat16 has its own loop along a middle axis.
    shapes: [[2, 35, 40]]
    dtypes: [bfloat16]
    attrs: {axis: 1}

  - name: flattened-in-blocks
    description: Before opset 13 a row spans the later axes, however long that makes it.
    opset: 11
    shapes: [[3, 20, 67]]
    dtypes: [float32, float16]

  - name: padded-rows
    description: Hundreds of masked elements at the start, in the middle or at the end of a row.
    dtypes: [float32, bfloat16]
    inputs: [{file: ../product/padding_addends.npy}]

  - name: layouts-of-whole-vectors
    description: Rows that fill whole vectors need be neither adjacent nor aligned.
    shapes: [[2, 8, 32]]
    layouts: [transposed, strided, unaligned]
    axes: [1, 2]

  - name: more-tails
    description: The lengths that the quick tier leaves out, in the other float types too.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [3, $n], fill: {normal: [0, 3]}}]

  - name: every-dtype-and-axis
    description: The hard inputs again in every dtype, along each axis.
    tier: full
    shapes: [[13, 5, 19]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [special, extremes]
    axes: all

  - name: vocabulary
    description: A row as long as a language model's vocabulary.
    tier: full
    shapes: [[3, 131101]]
    dtypes: [float32, float16, bfloat16]
    fills: [spike]

  - name: layouts
    description: The same values, placed otherwise in memory.
    tier: full
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    axes: [0, 1]

  - name: real-vocabulary
    description: The vocabulary of a large model, in which the companion shows a lost logit at either end.
    shapes: [[1, 262144]]

  - name: real-vocabulary-in-halves
    description: The same in the half types, for several rows.
    tier: full
    shapes: [[2, 256000]]
    dtypes: [float16, bfloat16]

  - name: first-opsets
    from: ../shared/versions.yaml
