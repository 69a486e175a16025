op: StringNormalizer
cases:
  - name: worked
    description: Stop words go, in any case by default, and the rest keep their order.
    inputs: [{values: [The, cat, AND, the, Theme]}]
    attrs: {stopwords: [the, And], case_change_action: UPPER}
    expect: [{values: [CAT, THEME], dtype: string}]

  - name: settings
    description: Stop words are looked for before the case is changed. Every system has the locale C.
    matrix: {action: [LOWER, UPPER, NONE], sensitive: [false, true]}
    inputs: [{values: [The, "a Cat", the, THE, And, "", "x1-Y", and]}]
    attrs: {stopwords: [the, And], case_change_action: $action, is_case_sensitive: $sensitive, locale: C}

  - name: shapes
    description: A row stays a row. Without stop words nothing goes, not even an empty string.
    shapes: [[4163], [1, 8]]
    attrs: {is_case_sensitive: true, locale: C}

  - name: all-dropped
    description: If every word goes, one empty string is left.
    shapes: [[3], [1, 3]]
    inputs: [{fill: {constant: the}}]
    attrs: {stopwords: [the], is_case_sensitive: true, locale: C}

  - name: beyond-ascii
    description: Whether other letters change depends on the locale, but they are never cut or garbled.
    matrix: {action: [LOWER, UPPER]}
    inputs: [{values: ["Café", "ПРИвет", "日本", "größe"]}]
    attrs: {case_change_action: $action, locale: C.UTF-8}

  - name: invalid-shape
    description: A matrix must have one row. ONNX demands no error.
    advisory: true
    shapes: [[2, 2]]
    attrs: {locale: C}
    expect: error
