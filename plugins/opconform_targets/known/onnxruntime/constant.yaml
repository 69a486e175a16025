known:
  - match: bundled/constant/constant/sparse-*
    kind: structure
    reason: Returns a sparse tensor for a Constant with sparse_value, whose output is a dense one.
