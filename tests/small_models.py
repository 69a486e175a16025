"""Small generated models, and ONNX Runtime with a fault planted in one node."""

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

import opconform_targets

VOCABULARY, WIDTH, HEADS = 50, 32, 2


class Builder:
    """Each node is named after its output."""

    def __init__(self):
        self.nodes, self.weights, self.inputs = [], [], []
        self.rng = np.random.default_rng(0)

    def input(self, name, element, dims):
        self.inputs.append(helper.make_tensor_value_info(name, element, dims))
        return name

    def constant(self, value, dtype=np.float32):
        self.weights.append(
            numpy_helper.from_array(np.array(value, dtype), f"w{len(self.weights)}")
        )
        return self.weights[-1].name

    def weight(self, *shape):
        return self.constant(self.rng.normal(size=shape) / np.sqrt(shape[0]))

    def __call__(self, op, name, *inputs, **attrs):
        self.nodes.append(helper.make_node(op, inputs, [name], name, **attrs))
        return name

    def model(self, *outputs, opset=17, functions=()):
        outputs = [helper.make_empty_tensor_value_info(name) for name in outputs]
        graph = helper.make_graph(self.nodes, "small", self.inputs, outputs, self.weights)
        domains = {node.domain for node in self.nodes} - {""}
        opsets = [helper.make_opsetid("", opset), *(helper.make_opsetid(x, 1) for x in domains)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8, functions=functions)


def gelu_function():
    b = Builder()
    half, one, root = (
        b("Constant", n, value_float=x) for n, x in [("h", 0.5), ("o", 1.0), ("r", 2**0.5)]
    )
    erf = b("Erf", "erf", b("Div", "scaled", "x", root))
    b("Mul", "y", b("Mul", "product", "x", b("Add", "shifted", erf, one)), half)
    return helper.make_function(
        "local", "Gelu", ["x"], ["y"], b.nodes, [helper.make_opsetid("", 17)]
    )


def encoder():
    """One transformer layer, with dynamic dimensions, computed shapes and a function."""
    b = Builder()
    ids = b.input("ids", TensorProto.INT64, ["batch", "sequence"])
    mask = b.input("attention_mask", TensorProto.INT64, ["batch", "sequence"])
    x = b("Gather", "embedded", b.weight(VOCABULARY, WIDTH), ids)
    split = b(
        "Concat", "split", b("Shape", "sizes", ids), b.constant([HEADS, -1], np.int64), axis=0
    )

    def heads(name, perm):
        projected = b("MatMul", name, x, b.weight(WIDTH, WIDTH))
        return b("Transpose", f"{name}_t", b("Reshape", f"{name}_r", projected, split), perm=perm)

    scores = b("MatMul", "scores", heads("q", [0, 2, 1, 3]), heads("k", [0, 2, 3, 1]))
    hidden = b("Sub", "hidden", b.constant(1), b("Cast", "mask", mask, to=TensorProto.FLOAT))
    bias = b("Mul", "bias", hidden, b.constant(-3e38))
    bias = b("Unsqueeze", "wide_bias", bias, b.constant([1, 2], np.int64))
    masked = b("Add", "masked", b("Div", "logits", scores, b.constant(4)), bias)
    mixed = b("MatMul", "mixed", b("Softmax", "weights", masked), heads("v", [0, 2, 1, 3]))
    joined = b("Transpose", "mixed_t", mixed, perm=[0, 2, 1, 3])
    x = b("Add", "residual", x, b("Reshape", "joined", joined, b("Shape", "whole", x)))
    centred = b("Sub", "centred", x, b("ReduceMean", "mean", x, axes=[-1]))
    variance = b("ReduceMean", "variance", b("Pow", "squares", centred, b.constant(2)), axes=[-1])
    deviation = b("Sqrt", "deviation", b("Add", "padded", variance, b.constant(1e-5)))
    x = b("Mul", "gained", b("Div", "normal", centred, deviation), b.weight(WIDTH))
    x = b(
        "Add", "up", b("MatMul", "up_product", x, b.weight(WIDTH, 4 * WIDTH)), b.weight(4 * WIDTH)
    )
    x = b("MatMul", "y", b("Gelu", "gelu", x, domain="local"), b.weight(4 * WIDTH, WIDTH))
    return b.model(x, functions=[gelu_function()])


def convolutions(opset=17, is_quantized=False):
    b = Builder()

    def through_int8(name, x):
        parameters = b.constant(1 / 16), b.constant(3, np.int8)
        codes = b("QuantizeLinear", f"{name}_q", x, *parameters)
        return b("DequantizeLinear", f"{name}_dq", codes, *parameters)

    x = b.input("image", TensorProto.FLOAT, ["batch", 4, 8, 8])
    for layer in "ab":
        w = b.weight(4, 4, 3, 3)
        if is_quantized:
            x, w = through_int8(f"x{layer}", x), through_int8(f"w{layer}", w)
        y = b("Conv", f"conv_{layer}", x, w, pads=[1] * 4)
        statistics = b.weight(4), b.weight(4), b.weight(4), b.constant([1, 2, 3, 4])
        y = b("Relu", f"relu_{layer}", b("BatchNormalization", f"norm_{layer}", y, *statistics))
        x = b("Add", f"sum_{layer}", x, y)
    x = b("Flatten", "flat", b("MaxPool", "pool", x, kernel_shape=[2, 2], strides=[2, 2]))
    logits = b("Gemm", "logits", x, b.weight(64, 5), b.weight(5))
    return b.model(b("Softmax", "y", logits), opset=opset)


def run(model, feeds):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(model, options).run(None, feeds)


def with_fault(name, factor=1.001, when=lambda graph: True):
    """Return ONNX Runtime, with one node's result scaled in each model for which `when` holds.

    `name` is the node's or its op's.
    """

    def faulty(serialized, feeds):
        model = onnx.load_from_string(serialized)
        graph = model.graph
        for node in [
            each for each in graph.node if name in (each.name, each.op_type) and when(graph)
        ][:1]:
            result, node.output[0] = node.output[0], "right"
            graph.initializer.append(numpy_helper.from_array(np.float32(factor), "factor"))
            graph.node.append(helper.make_node("Mul", ["right", "factor"], [result]))
        return run(model.SerializeToString(), feeds)

    return opconform_targets.from_onnx_runner(faulty)


def exposes(graph, name):
    return name in [each.name for each in graph.output]
