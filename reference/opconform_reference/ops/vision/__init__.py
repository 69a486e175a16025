"""Sampling at computed positions, regions, boxes, and the inverses of sliding windows."""

from opconform_reference.core.op import Family

op = Family("vision").op
