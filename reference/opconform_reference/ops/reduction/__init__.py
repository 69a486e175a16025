"""Ops that reduce, scan or rank along axes."""

from opconform_reference.core.op import Family

op = Family("reduction").op
