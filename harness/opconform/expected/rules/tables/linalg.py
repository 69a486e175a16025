"""The kinds of the ops that factorize matrices."""

from opconform.expected.rules.kinds import ESTIMATED

KINDS = {"Det": ESTIMATED}
