"""Matrix products, convolutions and attention."""

from opconform_reference.core.op import Family

op = Family("product").op
