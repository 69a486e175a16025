"""Ops that factorize matrices."""

from opconform_reference.core.op import Family

op = Family("linalg").op
