known:
  - match: bundled/layout/trilu/far-diagonals-*-k-9223372036854775808-*
    kind: exception
    reason: np.tri negates k, and the least int64 has no negative that NumPy can hold.
