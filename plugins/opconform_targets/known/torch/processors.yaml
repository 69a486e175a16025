known:
  - match:
      - bundled/quantize/matmul_integer/largest-pair-*
      - bundled/quantize/matmul_integer/past-float32-int8
      - bundled/quantize/matmul_integer/zero-points-left-out-int8-*
      - bundled/quantize/qlinear_conv/per-filter-scales-uint8-*
    kind: value
    reason: Without VNNI, sums of two products of bytes saturate at 16 bits.
    when: {machine: x86_64, cpu: "!avx512_vnni"}
