"""Ops on strings."""

from opconform_reference.core.op import Family

op = Family("text").op
