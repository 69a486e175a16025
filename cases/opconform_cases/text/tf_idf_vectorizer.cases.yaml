op: TfIdfVectorizer
cases:
  - name: worked
    description: The pair 1, 2 is found once side by side, and once with an item between.
    inputs: [{values: [1, 2, 2, 3]}]
    attrs: {mode: TF, min_gram_length: 1, max_gram_length: 2, max_skip_count: 1,
            pool_int64s: [2, 7, 1, 2], ngram_counts: [0, 2], ngram_indexes: [2, 0, 1]}
    expect: [{values: [0, 2, 2]}]

  - name: lengths-and-skips
    description: Only n-grams of the lengths asked for count, and skips do not count single items again.
    matrix: {n: [{min: 1, max: 1}, {min: 1, max: 3}, {min: 2, max: 2}, {min: 3, max: 3}], skips: [0, 2]}
    inputs: &few-words [{shape: [3, 67], fill: {uniform: [0, 3]}}]
    attrs:
      <<: &pool
        mode: TF
        min_gram_length: 1
        max_gram_length: 3
        max_skip_count: 1
        pool_int64s: [0, 2, 5, 0, 1, 1, 0, 2, 2, 0, 1, 2, 1, 1, 1]
        ngram_counts: [0, 3, 9]
        ngram_indexes: [0, 1, 2, 3, 4, 5, 6, 7]
      min_gram_length: $n.min
      max_gram_length: $n.max
      max_skip_count: $skips

  - name: modes
    description: TF ignores the weights, and IDF counts each n-gram at most once.
    matrix: {mode: [TF, IDF, TFIDF], weights: [null, [0.1, -2, 3, 0.7, 1.3, 0, 5, 0.3]]}
    inputs: *few-words
    attrs: {<<: *pool, mode: $mode, weights: $weights}

  - name: other-order
    description: Indexes may be in any order and leave gaps.
    inputs: *few-words
    attrs: {<<: *pool, ngram_indexes: [9, 0, 66, 3, 2, 7, 1, 5]}

  - name: weights-in-pool-order
    description: The i-th weight is that of the i-th n-gram of the pool, wherever its count goes.
    inputs: [{values: [4, 4, 5]}]
    attrs: {mode: TFIDF, min_gram_length: 1, max_gram_length: 1, max_skip_count: 0,
            pool_int64s: [4, 5], ngram_counts: [0], ngram_indexes: [1, 0], weights: [10, 1]}
    expect: [{values: [1, 20]}]

  - name: shapes
    description: An n-gram does not run on into the next row, and a row may be too short for any.
    dtypes: [int32, int64]
    shapes: [[19, 2], [1], [2, 0]]
    fills: [{uniform: [0, 3]}]
    attrs: *pool

  - name: many-rows
    description: Rows to be shared among threads, with counts up to the last column of a tail.
    inputs: [{shape: [67, 67], fill: {uniform: [0, 3]}}]
    attrs: {<<: *pool, ngram_indexes: [66, 0, 9, 3, 2, 7, 1, 5]}

  - name: wide-integers
    description: Items that 32 bits or a float would merge.
    inputs: [{values: [1, 4294967297, 9007199254740993, 1]}]
    attrs: {mode: TF, min_gram_length: 1, max_gram_length: 1, max_skip_count: 0,
            pool_int64s: [1, 9007199254740992, 9007199254740993], ngram_counts: [0], ngram_indexes: [0, 1, 2]}

  - name: strings
    description: Words match in full and by case, and two of them are not one joined word.
    inputs: [{values: [[a, b, ab, A, "", a], [ab, "", a, b, "é", b]], dtype: string}]
    attrs: {mode: TF, min_gram_length: 1, max_gram_length: 2, max_skip_count: 0,
            pool_strings: [a, ab, "é", a, b, ab, ""], ngram_counts: [0, 3], ngram_indexes: [0, 1, 2, 3, 4]}
