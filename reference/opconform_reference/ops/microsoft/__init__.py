"""ONNX Runtime's fused ops, of the domain `com.microsoft`. See docs/onnxruntime-ops.md."""

from opconform_reference.core.op import Family

op = Family("microsoft").op
