"""The kinds of the ops that make a tensor from their attrs."""

from opconform.expected.rules.kinds import Kind

# The only operand is a shape, and no interval says what an uncertain one gives.
KINDS = {"Constant ConstantOfShape": Kind(computes=False)}
