"""The built-in targets: one adapter per runtime, with its known failures."""

from opconform_targets.onnx.backend import from_onnx_backend

__all__ = ["from_onnx_backend"]
