"""The `reference` target: the references, against written values only."""

import opconform

target = opconform.Target("reference")
target.is_reference = True
