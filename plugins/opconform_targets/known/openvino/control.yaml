known:
  - match:
      - bundled/control/*/*dtypes-*int64
      - bundled/control/*/dtypes-float64
    kind: value
    reason: The CPU plugin holds 64-bit integers as int32, and float64 as float32.

  - match:
      - bundled/control/*/other-dtypes-float4_e2m1fn
      - bundled/control/*/other-dtypes-float8_e8m0fnu
    kind: exception
    raises: object is not initialized
    reason: Compiles a loop over these types, and fails when it runs.

  - match: bundled/control/if/conditions-*-size1_1
    kind: exception
    raises: Rank of If condition input must be equal to 0 or 1
    reason: Refuses a condition of one element that has two axes.

  - match: bundled/control/loop/count-alone-trips6
    kind: shape
    reason: Stops at the body's condition, which a Loop without one of its own must ignore.

  - match: bundled/control/loop/no-iteration*-s_cond_true_trips-1
    kind: value
    reason: Takes a trip count of -1 for no limit.

  - match: bundled/control/loop/handed-back
    kind: exception
    raises: The provided loop body graph canonical inputs size
    reason: Counts an input of the body twice if it is an output too.

  - match: bundled/control/scan/delayed
    kind: value
    reason: A state that is the last slice changes when the next slice is read.

  - match: bundled/control/captures/recurrent-constant_false
    kind: exception
    raises: Number of Scan node inputs
    reason: The body of a Scan can't read a tensor of the outer graph, unless that is constant.
