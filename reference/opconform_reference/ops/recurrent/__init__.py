"""Recurrent layers."""

from opconform_reference.core.op import Family

op = Family("recurrent").op
