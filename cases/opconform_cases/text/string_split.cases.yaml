op: StringSplit
cases:
  - name: worked
    description: Delimiters in a row, or at an end, make empty parts. Shorter rows are padded.
    inputs: [{values: ["a,,b", ",c", "d"]}]
    attrs: {delimiter: ","}
    expect: [{values: [[a, "", b], ["", c, ""], [d, "", ""]], dtype: string}, {values: [3, 2, 1]}]

  - name: delimiters
    description: A delimiter may be several characters or bytes, may overlap itself, and is no pattern.
    matrix: {s: [{n: comma, d: ","}, {n: space, d: " "}, {n: pair, d: aa}, {n: dot, d: "."}, {n: wide, d: "é"}]}
    inputs: [{values: [["aaa,b aaaa", "a.b,c,"], [" é è  é", "xyz"]]}]
    attrs: {delimiter: $s.d}

  - name: spaces
    description: With no delimiter or an empty one, spaces in a row count once, and none at the ends.
    matrix: {delimiter: [null, ""]}
    inputs: [{values: ["  a  b ", "c", "   ", "", "d e f"]}]
    attrs: {delimiter: $delimiter}

  - name: other-whitespace
    description: Tabs and line ends are whitespace too.
    inputs: [{values: ["a\tb\nc", "\r\nd"]}]

  - name: most-splits
    description: The rest stays in the last part, delimiters and all. A limit of 0 splits nothing.
    matrix: {most: [0, 1, 2, 9], delimiter: [null, " "]}
    inputs: [{values: ["a b  c d", "e", "f g"]}]
    attrs: {maxsplit: $most, delimiter: $delimiter}

  - name: shapes
    description: The parts lie along a new last axis, also for a scalar, and for no strings at all.
    shapes: [[2, 19, 67], [8], [0]]
    attrs: {delimiter: " "}

  - name: scalar
    description: One string gives a vector of parts, and a scalar count.
    inputs: [{values: "a b"}]
