"""Ops that run subgraphs."""

from opconform_reference.core.op import Family

op = Family("control").op
