# In ONNX, each of these nodes has an empty name for the outputs that nothing reads.
cases:
  - name: last-state
    description: Without Y, a runtime keeps the states of the steps elsewhere, and must still find each sequence's last.
    matrix: {op: [RNN, GRU, LSTM], direction: [forward, bidirectional]}
    inputs:
      [{name: x, shape: [5, 3, 4]}, {name: w}, {name: r}, {name: b}, {name: lengths, values: [5, 1, 3]}]
    graph:
      nodes:
        - {op: $op, inputs: [x, w, r, b, lengths], outputs: [y, h], attrs: {hidden_size: 6, direction: $direction}}
      outputs: [h]

  - name: last-cell
    description: An LSTM that skips the output between two others, or both of those before its cell.
    matrix: {outputs: [[y, c], [c]]}
    inputs: [{name: x, shape: [5, 3, 4]}, {name: w}, {name: r}]
    graph:
      nodes: [{op: LSTM, inputs: [x, w, r], outputs: [y, h, c], attrs: {hidden_size: 6}}]
      outputs: $outputs
