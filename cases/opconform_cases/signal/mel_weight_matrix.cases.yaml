op: MelWeightMatrix
cases:
  - name: worked
    description: The corners are at 0, 620 and 1,789 Hz, which are in the bins 0, 1 and 3.
    inputs: [{values: 0}, {values: 4000}]
    attrs: {num_mel_bins: 1, dft_length: 14, sample_rate: 8000}
    expect: [{values: [[0], [1], [0.5], [0], [0], [0], [0], [0]]}]

  - name: banks
    description: Wide triangles, ones narrower than a bin, and an odd length.
    matrix: {bank: [{mels: 8, length: 256}, {mels: 80, length: 400}, {mels: 20, length: 33}], rate: [8000, 22050]}
    attrs: {num_mel_bins: $bank.mels, dft_length: $bank.length, sample_rate: $rate}

  - name: whole-range
    description: From 0 to half the rate, as speech models have it.
    inputs: [{values: 0}, {values: 8000}]
    attrs: {num_mel_bins: 40, dft_length: 512, sample_rate: 16000}

  - name: tails
    description: Numbers of triangles that leave tails, with the last ones in the last bins.
    matrix: {mels: [19, 39]}
    inputs: [{values: 20}, {values: 8000}]
    attrs: {num_mel_bins: $mels, dft_length: 512, sample_rate: 16000}

  - name: half-edges
    description: Edges that are float16, with bins so fine that each of their digits counts.
    inputs: [{values: 133.375, dtype: float16}, {values: 7602}]
    attrs: {num_mel_bins: 10, dft_length: 2048, sample_rate: 16000}

  - name: fine-edge
    description: The lower edge is just inside bin 8, and would fall short of it in 11 bits.
    inputs: [{values: 1032.4}, {values: 3900}]
    attrs: {num_mel_bins: 4, dft_length: 61, sample_rate: 8000}

  - name: odd-length
    description: With an odd length, half the rate lies past the last bin. No corner reaches it.
    inputs: [{values: 0}, {values: 4000}]
    attrs: {num_mel_bins: 20, dft_length: 33, sample_rate: 8000}

  - name: few-bins
    description: So few bins that the last triangles reach the last one.
    inputs: [{values: 0}, {values: 3990}]
    attrs: {num_mel_bins: 61, dft_length: 8, sample_rate: 8000}

  - name: floats
    description: The other float types.
    matrix: {to: [float16, bfloat16, float64]}
    attrs: {num_mel_bins: 8, dft_length: 128, sample_rate: 8000, output_datatype: $to}

  - name: edge-types
    description: The edges have a type of their own.
    tier: full
    matrix: {type: [bfloat16, float64]}
    inputs: [{dtype: $type}, {}]
    attrs: {num_mel_bins: 8, dft_length: 128, sample_rate: 8000}

  - name: integers
    description: The cast to an integer type leaves only the peaks.
    tier: full
    matrix: {to: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]}
    attrs: {num_mel_bins: 8, dft_length: 64, sample_rate: 8000, output_datatype: $to}
