op: SiluMul
inputs: [{name: gate}, {name: up}]
graph:
  nodes:
    - {op: Sigmoid, inputs: [gate], outputs: [s]}
    - {op: Mul, inputs: [gate, s], outputs: [silu]}
    - {op: Mul, inputs: [silu, up], outputs: [y]}
dtypes: [float32, float16]
cases:
  - name: blocks
    description: Less than a block, whole blocks, and one element more.
    shapes: [[1], [255], [256], [257], [4, 128], [3, 5, 70]]
  - name: saturated
    description: The sigmoid is all but 0 or 1 at either end.
    shapes: [[300]]
    fills: [{uniform: [-30, 30]}]
