"""Runs a target in a process of its own, so that a crash or a hang costs one sample."""
