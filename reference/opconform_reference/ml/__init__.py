"""Ops of the ai.onnx.ml domain."""
