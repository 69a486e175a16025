# Frozen: every later version must read this file as it is.
format: 1
known:
  - match: bundled/quantize/matmul_integer/*
    kind: value
    reason: Saturates pairs of products at 16 bits.
    max_error: 1024
    when: {version: ">=1.30", machine: x86_64, target: "onnx*", system: [linux, windows], cpu: "!avx512_vnni"}
  - match: [neg/a, neg/b]
    kind: [crash, timeout]
    reason: >
      Reads past the end
      of its input.
