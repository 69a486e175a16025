known:
  - match:
      - bundled/binary/*/extremes-*int64-*
      - bundled/binary/*/long-*int64*
      - bundled/binary/bit*/*int64*
      - bundled/binary/mod/floored-dtypes-*int64-*
      - bundled/binary/pow/large-exponents-int64
      - bundled/binary/pow/squares-and-cubes-int64-*
    kind: value
    reason: The CPU plugin holds 64-bit integers in 32 bits.

  - match:
      - bundled/binary/*/extremes-*-uint32-*
      - bundled/binary/*/top-bit-uint32
      - bundled/binary/div/long-quotients-uint32
      - bundled/binary/mod/floored-dtypes-*-uint32-*
      - bundled/binary/bit_shift/right-*-uint32
    kind: value
    reason: The CPU plugin holds uint32 in int32, so values from 2^31 count as negative.

  - match:
      - bundled/binary/div/extremes-*-int32-*
      - bundled/binary/div/long-quotients-int32
      - bundled/binary/div/past-float32-int32
      - bundled/binary/mod/floored-dtypes-*-int32-*
      - bundled/binary/mod/long-quotients-int32-*
      - bundled/binary/pow/extremes-*-int32-*
      - bundled/binary/pow/large-exponents-int32
      - bundled/binary/pow/squares-and-cubes-int32-*
    kind: value
    reason: Divides and raises integers in float32, which keeps 24 bits.

  - match:
      - bundled/binary/greater*/special-*-fill_special
      - bundled/binary/greater*/*limits-*
    kind: value
    reason: Greater and GreaterOrEqual are true when an operand is NaN.
    when: {cpu: avx512_skx}

  - match:
      - bundled/binary/mod/*float32*
      - bundled/binary/mod/*-float16-fill_*
      - bundled/binary/mod/broadcast-pair_*
      - bundled/binary/mod/constant-known_*
      - bundled/binary/mod/every-tail-70001-float16
      - bundled/binary/mod/exact
      - bundled/binary/mod/huge-quotient
      - bundled/binary/mod/layouts-*
      - bundled/binary/mod/limits-*
      - bundled/binary/mod/more-stretches-*
      - bundled/binary/mod/more-extremes-*-bfloat16-*
      - bundled/binary/mod/past-the-grid
      - bundled/binary/mod/round-stretches-*
      - bundled/binary/mod/old-opsets-*
      - bundled/binary/mod/tails-*
    kind: value
    reason: Computes a - trunc(a / b) * b, which rounds, overflows, and gives NaN for b = inf.

  - match: bundled/binary/mean/three-inputs-*float16
    kind: value
    accumulate: dtype
    reason: Splits the op into additions and a division, and rounds to the half type between them.
    max_error: 0.008

  - match:
      - bundled/binary/bit_shift/*-uint8*
      - bundled/binary/bit_shift/broadcast-pair_*
      - bundled/binary/bit_shift/constant-*
      - bundled/binary/bit_shift/fast-paths-*
      - bundled/binary/bit_shift/more-stretches-*
      - bundled/binary/bit_shift/past-the-grid
      - bundled/binary/bit_shift/round-stretches-*
      - bundled/binary/bit_shift/row-shared-among-threads
      - bundled/binary/bit_shift/tails-*
    kind: value
    reason: A left shift of uint8 saturates at 255 instead of losing its high bits.

  - match: bundled/binary/bit_shift/*-pair_a_empty_b_empty
    kind: shape
    reason: The shift of two scalars has the shape [1].

  - match: bundled/binary/add/by-attribute-unset-*-consumed0_0
    kind: exception
    raises: consumed_inputs legacy attribute
    reason: Refuses Add-1's `consumed_inputs`, which has no effect on the result.

  - match: bundled/binary/div/half-scalar-reciprocal-float16-known_true
    kind: value
    accumulate: dtype
    reason: Multiplies by the reciprocal of a constant divisor, which overflows float16.

  - match: bundled/binary/bit_shift/whole-width-*
    kind: value
    reason: Multiplies or divides by 2 to the count, which overflows int32 from a count of 31.

  - match: bundled/binary/*/subnormal-inputs-float64
    kind: value
    reason: Converts float64 to float32, which rounds the large operands and has no such small ones.

  - match:
      - bundled/binary/bit_shift/one-signed-count-*
      - bundled/binary/bit_shift/signed-*-int*
      - bundled/binary/bit_shift/worked-out-of-range-*
    kind: value
    reason: It runs BitShift-28 as BitShift-11, by multiplying or dividing by 2 to the count.

  - match:
      - bundled/binary/mod/floored-floats-*
      - bundled/binary/mod/worked-floored
    kind: exception
    raises: "`fmod` attribute must be set to 1"
    reason: It runs Mod-28 as Mod-13, which has no floored remainder of floats.
