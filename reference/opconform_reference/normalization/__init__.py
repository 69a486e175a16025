"""Softmax and the normalization layers."""
