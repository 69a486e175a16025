"""Ops on sequences and optionals."""

from opconform_reference.core.op import Family

op = Family("sequence").op
