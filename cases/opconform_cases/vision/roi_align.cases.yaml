op: RoiAlign
opset: 21  # opset 22 adds only bfloat16, and some runtimes have no kernel for it
cases:
  - name: worked
    description: Each bin has one sample, halfway down the image and on a column's centre.
    inputs: [{values: [[[[1, 2], [3, 4]]]]}, {values: [[0, 0, 2, 2]]}, {values: [0]}]
    attrs: {output_width: 2, sampling_ratio: 1}
    expect: [{values: [[[[2, 3]]]]}]

  - name: forms
    description: Both modes and both shifts, with fixed and adaptive sampling. Some regions reach past the image.
    matrix: {mode: [avg, max], shift: [half_pixel, output_half_pixel], ratio: [0, 2]}
    inputs: [{shape: [3, 5, 11, 14]}, {shape: [12, 4]}, {}]
    attrs:
      {mode: $mode, coordinate_transformation_mode: $shift, sampling_ratio: $ratio, output_height: 2, output_width: 3,
       spatial_scale: 0.3}

  - name: small-regions
    description: Only `output_half_pixel` widens a region to one pixel.
    matrix: {shift: [half_pixel, output_half_pixel]}
    inputs: [{shape: [1, 2, 6, 6]}, {values: [[2.1, 2.2, 2.4, 2.9], [1, 1, 1, 1], [3, 0.2, 3.25, 5]]}, {}]
    attrs: {coordinate_transformation_mode: $shift, sampling_ratio: 2, output_height: 2, output_width: 2}

  - name: whole-bins
    description: A bin of exactly 2 pixels has 2 samples, and not 3.
    inputs: [{shape: [1, 2, 9, 9]}, {values: [[4, 8, 28, 24], [1, 1, 25, 17]]}, {}]
    attrs: {output_height: 2, output_width: 3, spatial_scale: 0.25, sampling_ratio: 0}

  - name: nearly-whole-bins
    description: With a scale that is rounded, a bin of 2 pixels may have 2 samples or 3, and one of no pixels 0 or 1.
    inputs: [{shape: [1, 2, 9, 9]}, {values: [[10, 10, 70, 50], [3, 3, 3, 43]]}, {}]
    attrs: {output_height: 2, output_width: 3, spatial_scale: 0.1, sampling_ratio: 0}

  - name: outside
    description: Samples up to a pixel outside the image take its border. Those beyond count as 0.
    matrix: {mode: [avg, max]}
    inputs:
      - {shape: [1, 2, 4, 5]}
      - {values: [[-3.1, -2.3, 8.2, 7.4], [-9, -9, -4, -4], [4.3, 3.2, 5.4, 4.4], [-0.4, -0.4, 0.7, 0.9]]}
      - {}
    attrs: {mode: $mode, output_height: 3, output_width: 3, sampling_ratio: 3}

  - name: no-area
    description: Adaptive sampling gives a region without area no samples.
    inputs: [{shape: [1, 2, 4, 5]}, {values: [[1, 1, 1, 1], [1, 1, 3, 1], [0, 0, 3, 3]]}, {}]
    attrs: {sampling_ratio: 0}

  - name: negative-pixels
    description: A maximum that starts from 0 loses these.
    inputs: [{shape: [1, 3, 8, 8], fill: {uniform: [-2, -1]}}, {values: [[1.2, 1.3, 6.1, 5.9]]}, {}]
    attrs: {mode: max, output_height: 2, output_width: 2}

  - name: defaults
    description: By default there is one bin, with as many samples as it has pixels. The channels pass a vector's width.
    inputs: [{shape: [2, 35, 20, 23]}, {}, {}]

  - name: tails
    description: More than 4,096 elements, in rows and blocks that leave tails.
    inputs: [{shape: [1, 9, 12, 12]}, {shape: [11, 4], fill: {uniform: [0, 12]}}, {}]
    attrs: {output_height: 7, output_width: 7, sampling_ratio: 2}

  - name: special
    description: A NaN or an infinity reaches the bins that sample it.
    inputs: [{values: [[[[1, nan], [3, 4]], [[1, inf], [3, 4]], [[1, 2], [-inf, 4]]]]}, {values: [[0.3, 0.3, 1.5, 1.5]]}, {}]
    attrs: {sampling_ratio: 1}

  - name: versions
    description: Opset 10 does not shift by half a pixel, and opset 16 does.
    opsets: [10, 16]
    inputs: [{shape: [2, 2, 7, 8]}, {}, {}]
    attrs: {output_height: 3, output_width: 2, sampling_ratio: 0}

  - name: dtypes
    description: The positions need more digits than the half types have.
    dtypes: [float16, float64]
    inputs: [{shape: [1, 2, 40, 50]}, {}, {}]
    attrs: {output_height: 3, output_width: 3, sampling_ratio: 2}

  - name: latest-version
    description: Opset 22, which adds bfloat16.
    opset: 22
    dtypes: [float32, bfloat16]
    inputs: [{shape: [1, 2, 40, 50]}, {}, {}]
    attrs: {output_height: 3, output_width: 3, sampling_ratio: 2}

  - name: no-regions
    description: A detector may find nothing.
    inputs: [{shape: [1, 2, 4, 5]}, {shape: [0, 4]}, {}]

  - name: detector
    description: The size of a Mask R-CNN head.
    tier: full
    inputs: [{shape: [1, 256, 50, 68]}, {shape: [100, 4]}, {}]
    attrs: {output_height: 7, output_width: 7, sampling_ratio: 2, spatial_scale: 0.0625}
