"""Pooling and resizing."""

from opconform_reference.core.op import Family

op = Family("window").op
