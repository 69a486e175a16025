"""Publicly reported kernel bugs, re-enacted in plain PyTorch from each report's stated cause.

A re-enactment keeps the fault and the conditions that reach it, but none of the project's code.
Where a report leaves out a detail, such as the size of a tile, the value here is a typical one.
The problems come in three batches, so that each can score a tester that was tuned on those before.
"""
