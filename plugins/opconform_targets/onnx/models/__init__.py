"""Judges a whole ONNX model on a target, node by node. docs/models.md explains the method."""

from opconform_targets.onnx.models.check import judge_model
from opconform_targets.onnx.models.file import serialized_from_text
from opconform_targets.onnx.models.signature import read_signature

__all__ = ["judge_model", "read_signature", "serialized_from_text"]
