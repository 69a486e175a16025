op: PagedDecode
cases:
  - name: pages
    dtypes: [float32, float16]
    matrix: {batch: [1, 3], page_size: [16, 5]}
    inputs:
      - {name: q, shape: [$batch, 2, 32]}
      - {name: k_cache, shape: [$batch * 4 + 3, $page_size, 2, 32]}
      - {name: v_cache, shape: [$batch * 4 + 3, $page_size, 2, 32]}
      # Each sequence has four pages of its own, and three pages belong to none.
      - {name: block_table, shape: [$batch, 4], dtype: int32, fill: {permutation: $batch * 4 + 3}}
      - {name: lengths, shape: [$batch], dtype: int32, fill: {uniform: [1, $page_size * 4 + 1]}}
