"""The second batch of reported bugs."""

from . import second_batch_1, second_batch_2

PROBLEMS = [*second_batch_1.PROBLEMS, *second_batch_2.PROBLEMS]
