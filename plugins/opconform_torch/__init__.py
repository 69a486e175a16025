"""Derives true values and error limits from a PyTorch function.

`recording/` runs the function and notes its operators as a `Program`. `replay.py` runs that program
in float64, while `rules/` carries each element's error from one operator to the next.
docs/pytorch-limits.md explains the method.
"""
