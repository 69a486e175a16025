known:
  - match:
      - bundled/random/random_normal*/constant
      - bundled/random/random_normal*/defaults*
      - bundled/random/random_normal*/dtypes-*
      - bundled/random/random_normal*/later-opset-*
      - bundled/random/random_normal*/many
      - bundled/random/random_normal*/parameters-*
      - bundled/random/random_normal*/seeds-*seed0
      - bundled/random/random_normal*/small-size19_67
      - bundled/random/random_normal*/small-size2_9_8
    kind: value
    intermittent: true
    reason: Without a seed, or with 0, the two uniform generators of its Box-Muller transform are equal, and get merged.

  - match: bundled/random/random_normal*/small-size_empty
    kind: shape
    reason: Gives a vector of one element for a scalar.

  - match: bundled/random/random_uniform*/small-size_empty
    kind: value
    intermittent: true
    reason: Does not write a scalar output.

  - match:
      - bundled/random/random_uniform*/dtypes-*
      - bundled/random/random_uniform*/later-opset-*bfloat16
    kind: exception
    raises: should have the same type as 'out_type'
    reason: Keeps the ends in float32, and so refuses any other dtype.

  - match:
      - bundled/random/multinomial/far-from-zero
      - bundled/random/multinomial/one-likely-class-*
    kind: value
    intermittent: true
    reason: Subtracts no maximum before it exponentiates, and writes nothing for a row that overflows.

  - match: bundled/random/dropout/old-opsets-*-count_empty__empty-opset7
    kind: dtype
    reason: Gives a mask of bool, where opset 7 has one of the data's type.
