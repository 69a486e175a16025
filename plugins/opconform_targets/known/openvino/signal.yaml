known:
  - match: [bundled/signal/dft/axes-*opset20*, bundled/signal/dft/default-axis-opset20]
    kind: value
    reason: At opset 20 it ignores the input `axis`, and always transforms axis 1.

  - match: [bundled/signal/dft/axes-axes-2-opset17, bundled/signal/dft/inner-axis-axes-2]
    kind: value
    reason: A negative axis does not count the last one, which holds the parts of a number.

  - match: [bundled/signal/dft/real-*_onesided1, bundled/signal/dft/to-real-*]
    kind: shape
    reason: A one-sided transform keeps the last axis of a real input, and leaves out that of a real output.

  - match: bundled/signal/hamming_window/factors-*
    kind: value
    reason: Runs opset 29 as opset 17, and so ignores `alpha` and `beta`.

  - match: bundled/signal/*_window/floats-to_bfloat16
    kind: value
    max_error: 0.004
    reason: Does not round the window to the nearest bfloat16.
