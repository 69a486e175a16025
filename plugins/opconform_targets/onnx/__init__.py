"""ONNX models: building, exporting and importing them, for the runtimes that read them."""
