"""Functions of one tensor, element by element."""

from opconform_reference.core.op import Family

op = Family("unary").op
