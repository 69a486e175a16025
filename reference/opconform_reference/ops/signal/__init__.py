"""Fourier transforms, their windows, and mel filters."""

from opconform_reference.core.op import Family

op = Family("signal").op
