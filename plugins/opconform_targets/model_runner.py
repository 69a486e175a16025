"""What the adapters of all ONNX runtimes have in common. It imports no runtime."""

from opconform_reference.op import ONNX, ONNX_ML, Op


class OnnxRunner:
    def offers(self, op: Op) -> bool:
        return op.domain in (ONNX, ONNX_ML) or op.name == "Reverse"
