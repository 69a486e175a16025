"""Ops whose results are random."""

from opconform_reference.core.op import Family

op = Family("random").op
