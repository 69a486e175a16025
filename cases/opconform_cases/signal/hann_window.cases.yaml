op: HannWindow
cases:
  - name: worked
    description: A periodic window leaves out the last 0.
    attrs: {size: 4}
    expect: [{values: [0, 0.5, 1, 0.5]}]

  - {name: sizes, from: ../shared/cosine_window.yaml}
  - {name: single, from: ../shared/cosine_window.yaml}
  - {name: floats, from: ../shared/cosine_window.yaml}
  - {name: integers, from: ../shared/cosine_window.yaml}
