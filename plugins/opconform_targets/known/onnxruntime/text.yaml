known:
  - match: bundled/text/string_split/other-whitespace
    kind: shape
    reason: Takes only the space for whitespace.

  - match: bundled/text/tf_idf_vectorizer/weights-in-pool-order
    kind: value
    reason: Takes the weights in the order of its output, and not of the pool.
    when: {version: "1.19"}
