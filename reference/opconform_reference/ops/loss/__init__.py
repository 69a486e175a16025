"""Loss functions."""

from opconform_reference.core.op import Family

op = Family("loss").op
