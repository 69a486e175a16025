known:
  - match:
      - bundled/quantize/quantize_linear/worked
      - bundled/quantize/quantize_linear/*-fill_ties*
    kind: value
    reason: Adds the zero point before it rounds, so an odd one sends ties to odd.
    max_error: 1

  - match:
      - bundled/quantize/qlinear_*/constant-weights-uint8*
      - bundled/quantize/qlinear_*/*-uint8-*[bw]_int8*
      - bundled/quantize/qlinear_conv/per-filter-scales-*
    kind: value
    reason: Without VNNI, sums of two products with signed weights saturate at 16 bits.
    when: {machine: x86_64, cpu: "!avx512_vnni"}

  - match: bundled/quantize/cast/float8-rounded-once
    kind: value
    reason: Rounds float64 to float8 twice, by way of float32, where ONNX asks for the nearest value.
    max_error: 2
