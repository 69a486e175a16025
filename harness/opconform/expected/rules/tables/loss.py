"""The kinds of the loss functions."""

from opconform.expected.rules.kinds import ESTIMATED

KINDS = {"NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss": ESTIMATED}
