"""Seeded random graphs over square matrices, for tests of how errors are carried."""

import numpy as np

from opconform.expected.step_reference import step_of
from opconform.model.program import Program
from opconform_reference.core import dtypes

SIZE = 8
UNARY = [
    *("Abs", "Neg", "Relu", "Sigmoid", "Tanh", "Exp", "Erf", "Sin", "Cos", "Tan", "Gelu", "Mish"),
    *("HardSwish", "HardSigmoid", "Elu", "LeakyRelu", "Softplus", "Softsign", "Floor", "Round"),
    *("Sign", "Softmax", "LogSoftmax", "Hardmax", "Transpose", "LpNormalization", "Reciprocal"),
]
BINARY = ["Add", "Sub", "Mul", "Mul", "Div", "Max", "Min", "MatMul", "MatMul", "PRelu"]
REDUCTIONS = ["ReduceSum", "ReduceMean", "ReduceMax", "ReduceL2", "ReduceLogSumExp", "ReduceProd"]


class RandomGraph:
    def __init__(self, seed, dtype):
        self.rng, self.dtype = np.random.default_rng(seed), dtype
        self.steps, self.inputs = [], {}
        self.matrices = [self.matrix() for _ in range(3)]
        for _ in range(self.rng.integers(2, 7)):
            self.matrices.append(self.grow())
        outputs = [self.matrices[-1]]
        if self.rng.random() < 0.3:
            outputs.append(self.step("ArgMax", outputs[0], axis=1))
        self.program = Program(tuple(self.steps), tuple(outputs))

    def given(self, values, dtype=None):
        name = f"x{len(self.inputs)}"
        self.inputs[name] = dtypes.cast(np.asarray(values), dtype or self.dtype)
        return name

    def matrix(self):
        rng, shape = self.rng, (SIZE, SIZE)
        fills = [
            rng.uniform(-1, 1, shape),
            rng.normal(0, 3, shape),
            rng.integers(-3, 4, shape) / 2,
            np.full(shape, rng.uniform(-2, 2)),
        ]
        return self.given(fills[rng.choice(4, p=[0.5, 0.2, 0.2, 0.1])])

    def step(self, op, *inputs, outputs=1, **attrs):
        names = tuple(f"t{len(self.steps)}_{index}" for index in range(outputs))
        step = step_of(op, inputs, names[0], **attrs)
        self.steps.append(type(step)(names[0], step.op, step.inputs, names, step.attrs))
        return names[0] if outputs == 1 else names

    def grow(self):
        rng, step = self.rng, self.step
        x, other = self.matrices[-1], self.matrices[rng.integers(len(self.matrices))]
        kind = rng.integers(16)
        if kind < 4:
            return step(rng.choice(UNARY), x)
        if kind < 8:
            return step(rng.choice(BINARY), x, other)
        if kind == 8:
            return step("Sub", other, step(rng.choice(REDUCTIONS), x, axes=(1,)))
        if kind == 9:
            norm = rng.choice(["LayerNormalization", "RMSNormalization"])
            return step(norm, x, self.given(rng.normal(size=SIZE)))
        if kind == 10:
            return step("Where", step(rng.choice(["Greater", "Equal"]), x, other), other, x)
        if kind == 11:
            return step(rng.choice(["Sqrt", "Log"]), step("Abs", x))
        if kind == 12:
            _, indices = step("TopK", x, outputs=2, k=SIZE)
            return step("GatherElements", other, indices, axis=1)
        if kind == 13:
            return step("Gemm", x, other, self.matrix(), alpha=-0.3, beta=-2.0, transB=True)
        if kind == 14 and self.dtype != "float64":
            scale, zero = self.given(0.0371), self.given(100, "uint8")
            levels = step("QuantizeLinear", x, scale, zero)
            if rng.random() < 0.5:
                weights = self.given(rng.integers(0, 256, (SIZE, SIZE)), "uint8")
                sides = levels, scale, zero, weights, scale, zero
                levels = step("QLinearMatMul", *sides, self.given(0.5), zero)
            return step("DequantizeLinear", levels, scale, zero)
        return step("Cast", step("Cast", x, to="float16"), to=self.dtype)
