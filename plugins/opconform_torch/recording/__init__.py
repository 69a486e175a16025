"""Runs a PyTorch function, and records its forward and backward operators as a `Program`."""
