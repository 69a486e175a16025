known:
  - match: bundled/microsoft/matmul_nbits/halves-with-tails-bfloat16
    kind: [crash, value]
    reason: With AVX-512, _weight_int8pack_mm loads 16 aligned elements at a time, whatever the length of a row.
    intermittent: true
    when: {machine: x86_64, cpu: avx512f}
