"""The first batch of reported bugs."""

from . import first_batch_1, first_batch_2

PROBLEMS = [*first_batch_1.PROBLEMS, *first_batch_2.PROBLEMS]
