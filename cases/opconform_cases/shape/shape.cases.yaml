op: Shape
cases:
  - name: worked
    description: The slice of the shape leaves out its end.
    inputs: [{shape: [2, 3, 4]}]
    attrs: {start: 1, end: 2}
    expect: [{values: [3]}]

  - name: slices
    description: Each end counts from the back if negative, and is then clamped. An end of 0 is not an omitted one.
    shapes: [[2, 3, 4, 5]]
    matrix:
      s:
        - {start: -1, end: null}
        - {start: null, end: -1}
        - {start: null, end: 0}
        - {start: -3, end: 3}
        - {start: 3, end: 1}
        - {start: 4, end: null}
        - {start: -5, end: 9}
        - {start: 0, end: -5}
        - {start: -9223372036854775808, end: 9223372036854775807}
        - {start: 1, end: 4294967298}
    attrs: {start: $s.start, end: $s.end}

  - name: many-sizes
    description: A result that is longer than a vector.
    shapes: [[2, 1, 1, 3, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 5]]

  - {name: ranks, from: ../shared/shape.yaml}
  - {name: empty, from: ../shared/shape.yaml}
  - {name: common-dtypes, from: ../shared/shape.yaml}
  - {name: every-dtype, from: ../shared/shape.yaml}
  - {name: versions, from: ../shared/shape.yaml}
  - {name: constant-input, from: ../shared/shape.yaml}
  - {name: memory-layouts, from: ../shared/shape.yaml}
  - {name: past-float32, from: ../shared/shape.yaml}
  - {name: like-the-result, from: ../shared/shape.yaml}
