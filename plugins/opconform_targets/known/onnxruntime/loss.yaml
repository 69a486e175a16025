known:
  - match: bundled/loss/softmax_cross_entropy_loss/no-samples-*
    kind: exception
    raises: Invalid Target shape product of 0
    reason: It runs ONNX's function body, whose Reshape can't infer a size of an empty batch.
