"""Softmax and the normalization layers."""

from opconform_reference.core.op import Family

op = Family("normalization").op
