"""Activation functions."""

from opconform_reference.core.op import Family

op = Family("activation").op
