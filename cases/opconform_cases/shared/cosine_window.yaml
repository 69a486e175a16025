# Cases that HannWindow, HammingWindow and BlackmanWindow share.
cases:
  - name: sizes
    description: Even and odd sizes, periodic and symmetric. Adding up steps of the angle drifts in a long window.
    matrix: {size: [2, 33, 4500], periodic: [0, 1]}
    attrs: {size: $size, periodic: $periodic}

  - name: single
    description: A window of one element has no period if it is symmetric.
    matrix: {periodic: [0, 1]}
    attrs: {size: 1, periodic: $periodic}

  - name: floats
    description: The other float types.
    matrix: {to: [float16, bfloat16, float64]}
    attrs: {size: 400, output_datatype: $to}

  - name: integers
    description: The cast to an integer type truncates.
    tier: full
    matrix: {to: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]}
    attrs: {size: 10, output_datatype: $to}
