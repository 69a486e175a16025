# The keys are described in ../make_findings_page.py. The classes are model-labelled.
runtime: NumPy
current: 2.4.6
findings:
  - op: Trilu
    class: refusal
    versions: [2.4.6]
    input: 3 x 4, k = -2^63
    gives: an OverflowError
    right: the input (upper) or zeros (lower)
    reason: k is any int64
