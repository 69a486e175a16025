# In a resize `r`: x is the input's shape, and y the output's.
op: Resize
cases:
  - name: worked-nearest
    description: Doubling repeats each element.
    inputs: [{values: [[[[1, 2], [3, 4]]]]}]
    attrs: {scales: [1, 1, 1, 2]}
    expect: [{values: [[[[1, 1, 2, 2], [3, 3, 4, 4]]]]}]

  - name: worked-linear
    description: Doubling [0, 12] samples it at -1/4 to 5/4, at 0 to 1, or at 0 to 3/2.
    matrix:
      r:
        - {at: half_pixel, y: [0, 3, 9, 12]}
        - {at: align_corners, y: [0, 4, 8, 12]}
        - {at: asymmetric, y: [0, 6, 12, 12]}
    inputs: [{values: [[[[0, 12]]]]}]
    attrs: {sizes: [1, 1, 1, 4], mode: linear, coordinate_transformation_mode: $r.at}
    expect: [{shape: [1, 1, 1, 4], values: $r.y}]

  - name: worked-cubic
    description: Halfway between elements the weights are -3/32, 19/32, 19/32 and -3/32.
    inputs: [{values: [[[[0, 0, 32, 0, 0, 0]]]]}]
    attrs: {sizes: [1, 1, 1, 3], mode: cubic}
    expect: [{values: [[[[-3, 19, 0]]]]}]

  - name: worked-antialias
    description: Halving widens the triangle to weights of 1/8, 3/8, 3/8 and 1/8.
    inputs: [{values: [[[[0, 0, 8, 0, 0, 0]]]]}]
    attrs: {sizes: [1, 1, 1, 3], mode: linear, antialias: true}
    expect: [{values: [[[[1, 3, 0]]]]}]

  - name: worked-crop
    description: Samples at 1, 2 and 3, of which the last lies outside the input.
    inputs: [{values: [[[[10, 20, 30]]]]}]
    attrs:
      sizes: [1, 1, 1, 3]
      mode: linear
      coordinate_transformation_mode: tf_crop_and_resize
      roi: [0, 0, 0, 0.5, 1, 1, 1, 1.5]
      extrapolation_value: -1
    expect: [{values: [[[[20, 30, -1]]]]}]

  - name: worked-same-length
    description: A scale of 1.25 keeps a length of 2, and samples at -0.1 and 0.7.
    inputs: [{values: [[[[0, 10]]]]}]
    attrs: {scales: [1, 1, 1, 1.25], mode: linear}
    expect: [{values: [[[[0, 7]]]]}]

  - name: worked-aspect-ratio
    description: To fit a 1 x 2 image into 4 x 4 is to double it.
    inputs: [{values: [[[[1, 2]]]]}]
    attrs: {axes: [-2, -1], sizes: [4, 4], keep_aspect_ratio_policy: not_larger}
    expect: [{values: [[[[1, 1, 2, 2], [1, 1, 2, 2]]]]}]

  - name: worked-exclude-outside
    description: At 1/2 the tap at -1 is left out, so the weights are 19/35, 19/35 and -3/35.
    inputs: [{values: [[[[35, 0, 0, 0]]]]}]
    attrs: {sizes: [1, 1, 1, 2], mode: cubic, exclude_outside: true}
    expect: [{values: [[[[19, 0]]]]}]

  - name: defaults
    description: Nothing but scales, in every version; each axis has a scale of its own.
    opsets: [11, 13, 18, 19]
    shapes: [[2, 3, 4, 6]]
    matrix: {scales: [[1, 1, 2, 2], [1, 1, 0.5, 3]]}
    attrs: {scales: $scales}

  - name: defaults-with-sizes
    description: Nothing but sizes, up along one axis and down along the other.
    opsets: [11, 18]
    shapes: [[2, 3, 5, 7]]
    attrs: {sizes: [2, 3, 8, 3]}

  - name: nearest
    description: Each transformation with each rounding, at ratios that float32 holds exactly.
    matrix:
      at: &transformations [half_pixel, pytorch_half_pixel, align_corners, asymmetric]
      rounding: &roundings [round_prefer_floor, round_prefer_ceil, floor, ceil]
      r: [{x: [1, 2, 3, 2], y: [1, 2, 9, 8]}, {x: [1, 2, 6, 12], y: [1, 2, 3, 3]}]
    inputs: &input [{shape: $r.x}]
    attrs: &nearest {sizes: $r.y, coordinate_transformation_mode: $at, nearest_mode: $rounding}

  - name: nearest-ties
    description: Samples exactly on or between elements, which a rounded ratio puts just beside.
    opset: 18
    matrix:
      at: [half_pixel, asymmetric]
      rounding: *roundings
      r: [{x: [1, 1, 20, 14], y: [1, 1, 6, 46]}]
    inputs: *input
    attrs: *nearest

  - name: interpolated
    description: Each transformation under each filter, up, down and both at once.
    matrix:
      mode: &filters [linear, cubic]
      at: *transformations
      r:
        - {x: [2, 2, 3, 4], y: [2, 2, 7, 9]}
        - {x: [2, 2, 9, 11], y: [2, 2, 4, 7]}
        - {x: [1, 3, 2, 8], y: [1, 3, 4, 2]}
    inputs: *input
    attrs: &sized {sizes: $r.y, mode: $mode, coordinate_transformation_mode: $at}

  - name: old-opsets
    description: Where roi and scales were required inputs, and where they became optional.
    opsets: [11, 13]
    shapes: [[1, 2, 3, 4]]
    matrix: {mode: *filters}
    attrs: {scales: [1, 1, 2, 1.5], mode: $mode}

  - name: fractional-lengths
    description: The length is rounded down, but the given scale still places the samples.
    shapes: [[1, 2, 5, 7]]
    matrix:
      mode: &modes [nearest, linear, cubic]
      at: [half_pixel, half_pixel_symmetric, asymmetric]
    attrs: {scales: [1, 1, 1.7, 0.65], mode: $mode, coordinate_transformation_mode: $at}

  - name: same-length
    description: A scale just over 1 keeps the length, and still moves the samples.
    opset: 18
    shapes: [[1, 2, 4, 4]]
    matrix: {mode: *modes, rows: [1.24, 2]}
    attrs: {scales: [1, 1, $rows, 1.24], mode: $mode}

  - name: fractional-corners
    description: ONNX has aligned the corners of the length both before and after rounding it.
    shapes: [[1, 2, 5, 7]]
    matrix: {mode: *filters}
    attrs: {scales: [1, 1, 1.7, 0.65], mode: $mode, coordinate_transformation_mode: align_corners}

  - name: scale-just-below
    description: As a float32, 0.7 is a little less, so 10 times it is 6 or 7 by the arithmetic.
    shapes: [[1, 1, 2, 10]]
    attrs: {scales: [1, 1, 1, 0.7]}

  - name: unchanged
    description: Scales of 1 copy the input.
    shapes: [[1, 2, 3, 4]]
    matrix: {mode: *modes}
    attrs: {scales: [1, 1, 1, 1], mode: $mode}

  - name: to-one-element
    description: half_pixel samples the middle, and pytorch_half_pixel the first element.
    opset: 18
    matrix:
      mode: *modes
      at: [half_pixel, pytorch_half_pixel]
      r: [{x: [2, 2, 4, 5], y: [2, 2, 1, 3]}]
    inputs: *input
    attrs: *sized

  - name: corners-of-one-element
    description: The formula of align_corners divides by zero; the first element is usual.
    matrix: {mode: *modes, at: [align_corners], r: [{x: [2, 2, 4, 5], y: [2, 2, 1, 3]}]}
    inputs: *input
    attrs: *sized

  - name: from-one-element
    description: Every tap is the same element.
    matrix: {mode: *modes, at: [half_pixel, align_corners], r: [{x: [2, 2, 1, 2], y: [2, 2, 3, 4]}]}
    inputs: *input
    attrs: *sized

  - name: tensorflow-nearest
    description: A transformation that only opset 11 has.
    opset: 11
    matrix:
      at: [tf_half_pixel_for_nn]
      rounding: [floor, round_prefer_floor]
      r: [{x: [1, 2, 8, 3], y: [1, 2, 2, 8]}]
    inputs: *input
    attrs: *nearest

  - name: cubic-edges
    description: Taps outside repeat the edge, unless they are excluded and the rest rescaled.
    shapes: [[1, 2, 4, 7]]
    matrix: {a: [-0.5, -0.75, -1], exclude: [false, true]}
    attrs: {sizes: [1, 2, 9, 5], mode: cubic, cubic_coeff_a: $a, exclude_outside: $exclude}

  - name: antialias
    description: The filter widens along an axis that shrinks, and along no other.
    matrix:
      mode: *filters
      exclude: [false, true]
      r:
        - {x: [2, 2, 9, 16], y: [2, 2, 4, 3]}
        - {x: [1, 2, 3, 11], y: [1, 2, 7, 8]}
        - {x: [1, 2, 5, 8], y: [1, 2, 5, 4]}
    inputs: *input
    attrs: {sizes: $r.y, mode: $mode, antialias: true, exclude_outside: $exclude}

  - name: antialias-transformed
    description: The widened filter is centred where each transformation says.
    opset: 18
    shapes: [[1, 2, 9, 12]]
    matrix: {mode: *filters, at: [align_corners, asymmetric]}
    attrs: {sizes: [1, 2, 4, 5], mode: $mode, antialias: true, coordinate_transformation_mode: $at}

  - name: antialias-by-scales
    description: The given scale sets the filter's width, with the coefficient that images use.
    shapes: [[1, 2, 9, 12]]
    matrix: {mode: *filters}
    attrs:
      scales: [1, 1, 0.6, 0.3]
      mode: $mode
      antialias: true
      exclude_outside: true
      cubic_coeff_a: -0.5

  - name: crop
    description: A region inside the input, one that reaches outside it, and one turned round.
    opset: 18
    shapes: [[1, 2, 5, 6]]
    matrix:
      mode: *modes
      roi:
        - [0, 0, 0.2, 0.35, 1, 1, 0.7, 0.9]
        - [0, 0, -0.3, 0.45, 1, 1, 0.8, 1.4]
        - [0, 0, 0.9, 0.13, 1, 1, 0.2, 0.75]
    attrs:
      sizes: [1, 2, 4, 7]
      mode: $mode
      roi: $roi
      coordinate_transformation_mode: tf_crop_and_resize
      extrapolation_value: 7

  - name: crop-lengths
    description: Crops to one sample, at the region's middle, and to the input's own lengths.
    shapes: [[1, 2, 5, 6]]
    matrix: {mode: [nearest, linear], y: [[1, 2, 1, 3], [1, 2, 5, 3], [1, 2, 5, 6]]}
    attrs:
      sizes: $y
      mode: $mode
      roi: [0, 0, 0.2, 0.35, 1, 1, 0.7, 1.3]
      coordinate_transformation_mode: tf_crop_and_resize

  - name: crop-by-scales
    description: ONNX's text scales the region, and its shape inference the whole input.
    shapes: [[1, 1, 4, 8]]
    attrs:
      scales: [1, 1, 2, 2]
      mode: linear
      roi: [0, 0, 0.25, 0, 1, 1, 0.75, 0.5]
      coordinate_transformation_mode: tf_crop_and_resize

  - name: unused-attrs
    description: An attr of another mode or transformation changes nothing.
    shapes: [[1, 2, 3, 4]]
    attrs:
      sizes: [1, 2, 5, 7]
      mode: linear
      nearest_mode: ceil
      cubic_coeff_a: -0.5
      roi: [0, 0, 0.25, 0.25, 1, 1, 0.5, 0.5]
      extrapolation_value: 7

  - name: axes
    description: Sizes follow the order of the axes, which may be negative.
    opset: 18
    shapes: [[2, 3, 5, 7]]
    axes: [[2, 3], [3, 2], [-1, -2]]
    matrix: {mode: [nearest, linear]}
    attrs: {sizes: [8, 4], mode: $mode}

  - name: axes-with-scales
    description: Scales follow the axes too.
    shapes: [[2, 3, 4, 6]]
    matrix: {r: [{axes: [-1], scales: [2]}, {axes: [3, 2], scales: [0.5, 2]}]}
    attrs: {axes: $r.axes, scales: $r.scales, mode: linear}

  - name: axes-with-a-region
    description: And so does the region.
    shapes: [[2, 3, 4, 6]]
    attrs:
      axes: [3, 2]
      sizes: [4, 3]
      roi: [0.1, 0.3, 0.9, 0.6]
      mode: linear
      coordinate_transformation_mode: tf_crop_and_resize

  - name: aspect-ratio
    description: One scale for the named axes, the least or the greatest; half lengths round up.
    opset: 18
    axes: [[2, 3], [-2, -1]]
    matrix:
      policy: [not_larger, not_smaller]
      r: [{x: [1, 2, 4, 8], sizes: [6, 4]}, {x: [1, 2, 5, 10], sizes: [7, 5]}]
    inputs: *input
    attrs: {sizes: $r.sizes, keep_aspect_ratio_policy: $policy, mode: linear}

  - name: nearest-ranks
    description: Any axis of any rank may be resized, batch and channels too.
    matrix:
      r:
        - {x: [5], y: [8]}
        - {x: [3, 5], y: [4, 2]}
        - {x: [2, 3, 5], y: [2, 3, 8]}
        - {x: [2, 3, 3, 4], y: [4, 2, 3, 8]}
        - {x: [1, 2, 3, 5, 3], y: [1, 2, 4, 2, 8]}
        - {x: [1, 2, 1, 3, 2, 3], y: [2, 2, 1, 4, 4, 2]}
    inputs: *input
    attrs: {sizes: $r.y}

  - name: linear-ranks
    description: Linear, bilinear and trilinear, and images with their channels last.
    matrix:
      at: [half_pixel, align_corners]
      mode: [linear]
      r:
        - {x: [3, 5], y: [4, 7]}
        - {x: [2, 3, 5], y: [2, 3, 8]}
        - {x: [2, 3, 4, 5], y: [2, 7, 3, 5]}
        - {x: [1, 2, 3, 5, 3], y: [1, 2, 4, 2, 8]}
    inputs: *input
    attrs: *sized

  - name: unusual-axes
    description: Filters along axes that runtimes seldom offer.
    matrix:
      at: [half_pixel]
      mode: *filters
      r:
        - {x: [5], y: [8]}
        - {x: [2, 3, 3, 4], y: [3, 2, 4, 5]}
        - {x: [1, 1, 3, 4, 3], y: [1, 1, 4, 3, 5]}
    inputs: *input
    attrs: *sized

  - name: tails
    description: Rows and channels past each vector width, at the usual factor of 2.
    shapes: [[1, 1, 2, 9], [1, 17, 2, 3], [1, 32, 3, 4], [1, 1, 3, 67]]
    matrix: {mode: [nearest, linear]}
    attrs: &doubled {scales: [1, 1, 2, 2], mode: $mode}

  - name: upsample
    description: Whole factors with asymmetric and floor, which runtimes give a path of its own.
    opset: 18
    shapes: [[2, 16, 3, 5]]
    matrix: {scales: [[1, 1, 2, 2], [1, 1, 3, 1], [1, 1, 1, 4]]}
    attrs: {scales: $scales, coordinate_transformation_mode: asymmetric, nearest_mode: floor}

  - name: long
    description: Coordinates in the thousands, which a half type or a running sum gets wrong.
    shapes: [[1, 1, 1, 2111]]
    dtypes: [float16, float32]
    matrix: {mode: [nearest, linear]}
    attrs: {scales: [1, 1, 1, 2], mode: $mode}

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[1, 1, 67, 69], [1, 1, 8, 32]]
    matrix: {mode: [linear]}
    attrs: *doubled

  - name: nearest-dtypes
    description: Every dtype is copied exactly, to the ends of its range.
    shapes: [[1, 2, 3, 7]]
    dtypes:
      [float16, bfloat16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32,
       uint64, bool]
    fills: [extremes]
    attrs: {scales: [1, 1, 2, 2]}

  - name: float-dtypes
    description: The filters in every float type, on ordinary values and near the range's edge.
    shapes: [[1, 2, 4, 7]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, extremes]
    matrix: {mode: *filters}
    exclude: [{mode: cubic, fill: extremes}]
    attrs: {sizes: [1, 2, 7, 5], mode: $mode}

  - name: integer-dtypes
    description: An integer result may be rounded either way, but no further.
    shapes: [[1, 2, 4, 7]]
    dtypes: [int8, uint8, int32]
    inputs: [{fill: {uniform: [-128, 256]}}]
    matrix: {mode: [linear]}
    attrs: *doubled

  - name: integer-overshoot
    description: A cubic overshoots the dtype's range, where saturating is usual.
    shapes: [[1, 2, 4, 7]]
    dtypes: [int8, uint8]
    fills: [extremes]
    matrix: {mode: [cubic]}
    attrs: *doubled

  - name: special-values
    description: Nearest copies NaN and infinities, and a NaN spreads to the samples that weigh it.
    shapes: [[1, 13, 1, 9]]
    fills: [special]
    matrix: {mode: *modes}
    attrs: *doubled

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    inputs: [{shape: [1, 2, 3, 4], constant: true}]
    matrix: {mode: [nearest, linear]}
    attrs: *doubled

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[2, 3, 4, 5]]
    layouts: [transposed, strided]
    matrix: {mode: [linear]}
    attrs: *doubled

  - name: empty-batch
    description: No images give no images, of the right shape.
    shapes: [[0, 2, 3, 4]]
    matrix: {mode: [nearest, linear]}
    attrs: *doubled

  - name: empty-image
    description: No channels, no rows, or a scale so small that no row is left.
    shapes: [[1, 0, 8, 4], [1, 2, 0, 4], [1, 2, 3, 4]]
    attrs: {scales: [1, 1, 0.25, 2]}

  - name: invalid
    description: >-
      Both scales and sizes, neither, too few, and a scale that is not positive. ONNX demands an
      error for only some.
    advisory: true
    shapes: [[1, 1, 2, 2]]
    matrix:
      r:
        - {scales: [1, 1, 2, 2], sizes: [1, 1, 4, 4]}
        - {scales: null, sizes: null}
        - {scales: [2, 2], sizes: null}
        - {scales: [1, 1, -2, 2], sizes: null}
    attrs: {scales: $r.scales, sizes: $r.sizes}
    expect: error

  - name: doubled
    description: Doubling an image repeats each element only under some transformations and roundings.
    shapes: [[1, 2, 3, 5]]
    matrix: {at: [half_pixel, asymmetric], rounding: *roundings}
    attrs: {scales: [1, 1, 2, 2], coordinate_transformation_mode: $at, nearest_mode: $rounding}

  - name: channels-last
    description: With the channels last, a kernel vectorizes over them and has a tail.
    shapes: [[2, 3, 4, 19], [1, 3, 4, 67]]
    matrix: {mode: [nearest, linear]}
    attrs: {scales: [1, 2, 2, 1], mode: $mode}

  - name: long-at-an-odd-ratio
    description: A step that is held in fixed point drifts along a row, unless the ratio is a round one.
    shapes: [[1, 1, 1, 1031]]
    matrix: {width: [733, 2579]}
    attrs: {sizes: [1, 1, 1, $width], mode: linear}

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[3, 7, 19, 19]]
    matrix: {mode: [nearest, linear]}
    attrs: {scales: [1, 1, 3, 3], mode: $mode}

  - name: pairs-when-nearest
    description: Transformations, roundings, ratios, ranks and sizes meet two by two.
    opset: 18
    matrix:
      r:
        - {x: [1, 1, 32], at: half_pixel, by: null, to: [1, 1, 24], round: ceil}
        - {x: [1, 16, 4], at: align_corners, by: [1, 1, 2], to: null, round: round_prefer_ceil}
        - {x: [2, 1, 12], at: align_corners, by: [1, 1, 0.5], to: null, round: ceil}
        - {x: [2, 3, 40], at: half_pixel, by: null, to: [2, 3, 160], round: round_prefer_ceil}
        - {x: [2, 20, 8], at: asymmetric, by: null, to: [2, 20, 10], round: floor}
        - {x: [1, 3, 4, 32], at: align_corners, by: [1, 1, 2.5, 1.5], to: null, round: floor}
        - {x: [1, 8, 8, 3], at: half_pixel, by: [1, 0.5, 1, 1], to: null, round: round_prefer_ceil}
        - {x: [1, 8, 32, 3], at: asymmetric, by: null, to: [1, 16, 64, 3], round: ceil}
        - {x: [1, 8, 64, 3], at: asymmetric, by: null, to: [1, 4, 32, 3], round: floor}
        - {x: [1, 16, 8, 4], at: align_corners, by: [1, 1, 3, 2], to: null, round: ceil}
        - {x: [2, 1, 4, 4], at: align_corners, by: null, to: [2, 1, 3, 6], round: floor}
        - {x: [2, 3, 8, 32], at: asymmetric, by: null, to: [2, 3, 12, 24], round: round_prefer_ceil}
        - {x: [2, 8, 4, 1], at: half_pixel, by: [1, 2, 2, 1], to: null, round: floor}
        - {x: [2, 8, 8, 16], at: align_corners, by: [1, 0.75, 0.25, 1], to: null, round: round_prefer_floor}
        - {x: [2, 16, 4, 4], at: align_corners, by: null, to: [2, 16, 4, 8], round: ceil}
        - {x: [2, 16, 4, 12], at: half_pixel, by: null, to: [2, 16, 2, 6], round: round_prefer_floor}
        - {x: [2, 20, 8, 4], at: asymmetric, by: null, to: [2, 20, 6, 3], round: round_prefer_ceil}
        - {x: [1, 1, 8, 8, 12], at: align_corners, by: null, to: [1, 1, 6, 6, 3], round: floor}
        - {x: [1, 3, 4, 8, 64], at: asymmetric, by: [1, 1, 1, 0.5, 1], to: null, round: round_prefer_floor}
        - {x: [1, 16, 4, 8, 4], at: half_pixel, by: [1, 1, 1.5, 0.75, 2], to: null, round: ceil}
        - {x: [2, 1, 8, 8, 4], at: asymmetric, by: [1, 1, 4, 3, 2], to: null, round: round_prefer_floor}
        - {x: [2, 3, 8, 4, 8], at: half_pixel, by: [1, 1, 2.5, 2.5, 1.5], to: null, round: round_prefer_ceil}
    inputs: *input
    attrs: {coordinate_transformation_mode: $r.at, nearest_mode: $r.round, scales: $r.by, sizes: $r.to}

  - name: pairs-when-interpolating
    description: Filters, transformations, ratios, ranks and sizes meet two by two.
    opset: 18
    matrix:
      r:
        - {x: [1, 1, 40], mode: linear, at: pytorch_half_pixel, by: null, to: [1, 1, 160]}
        - {x: [1, 16, 4], mode: linear, at: asymmetric, by: null, to: [1, 16, 8]}
        - {x: [2, 1, 12], mode: linear, at: half_pixel, by: [1, 1, 0.5], to: null}
        - {x: [2, 1, 12], mode: linear, at: align_corners, by: null, to: [2, 1, 18]}
        - {x: [2, 1, 32], mode: linear, at: align_corners, by: [1, 1, 0.75], to: null}
        - {x: [1, 1, 8, 4], mode: cubic, at: asymmetric, by: null, to: [1, 1, 4, 2]}
        - {x: [1, 1, 8, 40], mode: cubic, at: half_pixel, by: [1, 1, 1.25, 1.5], to: null}
        - {x: [1, 3, 8, 12], mode: cubic, at: asymmetric, by: null, to: [1, 3, 6, 18]}
        - {x: [1, 3, 8, 40], mode: cubic, at: pytorch_half_pixel, by: [1, 1, 2, 2], to: null}
        - {x: [1, 4, 8, 3], mode: linear, at: align_corners, by: [1, 4, 3, 1], to: null}
        - {x: [1, 4, 8, 20], mode: linear, at: pytorch_half_pixel, by: null, to: [1, 5, 20, 20]}
        - {x: [1, 4, 12, 1], mode: linear, at: half_pixel, by: [1, 0.75, 0.25, 1], to: null}
        - {x: [1, 4, 32, 3], mode: linear, at: half_pixel, by: [1, 0.5, 0.5, 1], to: null}
        - {x: [1, 4, 40, 3], mode: linear, at: pytorch_half_pixel, by: null, to: [1, 3, 60, 3]}
        - {x: [2, 3, 8, 12], mode: cubic, at: align_corners, by: [1, 1, 1, 0.5], to: null}
        - {x: [2, 4, 32, 1], mode: linear, at: half_pixel, by: null, to: [2, 8, 64, 1]}
        - {x: [2, 8, 32, 1], mode: linear, at: asymmetric, by: null, to: [2, 12, 32, 1]}
        - {x: [2, 20, 4, 4], mode: cubic, at: half_pixel, by: null, to: [2, 20, 16, 8]}
        - {x: [2, 20, 4, 4], mode: cubic, at: asymmetric, by: null, to: [2, 20, 3, 3]}
        - {x: [2, 20, 4, 12], mode: linear, at: align_corners, by: null, to: [2, 20, 6, 9]}
        - {x: [1, 1, 4, 4, 4], mode: linear, at: align_corners, by: [1, 1, 2, 2, 2], to: null}
        - {x: [1, 1, 8, 4, 40], mode: linear, at: half_pixel, by: [1, 1, 2, 0.75, 1.5], to: null}
        - {x: [1, 3, 8, 4, 4], mode: linear, at: pytorch_half_pixel, by: null, to: [1, 3, 2, 3, 3]}
        - {x: [1, 20, 4, 4, 4], mode: linear, at: asymmetric, by: [1, 1, 1.5, 1.25, 2.5], to: null}
        - {x: [1, 20, 4, 8, 12], mode: linear, at: pytorch_half_pixel, by: null, to: [1, 20, 4, 8, 6]}
        - {x: [1, 20, 8, 4, 4], mode: linear, at: pytorch_half_pixel, by: [1, 1, 0.5, 0.5, 0.5], to: null}
    inputs: *input
    attrs: {mode: $r.mode, coordinate_transformation_mode: $r.at, scales: $r.by, sizes: $r.to}

  - name: antialias-in-other-shapes
    description: Wide filters, whole ratios, volumes and channels that come last have their own loops.
    opset: 18
    matrix:
      r:
        - {x: [1, 2, 4, 96], y: [1, 2, 2, 4], mode: cubic}
        - {x: [1, 16, 16, 16], y: [1, 16, 8, 8], mode: linear}
        - {x: [2, 9, 8, 3], y: [2, 4, 5, 3], mode: linear}
        - {x: [1, 2, 6, 7, 8], y: [1, 2, 4, 3, 5], mode: linear}
    inputs: *input
    attrs: {sizes: $r.y, mode: $r.mode, antialias: true}

  - name: sizes-of-dtypes
    description: Each size of element has its own loops for long rows and for many channels.
    shapes: [[1, 2, 2, 300], [1, 40, 2, 4]]
    dtypes: [uint8, float16, float64]
    fills: [{uniform: [0, 256]}]
    attrs: {scales: [1, 1, 2, 2]}

  - name: past-the-grid
    description: More planes than a grid has blocks, and more results than a capped grid has threads.
    shapes: [[3, 21851, 1, 2]]
    matrix: {mode: [nearest, linear]}
    attrs: {sizes: [3, 21851, 1, 5], mode: $mode}

  - name: crossed
    description: Every small length to every other, under each filter and transformation.
    tier: full
    matrix:
      mode: *filters
      at: [half_pixel, half_pixel_symmetric, pytorch_half_pixel, align_corners, asymmetric]
      from: [1, 2, 3, 4, 7]
      to: [2, 3, 4, 9]
    inputs: [{shape: [1, 2, 3, $from]}]
    attrs: {sizes: [1, 2, 5, $to], mode: $mode, coordinate_transformation_mode: $at}

  - name: crossed-nearest
    description: Small lengths under each rounding, at ratios that float32 holds exactly.
    tier: full
    matrix:
      at: [half_pixel, asymmetric]
      rounding: *roundings
      from: [1, 2, 4, 8]
      to: [1, 2, 4, 16]
    inputs: [{shape: [1, 2, 2, $from]}]
    attrs: {sizes: [1, 2, 4, $to], coordinate_transformation_mode: $at, nearest_mode: $rounding}

  - name: images
    description: Photographs scaled down for a classifier, with and without antialiasing.
    tier: full
    shapes: [[1, 3, 150, 203]]
    matrix: {mode: *filters, antialias: [false, true]}
    attrs: {sizes: [1, 3, 64, 64], mode: $mode, antialias: $antialias, exclude_outside: $antialias}

  - name: rounded-aspect
    description: A length that keeps the ratio is rounded, with halves upwards, wherever its samples lie.
    matrix:
      r: [{x: [4, 7], sizes: [3, 9], policy: not_larger, y: [3, 5]},
          {x: [4, 5], sizes: [3, 9], policy: not_larger, y: [3, 4]},
          {x: [4, 5], sizes: [2, 1], policy: not_smaller, y: [2, 3]}]
    inputs: [{shape: $r.x}]
    attrs: {sizes: $r.sizes, keep_aspect_ratio_policy: $r.policy}
    expect: [{shape: $r.y}]

  - name: one-inner-axis
    description: A single named axis need not be the last.
    inputs: [{shape: [1, 2, 4, 6]}]
    attrs: {scales: [2], axes: [2], mode: linear}

  - name: idle-attrs
    description: Antialiasing has no effect on `nearest`, and excluding the outside none on an enlarging `linear`.
    opset: 19
    matrix: {form: [{mode: nearest, smooth: true, exclude: false}, {mode: linear, smooth: false, exclude: true}]}
    attrs: {mode: $form.mode, antialias: $form.smooth, exclude_outside: $form.exclude, scales: [1, 1, 2, 2]}
    inputs: [{shape: [1, 1, 2, 3]}]

  - name: folded-with-axes
    description: A constant is resized when the model is built, by other code.
    opset: 19
    matrix: {mode: [nearest, linear]}
    attrs: {mode: $mode, axes: [2], scales: [2]}
    inputs: [{shape: [1, 2, 3, 4], constant: true}]

  - name: scales-and-sizes
    description: ONNX says that giving both is an error.
    shapes: [[1, 1, 2, 2]]
    attrs: {scales: [1, 1, 2, 2], sizes: [1, 1, 4, 4]}
    expect: error

  - name: negative-axis-before-the-last
    description: Axis -2 is not the last, also where no other axis names the last.
    shapes: [[1, 2, 2, 3]]
    attrs: {sizes: [4, 4], axes: [-2, 1]}

  - name: from-the-corner
    description: Opset 10 measures from the first element's corner, where later versions default to its centre.
    opset: 10
    matrix: {mode: [nearest, linear], scales: [[1, 1, 2, 3], [1, 1, 1.5, 1.25], [1, 1, 0.75, 0.625], [1, 1, 1.5, 0.75]]}
    inputs: [{shape: [2, 3, 4, 8]}]
    attrs: {mode: $mode, scales: $scales}

  - name: worked-from-the-corner
    description: In opset 10, output 1 lies halfway to the next element, and the last repeats the edge.
    opset: 10
    inputs: [{values: [[[[1, 3], [5, 7]]]]}]
    attrs: {mode: linear, scales: [1, 1, 1, 2]}
    expect: [{values: [[[[1, 2, 3, 3], [5, 6, 7, 7]]]]}]
