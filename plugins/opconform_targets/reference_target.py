"""The `reference` target: the references, against written values only."""

from opconform.target.target import ReferenceTarget

target = ReferenceTarget("reference")
