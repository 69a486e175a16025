"""Ops that move data."""

from opconform_reference.core.op import Family

op = Family("layout").op
