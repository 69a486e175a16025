known:
  - match: bundled/signal/dft/to-real-*
    kind: exception
    raises: is_onesided and inverse attributes cannot be enabled at the same time
    reason: It predates the inverse of a one-sided spectrum.
    when: {version: "1.19"}

  - match: bundled/signal/stft/complex-*
    kind: [value, crash]
    reason: It steps twice as far through a complex signal as it should, and so reads past the end.
    when: {version: "1.19"}

  - match: bundled/signal/mel_weight_matrix/odd-length
    kind: exception
    raises: upper_edge_hertz produces a mel triangle filter bank that is out of range
    reason: With an odd length, it refuses an upper edge of half the rate.

  - match: bundled/signal/dft/to-real-length11
    kind: value
    reason: The inverse of a one-sided spectrum also adds the bins past half of `dft_length`.
    when: {version: ">=1.20"}
