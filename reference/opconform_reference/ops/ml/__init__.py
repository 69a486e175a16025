"""Ops of the ai.onnx.ml domain."""

from opconform_reference.core.op import Family

op = Family("ml").op
