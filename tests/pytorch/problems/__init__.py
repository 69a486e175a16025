"""Functions that people write kernels for, each with several algorithms and some planted bugs."""

from pytorch.problems import attention, decisions, elementwise, layers, norms, sums

PROBLEMS = [
    problem
    for module in (norms, attention, elementwise, sums, layers, decisions)
    for problem in module.PROBLEMS
]
