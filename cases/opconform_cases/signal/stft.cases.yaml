op: STFT
cases:
  - name: worked
    description: The frames are [1, 2] and [3, 4], and the window doubles their second samples. The 5 fills no frame.
    inputs: [{values: [[[1], [2], [3], [4], [5]]]}, {values: [1, 2]}]
    attrs: {frame_step: 2}
    expect: [{values: [[[[5, 0], [-3, 0]], [[11, 0], [-5, 0]]]]}]

  - name: frames
    description: Frames that overlap and that leave gaps, of even and odd lengths.
    matrix: {frame: [{length: 16, step: 4}, {length: 15, step: 7}, {length: 6, step: 9}], onesided: [0, 1]}
    inputs: [{shape: [2, 50, 1]}, {}]
    attrs: {frame_length: $frame.length, frame_step: $frame.step, onesided: $onesided}

  - name: complex
    description: A real window scales both parts of a complex signal.
    matrix: {window: [null, {}]}
    inputs: [{shape: [2, 30, 2]}, $window]
    attrs: {frame_length: 8, frame_step: 5, onesided: false}

  - name: no-window
    description: Without a window, every sample counts fully. The last frame ends with the signal.
    inputs: [{shape: [3, 32, 1]}]
    attrs: {frame_length: 12, frame_step: 5}

  - name: one-frame
    description: A frame as long as the signal, which is also the default.
    matrix: {length: [null, 16]}
    inputs: [{shape: [2, 16, 1]}]
    attrs: {frame_length: $length, frame_step: 3}

  - name: constant-window
    description: Runtimes may fold a constant window into a convolution.
    inputs: [{shape: [1, 200, 1]}, {shape: [64], constant: true}]
    attrs: {frame_step: 16}

  - name: tails
    description: More than 4,096 elements, in rows and blocks that leave tails.
    inputs: [{shape: [3, 1507, 1]}, {}]
    attrs: {frame_length: 32, frame_step: 25}

  - name: overflow
    description: A sum that float16 can't hold is infinite.
    inputs: [{dtype: float16, values: [[[60000], [50000], [1]]]}]
    attrs: {frame_length: 2, frame_step: 1}

  - name: no-signals
    description: An empty batch.
    inputs: [{shape: [0, 8, 1]}]
    attrs: {frame_length: 4, frame_step: 2}

  - name: subnormal
    description: Results that are subnormal in float16.
    inputs: [{shape: [1, 8, 1], dtype: float16, fill: {uniform: [-1e-5, 1e-5]}}]
    attrs: {frame_length: 4, frame_step: 2}

  - name: dtypes
    description: The other types.
    dtypes: [float16, bfloat16, float64]
    inputs: [{shape: [1, 40, 1]}, {}]
    attrs: {frame_length: 16, frame_step: 8}

  - name: speech
    description: A second of speech, in Whisper's frames and in ones of a power of two.
    tier: full
    matrix: {length: [400, 512]}
    inputs: [{shape: [1, 16000, 1]}, {}]
    attrs: {frame_length: $length, frame_step: 160}

  - name: without-parts
    description: Exporters leave out the last axis of a real signal. Its last frame lies past any whole vector.
    inputs: [{shape: [3, 67]}]
    attrs: {frame_length: 4, frame_step: 3}
