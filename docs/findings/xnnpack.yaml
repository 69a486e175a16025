# The keys are described in ../make_findings_page.py. The classes are model-labelled.
runtime: XNNPACK
current: in ExecuTorch 1.6.0
findings:
  - op: Softmax
    class: bug
    versions: [Debian's of February 2022]
    input: a row of 19 with a NaN
    gives: -inf
    right: NaN
    reason: The sum of the exponentials is NaN
