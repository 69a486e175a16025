op: BlackmanWindow
cases:
  - name: worked
    description: A quarter of the way, the window is 0.42 - 0.08.
    attrs: {size: 4}
    expect: [{values: [0, 0.34, 1, 0.34]}]

  - {name: sizes, from: ../shared/cosine_window.yaml}
  - {name: single, from: ../shared/cosine_window.yaml}
  - {name: floats, from: ../shared/cosine_window.yaml}
  - {name: integers, from: ../shared/cosine_window.yaml}
