op: DequantizePacked
opset: 29
cases:
  - name: worked
    description: After a scale of 0.5 come the bytes. Their low halves are the first 16 codes, less 8.
    inputs: [{values: [0, 56, 240, 241, 242, 243, 244, 245, 246, 247, 8, 9, 10, 11, 12, 13, 14, 15]}]
    attrs: {format: "gguf:q4_0", shape: [32]}
    expect:
      - values: [-4, -3.5, -3, -2.5, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5,
                 3.5, 3.5, 3.5, 3.5, 3.5, 3.5, 3.5, 3.5, -4, -4, -4, -4, -4, -4, -4, -4]

  - name: formats
    description: Every bit of each format, in several blocks to a row.
    matrix:
      format: &formats
        ["gguf:q4_0", "gguf:q4_1", "gguf:q5_0", "gguf:q5_1", "gguf:q8_0", "gguf:q8_1", "gguf:q2_k",
         "gguf:q3_k", "gguf:q4_k", "gguf:q5_k", "gguf:q6_k", "gguf:q8_k", "gguf:iq4_nl", "gguf:iq4_xs",
         "gguf:tq1_0", "gguf:tq2_0", "gguf:mxfp4", "gguf:nvfp4", "gguf:q1_0", "gguf:q2_0"]
    attrs: {format: $format, shape: [3, 512]}

  - name: output-types
    description: The arithmetic is float32, and its result is rounded once.
    matrix: {format: ["gguf:q8_0", "gguf:q4_k"], type: [float16, bfloat16, float64]}
    attrs: {format: $format, shape: [2, 256], output_dtype: $type}

  - name: shapes
    description: No rows, no blocks, a high rank, and an odd number of blocks past a tile.
    matrix: {to: [[0, 32], [2, 0], [2, 3, 1, 64], [19, 288]]}
    attrs: {format: "gguf:q4_0", shape: $to}

  - name: edge-scales
    description: The least subnormal float16, the greatest number, an infinity and a NaN.
    matrix: {scale: [{low: 1, high: 0}, {low: 255, high: 123}, {low: 0, high: 252}, {low: 0, high: 126}]}
    inputs: [{values: [$scale.low, $scale.high, 240, 225, 210, 195, 180, 165, 150, 135, 1, 2, 3, 4, 5, 6, 7, 8]}]
    attrs: {format: "gguf:q4_0", shape: [32], output_dtype: float16}

  - name: any-bytes
    description: Wide ranges of scales, in a matrix of a real width.
    tier: full
    matrix: {format: *formats}
    inputs: [{fill: {indices: 256}}]
    attrs: {format: $format, shape: [67, 4096]}
