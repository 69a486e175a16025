"""Casts and quantized arithmetic."""

from opconform_reference.core.op import Family

op = Family("quantize").op
