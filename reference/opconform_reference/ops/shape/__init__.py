"""Ops that read or make shapes, pick elements by their values, and reinterpret bits."""

from opconform_reference.core.op import Family

op = Family("shape").op
