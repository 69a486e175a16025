"""Ops that make a tensor from their attrs."""

from opconform_reference.core.op import Family

op = Family("constant").op
