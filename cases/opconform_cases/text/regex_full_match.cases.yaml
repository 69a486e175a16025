op: RegexFullMatch
cases:
  - name: worked
    description: The whole string must match, and not just its start or a part.
    inputs: [{values: [ab12, ab12x, xab12, ab, ""]}]
    attrs: {pattern: 'ab\d+'}
    expect: [{values: [true, false, false, false, false]}]

  - name: syntax
    description: RE2's syntax, where other engines differ from it. Its classes are ASCII, and a dot is a whole character.
    matrix:
      s:
        - {n: alternatives, p: 'a|ab|abc'}
        - {n: empty, p: ''}
        - {n: dot, p: '.'}
        - {n: dot-all, p: '(?s)a.*'}
        - {n: line, p: '^a.*$'}
        - {n: digits, p: '\d+'}
        - {n: word, p: '\w+\b'}
        - {n: not-space, p: '[\S]{1,2}'}
        - {n: posix, p: '[[:upper:][:digit:]]+'}
        - {n: any-case, p: '(?i)abc?|É'}
        - {n: quoted, p: '\Qa.c\E|\x{65e5}'}
        - {n: lazy, p: '(?P<first>[^b-d]+?)b*\z'}
    inputs: [{values: [a, ab, abc, ABC, a.c, "a\n", "", "12", "١٢", "é", "日", "\v", "a b", "a\0"]}]
    attrs: {pattern: $s.p}

  - name: shapes
    description: The result has the input's shape.
    shapes: [[2, 19, 131], [8], [], [0, 2]]
    attrs: {pattern: '(?i)a.*|the'}

  - name: invalid-pattern
    description: RE2 has no back references. ONNX demands no error.
    advisory: true
    shapes: [[2]]
    attrs: {pattern: '(a)\1'}
    expect: error
