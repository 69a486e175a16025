op: Einsum
cases:
  - name: worked
    description: The sum over j leaves k and i, in the order that the output names them.
    inputs: [{values: [[1, 2], [3, 4]]}, {values: [[5, 6, 7], [8, 9, 10]]}]
    attrs: {equation: "ij,jk->ki"}
    expect: [{values: [[21, 47], [24, 54], [27, 61]]}]

  - name: dtypes
    description: Every dtype, with ordinary values that fit and with the largest.
    inputs: [{shape: [2, 3, 7]}, {shape: [2, 7, 5]}]
    attrs: {equation: "bij,bjk->bik"}
    dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [uniform, extremes]

  - name: one-operand
    description: Permutations, sums, diagonals and traces. Equal sizes keep a wrong axis from showing in the shape.
    matrix:
      equation: ["ijk->ijk", "ijk->kij", "ijk->jki", "ijk->", "ijk->j", "ijk->ki", "iij->ij", "iji->ij",
                 "iji->ji", "jii->j", "iji->j", "iii->i", "iii->", "iij->i"]
    inputs: [{shape: [4, 4, 4]}]
    attrs: {equation: $equation}

  - name: one-operand-of-dtypes
    description: Diagonals, sums and permutations have a kernel for each dtype.
    matrix: {equation: ["ijik->kji", "ijik->j"]}
    inputs: [{shape: [3, 2, 3, 5]}]
    attrs: {equation: $equation}
    dtypes: [float16, float64, int32, int64]
    fills: [extremes]

  - name: implicit-output
    description: Without an arrow, the output is the ellipsis and then the lone letters, capitals first.
    matrix: {equation: ["ijk", "kji", "bca", "aBc", "bAa", "iij", "iji", "...ii", "j...i", "i...", "..."]}
    inputs: [{shape: [3, 3, 3]}]
    attrs: {equation: $equation}

  - name: capital-worked
    description: B sorts before a, so the implicit output is the transpose.
    inputs: [{values: [[1, 2]]}]
    attrs: {equation: aB}
    expect: [{values: [[1], [2]]}]

  - name: integer-sums
    description: A sum keeps its dtype and all its digits.
    matrix: {sum: [{type: int32, large: 16777216, is: 16777217}, {type: int64, large: 9007199254740992, is: 9007199254740993}]}
    inputs: [{values: [[$sum.large, 1]], dtype: $sum.type}]
    attrs: {equation: "ij->i"}
    expect: [{values: [$sum.is]}]

  - name: two-operands
    description: Each way in which two matrices can meet.
    matrix:
      equation: ["ij,jk->ik", "ij,kj->ik", "ji,jk->ik", "ji,kj->ki", "ij,ij->ij", "ij,ji->ij", "ij,ij->",
                 "ij,ji->", "ij,ij->j", "ij,kl->ikjl", "ij,kl->li", "ij,jk->ijk", "ij,jk->j", "ij,jk->",
                 "ii,ij->j", "ii,jj->ij", "ij,jk", "kj,ji", "aB,Bb", "Aa,aB", " i j , j k -> i k "]
    inputs: [{shape: [5, 5]}, {shape: [5, 5]}]
    attrs: {equation: $equation}

  - name: contractions
    description: Products that models use, with sizes that all differ.
    matrix:
      form:
        - {is: "i,i", a: [19], b: [19]}
        - {is: "i,j->ij", a: [3], b: [17]}
        - {is: "ij,j->i", a: [3, 17], b: [17]}
        - {is: "bhqd,bhkd->bhqk", a: [2, 3, 4, 9], b: [2, 3, 5, 9]}
        - {is: "bqhd,bkhd->bhqk", a: [2, 4, 3, 9], b: [2, 5, 3, 9]}
        - {is: "bhqk,bkhd->bqhd", a: [2, 3, 4, 5], b: [2, 5, 3, 9]}
        - {is: "abcd,dbe->eca", a: [2, 3, 4, 5], b: [5, 3, 6]}
        - {is: "ijk,kji->", a: [2, 3, 4], b: [4, 3, 2]}
        - {is: "bij,bjk->bik", a: [1, 1, 5], b: [1, 5, 1]}
        - {is: "abc,cbd->dba", a: [3, 1, 4], b: [4, 1, 2]}
      constant: [false, true]
    inputs: [{shape: $form.a}, {shape: $form.b, constant: $constant}]
    attrs: {equation: $form.is}

  - name: ellipsis
    description: An ellipsis may stand anywhere, for any number of axes, and its axes broadcast.
    matrix:
      form:
        - {is: "...ij,...jk->...ik", a: [2, 3, 4, 5], b: [2, 3, 5, 2]}
        - {is: "...ij,...jk->...ik", a: [2, 1, 4, 5], b: [1, 3, 5, 2]}
        - {is: "...ij,...jk->...ik", a: [4, 5], b: [5, 2]}
        - {is: "...ij,...jk", a: [3, 4, 5], b: [1, 5, 2]}
        - {is: "...ij,jk->k...i", a: [2, 3, 4, 5], b: [5, 2]}
        - {is: "i...j,j...->...i", a: [4, 2, 3, 5], b: [5, 2, 3]}
        - {is: "i...,i...", a: [5, 2, 3], b: [5, 1, 3]}
        - {is: "...,...->...", a: [3, 1], b: [1, 4]}
    inputs: [{shape: $form.a}, {shape: $form.b}]
    attrs: {equation: $form.is}

  - name: scalars
    description: A scalar has an empty term.
    matrix:
      form: [{is: ",->", a: [], b: []}, {is: ",ij->ji", a: [], b: [2, 3]}, {is: "i,->", a: [5], b: []},
             {is: "...,...", a: [], b: []}]
    inputs: [{shape: $form.a}, {shape: $form.b}]
    attrs: {equation: $form.is}

  - name: three-operands
    description: A letter is summed only once the last operand that has it is in.
    matrix:
      equation: ["ij,jk,kl->il", "ij,kl,jk->il", "ij,ij,ij->i", "ij,jk,ki->", "ia,ja,ka->ijk", "ij,jk,kl"]
    inputs: [{shape: [4, 4]}, {shape: [4, 4]}, {shape: [4, 4]}]
    attrs: {equation: $equation}
    dtypes: [float16, float32]

  - name: four-operands
    description: A chain of unequal sizes.
    inputs: [{shape: [2, 3]}, {shape: [3, 4]}, {shape: [4, 5]}, {shape: [5]}]
    attrs: {equation: "ab,bc,cd,d->a"}
    dtypes: [float32, int64]

  - name: long-sums
    description: Tails and blocks of the summed axis; the sums are exact, so a lost term shows.
    matrix: {k: [1, 9, 33, 257, 1031, 4099]}
    inputs: [{shape: [3, $k]}, {shape: [2, $k]}]
    attrs: {equation: "ik,jk->ij"}
    dtypes: [float16, float32]
    fills: [exact]

  - name: tiles
    description: Several whole and partial tiles of the result.
    matrix: {n: [32, 131]}
    inputs: [{shape: [67, 9]}, {shape: [9, $n]}]
    attrs: {equation: "ij,jk->ik"}
    dtypes: [float16, float32]

  - name: narrow-accumulator
    description: A long sum of positive terms stalls in an accumulator of the data's own precision.
    inputs: [{shape: [3, 521]}, {shape: [521, 3]}]
    attrs: {equation: "ij,jk->ik"}
    dtypes: [float16, float32]
    fills: [{uniform: [0.5, 1]}]

  - name: narrow-factors
    description: Odd 12-bit integers lose their last bit in TF32 or half arithmetic.
    inputs: [{shape: [17, 40], fill: odd}, {shape: [40, 18], fill: sparse}]
    attrs: {equation: "ij,jk->ik"}

  - name: special
    description: NaN and infinity reach their own row and no other.
    inputs: [{shape: [13, 19], fill: special}, {shape: [19, 5], fill: exact}]
    attrs: {equation: "ij,jk->ik"}
    dtypes: [float16, float32]

  - name: special-off-the-diagonal
    description: A diagonal that is taken by multiplying with the identity lets the other elements in.
    inputs: [{values: [[1, nan], [inf, 2]]}]
    attrs: {equation: "ii->i"}
    expect: [{values: [1, 2]}]

  - name: empty
    description: A kept size of zero gives nothing, and a summed one gives zeros.
    matrix:
      form:
        - {is: "ij,jk->ik", a: [0, 3], b: [3, 2]}
        - {is: "ij,jk->ik", a: [2, 0], b: [0, 3]}
        - {is: "bij,bjk->bik", a: [0, 2, 3], b: [0, 3, 2]}
        - {is: "i,i", a: [0], b: [0]}
        - {is: "ij,k->ik", a: [2, 0], b: [3]}
    inputs: [{shape: $form.a}, {shape: $form.b}]
    attrs: {equation: $form.is}

  - name: empty-operand
    description: Sums, diagonals and permutations of nothing.
    matrix: {equation: ["ijk->k", "iik->ik", "ijk->kji"]}
    inputs: [{shape: [0, 0, 3]}]
    attrs: {equation: $equation}

  - name: unsettled
    description: ONNX does not say that a letter's axes broadcast, or that an ellipsis may be summed.
    matrix:
      form: [{is: "ij,ij->ij", b: [1, 3]}, {is: "ij,jk->ik", b: [1, 4]}, {is: "...j,...j->j", b: [2, 3]}]
    inputs: [{shape: [2, 3]}, {shape: $form.b}]
    attrs: {equation: $form.is}

  - name: invalid
    description: Sizes or ranks that do not suit, too few terms, a bad character, an unknown or repeated output.
    advisory: true
    matrix:
      equation: ["ij,ij->i", "ijk,jk->i", "ii,jk->k", "ij->i", "i1,1k->ik", "ij,jk->iz", "ij,jk->ii"]
    inputs: [{shape: [2, 3]}, {shape: [3, 4]}]
    attrs: {equation: $equation}
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    inputs: [{shape: [259, 7], fill: exact}, {shape: [7, 257], fill: exact}]
    attrs: {equation: 'ij,jk->ik'}

  - name: round-sizes
    description: Whole tiles in each order of operands that becomes a matrix product, and batches that do not lead.
    matrix:
      form:
        - {is: "ij,jk->ik", a: [64, 128], b: [128, 32]}
        - {is: "ij,kj->ki", a: [16, 256], b: [48, 256]}
        - {is: "ji,jk->ik", a: [96, 8], b: [96, 64]}
        - {is: "bij,bkj->bik", a: [4, 16, 16], b: [4, 16, 16]}
        - {is: "ibj,jbk->kbi", a: [8, 3, 32], b: [32, 3, 24]}
        - {is: "bshd,hde->bse", a: [2, 5, 4, 16], b: [4, 16, 32]}
        - {is: "bshd,dhe->bse", a: [2, 3, 8, 8], b: [8, 8, 8]}
        - {is: "bij,bjk->ik", a: [6, 4, 12], b: [6, 12, 16]}
        - {is: "bi,bi->b", a: [12, 1024], b: [12, 1024]}
        - {is: "i,ij->j", a: [64], b: [64, 512]}
        - {is: "aij,bjk->abik", a: [2, 1, 8], b: [2, 8, 1]}
    inputs: [{shape: $form.a}, {shape: $form.b}]
    attrs: {equation: $form.is}
    fills: [exact]

  - name: one-large-operand
    description: Sums, diagonals and transposes of one operand, past a vector and a tile.
    matrix: {equation: ["bij->jb", "bii->bi", "bii->b", "bij->bji"]}
    inputs: [{shape: [3, 67, 67], fill: exact}]
    attrs: {equation: $equation}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    inputs: [{shape: [2, 9, 264]}, {shape: [2, 35, 264]}]
    attrs: {equation: "bij,bkj->bik"}
    dtypes: [float16, float64, int32, int64]
    fills: [exact]

  - name: past-the-grid
    description: More batches than a grid has blocks, and more results than a capped grid has threads.
    inputs: [{shape: [65543, 2]}, {shape: [65543, 2, 5]}]
    attrs: {equation: "bj,bjk->bk"}
    fills: [exact]

  - name: sweep
    description: Every place for the batch, kept and summed axes of two operands.
    tier: full
    matrix:
      equation: ["bij,bjk->bik", "ibj,bjk->kbi", "ijb,jkb->ikb", "jib,kbj->bki", "bji,jbk->ibk", "jbi,kjb->kib",
                 "ijk,ijl->kl", "ijk,jil->lk", "ijk,lkj->il", "ijk,kij->i", "iij,jkk->ik", "ijk,lmk->jl"]
    shapes: [[3, 3, 3], [17, 17, 17]]
    inputs: [{}, {}]
    attrs: {equation: $equation}
    dtypes: [float16, float32, float64, int32]

  - name: stretched-batch
    description: Under an ellipsis a batch of 1 stretches on either side, also where the ranks are equal.
    matrix:
      pair: [{a: [1, 2, 3], b: [4, 3, 2]}, {a: [4, 2, 3], b: [1, 3, 2]}, {a: [1, 3, 2, 3], b: [2, 1, 3, 2]}]
    inputs: [{shape: $pair.a}, {shape: $pair.b}]
    attrs: {equation: "...ij,...jk->...ik"}

  - name: nothing-summed-or-kept
    description: An empty operand is summed over an axis of its own, while a shared size of zero is kept.
    inputs: [{shape: [0, 4]}, {shape: [3, 0]}]
    attrs: {equation: "ij,ki->ki"}

  - name: subnormal-results
    description: Results that are subnormal in float16 are kept.
    dtypes: [float16]
    inputs: [{shape: [3], fill: {normal: [0, 4e-3]}}, {shape: [19], fill: {normal: [0, 4e-3]}}]
    attrs: {equation: "i,j->ij"}

  - name: last-opset
    from: ../shared/versions.yaml
    dtypes: [bfloat16]
    inputs: [{}, {}]
    attrs: {equation: "bik,bjk->bij"}
