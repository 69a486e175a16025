op: NonMaxSuppression
cases:
  - name: worked
    description: Box 1 suppresses box 0. Box 2 overlaps only box 0 that much, so it stays.
    inputs: [{values: [[[0, 1, 1, 5], [0, 0, 1, 4], [0, 2, 1, 6]]]}, {values: [[[0.8, 0.9, 0.7]]]}]
    attrs: {max_output_boxes_per_class: 3, iou_threshold: 0.5}
    expect: [{values: [[0, 0, 1], [0, 0, 2]]}]

  - name: boxes
    description: Both forms of a box, over several images and classes. Corners come in any order.
    matrix: {centre: [0, 1], iou: [0.1, 0.5], most: [3, 100]}
    inputs: [{shape: [2, 37, 4]}, {}]
    attrs: {center_point_box: $centre, iou_threshold: $iou, max_output_boxes_per_class: $most}

  - name: score-thresholds
    description: A threshold of 0 is not the same as none, and one may leave no box.
    matrix: {least: [-0.5, 0, 0.6, 2]}
    inputs: [{shape: [1, 33, 4]}, {}]
    attrs: {iou_threshold: 0.4, max_output_boxes_per_class: 50, score_threshold: $least}

  - name: iou-at-the-threshold
    description: An IoU of exactly 2 / 4 does not exceed 0.5.
    inputs: [{values: [[[0, 0, 1, 3], [0, 1, 1, 4]]]}, {values: [[[0.9, 0.8]]]}]
    attrs: {max_output_boxes_per_class: 2, iou_threshold: 0.5}
    expect: [{values: [[0, 0, 0], [0, 0, 1]]}]

  - name: score-at-the-threshold
    description: ONNX's text removes only scores below the threshold, and its reference also those that equal it.
    inputs: [{values: [[[0, 0, 1, 1], [2, 2, 3, 3]]]}, {values: [[[0.75, 0.5]]]}]
    attrs: {max_output_boxes_per_class: 2, score_threshold: 0.5}

  - name: touching
    description: At the default threshold of 0, any overlap suppresses. Boxes that only touch, or have no area, stay.
    inputs:
      - {values: [[[0, 0, 2, 2], [0, 2, 2, 4], [1.9, 1, 3, 1.5], [1, 1, 1, 1], [1, 1, 1, 1], [5, 5, 6, 6]]]}
      - {values: [[[0.9, 0.8, 0.7, 0.6, 0.5, 0.4]]]}
    attrs: {max_output_boxes_per_class: 6}

  - name: limits
    description: No limit means no output. Exporters write INT64_MAX for an unlimited one.
    matrix: {most: [null, 1, 9223372036854775807]}
    inputs: [{shape: [1, 9, 4]}, {}]
    attrs: {max_output_boxes_per_class: $most, iou_threshold: 0.5}

  - name: small-boxes
    description: An epsilon in the union changes the IoU of normalized boxes.
    inputs: [{shape: [1, 40, 4], fill: {uniform: [0, 0.001]}}, {}]
    attrs: {max_output_boxes_per_class: 40, iou_threshold: 0.3}

  - name: many-rows
    description: More than 4,096 elements in the result.
    inputs: [{shape: [1, 41, 4]}, {shape: [1, 37, 41]}]
    attrs: {max_output_boxes_per_class: 41, iou_threshold: 0.9}

  - name: no-boxes
    description: An earlier filter may leave nothing.
    inputs: [{shape: [1, 0, 4]}, {}]
    attrs: {max_output_boxes_per_class: 5, iou_threshold: 0.5}

  - name: first-version
    description: Opset 10, with more boxes than a block of 64 holds.
    opset: 10
    inputs: [{shape: [1, 300, 4], fill: {uniform: [0, 640]}}, {shape: [1, 1, 300]}]
    attrs: {max_output_boxes_per_class: 300, iou_threshold: 0.45}

  - name: detector
    description: The size of a YOLO head.
    tier: full
    inputs: [{shape: [1, 8400, 4], fill: {uniform: [0, 640]}}, {shape: [1, 4, 8400]}]
    attrs: {max_output_boxes_per_class: 50, iou_threshold: 0.45, score_threshold: 0.75, center_point_box: true}
