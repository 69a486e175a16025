"""The ops that ONNX added for language models."""

from opconform_reference.core.op import Family

op = Family("llm").op
