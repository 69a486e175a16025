"""The third batch of reported bugs."""

from . import third_batch_1, third_batch_2

PROBLEMS = [*third_batch_1.PROBLEMS, *third_batch_2.PROBLEMS]
