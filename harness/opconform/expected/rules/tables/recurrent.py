"""The kinds of the recurrent layers."""

from opconform.expected.rules.kinds import ESTIMATED

KINDS = {"RNN GRU LSTM": ESTIMATED}
