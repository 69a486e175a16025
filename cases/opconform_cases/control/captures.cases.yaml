cases:
  - name: branches
    description: Branches read an input and a computed tensor of the outer graph, which is used after them too.
    matrix: {cond: [true, false], constant: [false, true]}
    inputs: [{name: x, shape: [3, 5]}, {name: cond, values: $cond, dtype: bool, constant: $constant}]
    graph:
      nodes:
        - {op: Exp, inputs: [x], outputs: [e]}
        - op: If
          inputs: [cond]
          outputs: [picked]
          attrs:
            then_branch: {nodes: [{op: Sub, inputs: [e, x], outputs: [y]}]}
            else_branch: {outputs: [e]}
        - {op: Mul, inputs: [picked, e], outputs: [y]}

  - name: untaken-branch
    description: The branch that is not taken must not run, since its index is out of range.
    inputs: [{name: x, shape: [3]}, {name: at, values: 7, dtype: int64}, {name: cond, values: false, dtype: bool}]
    graph:
      nodes:
        - op: If
          inputs: [cond]
          outputs: [y]
          attrs:
            then_branch: {nodes: [{op: Gather, inputs: [x, at], outputs: [a]}]}
            else_branch: {nodes: [{op: ReduceMax, inputs: [x], outputs: [b], attrs: {keepdims: false}}]}

  - name: recurrent
    description: A recurrent cell with outer weights, whose errors are carried from step to step.
    matrix: {constant: [false, true]}
    inputs:
      - {name: first, shape: [2, 8]}
      - {name: xs, shape: [6, 2, 8]}
      - {name: w, shape: [8, 8], fill: {uniform: [-0.25, 0.25]}, constant: $constant}
    graph:
      nodes:
        - op: Scan
          inputs: [first, xs]
          outputs: [last, all]
          attrs:
            num_scan_inputs: 1
            body:
              inputs: [h, x]
              nodes:
                - {op: MatMul, inputs: [h, w], outputs: [p]}
                - {op: Add, inputs: [p, x], outputs: [s]}
                - {op: Tanh, inputs: [s], outputs: [next]}
              outputs: [next, next]

  - name: until-large
    description: A while loop whose condition is computed from floats, far from its threshold.
    inputs: [{name: x, values: 0.7}, {name: limit, values: 20}, {name: go, values: true, dtype: bool}]
    graph:
      nodes:
        - op: Loop
          inputs: [null, go, x]
          outputs: [y]
          attrs:
            body:
              inputs: [i, going, v]
              nodes:
                - {op: Exp, inputs: [v], outputs: [next]}
                - {op: Less, inputs: [next, limit], outputs: [still]}
              outputs: [still, next]

  - name: nested
    description: A branch inside a loop reads the loop's counter, and a tensor from two graphs out.
    inputs:
      - {name: x, shape: [3]}
      - {name: rows, shape: [4, 3]}
      - {name: trips, values: 4, dtype: int64}
      - {name: two, values: 2, dtype: int64, constant: true}
      - {name: go, values: true, dtype: bool}
    graph:
      nodes:
        - op: Loop
          inputs: [trips, go, x]
          outputs: [y]
          attrs:
            body:
              inputs: [i, going, v]
              nodes:
                - {op: Less, inputs: [i, two], outputs: [early]}
                - op: If
                  inputs: [early]
                  outputs: [next]
                  attrs:
                    then_branch: {nodes: [{op: Mul, inputs: [v, x], outputs: [out]}]}
                    else_branch:
                      nodes:
                        - {op: Gather, inputs: [rows, i], outputs: [row]}
                        - {op: Sub, inputs: [row, v], outputs: [out]}
                - {op: Identity, inputs: [going], outputs: [still]}
              outputs: [still, next]

  - name: sliding-window
    description: A Slice whose ends follow from the counter.
    inputs:
      - {name: x, shape: [9]}
      - {name: trips, values: 4, dtype: int64}
      - {name: width, values: [3], dtype: int64, constant: true}
      - {name: go, values: true, dtype: bool}
      - {name: none, values: [0, 0, 0]}
    graph:
      nodes:
        - op: Loop
          inputs: [trips, go, none]
          outputs: [total, windows]
          attrs:
            body:
              inputs: [i, going, sum]
              nodes:
                - {op: Unsqueeze, inputs: [i], outputs: [start], attrs: {axes: [0]}}
                - {op: Add, inputs: [start, width], outputs: [end]}
                - {op: Slice, inputs: [x], outputs: [part], attrs: {starts: {tensor: start}, ends: {tensor: end}}}
                - {op: Add, inputs: [sum, part], outputs: [next]}
                - {op: Identity, inputs: [going], outputs: [still]}
              outputs: [still, next, part]

  - name: long
    description: Many iterations, so that scan outputs outgrow any first buffer.
    tier: full
    inputs: [{name: x, shape: [3]}, {name: trips, values: 1100, dtype: int64}, {name: go, values: true, dtype: bool}]
    graph:
      nodes:
        - op: Loop
          inputs: [trips, go, x]
          outputs: [y, counted]
          attrs:
            body:
              inputs: [i, going, v]
              nodes:
                - {op: Identity, inputs: [going], outputs: [still]}
                - {op: Neg, inputs: [v], outputs: [next]}
                - {op: Neg, inputs: [i], outputs: [each]}
              outputs: [still, next, each]
