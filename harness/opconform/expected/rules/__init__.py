"""How the error of its operands passes through each op."""

import importlib
import pkgutil

from opconform.expected.rules import tables
from opconform.expected.rules.kinds import ESTIMATED, MOVES, Kind, RecordedOp
from opconform_reference.core.op import USERS, Op

__all__ = ["KINDS", "MOVES", "Kind", "RecordedOp", "kind_of"]

KINDS: dict[str, Kind] = {
    name: kind
    for module in pkgutil.iter_modules(tables.__path__, f"{tables.__name__}.")
    for names, kind in importlib.import_module(module.name).KINDS.items()
    for name in names.split()
}


def kind_of(op: Op) -> Kind:
    if isinstance(op, RecordedOp):
        return op.kind
    return ESTIMATED if op.domain == USERS else KINDS.get(op.name, ESTIMATED)
