"""Element-by-element ops of several broadcast operands."""

from opconform_reference.core.op import Family

op = Family("binary").op
