"""Deliberately wrong kernels, to measure how strong a set of cases is."""
