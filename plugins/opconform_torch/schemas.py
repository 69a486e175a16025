"""What an operator's schema says: its arguments' names, what it writes to, and if it is random."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from opconform_torch.operation import leaves

# These update their running statistics, although their schemas don't say so.
_BATCH_NORMS = ("native_batch_norm", "cudnn_batch_norm", "miopen_batch_norm")
# An operator that can be random is not when one of these arguments is zero or false.
_SWITCHES = ("train", "training", "dropout_p", "dropout")


def by_name(operator: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    names = (each.name for each in operator._schema.arguments)
    return {**dict(zip(names, args, strict=False)), **kwargs}


def written_by(operator: Any, arguments: Mapping[str, Any]) -> list[Tensor]:
    names = [each.name for each in operator._schema.arguments if each.is_write]
    if operator.overloadpacket.__name__ in _BATCH_NORMS and arguments["training"]:
        names += ["running_mean", "running_var"]
    return list(leaves(Tensor, [arguments.get(name) for name in names]))


def is_random(operator: Any, arguments: Mapping[str, Any]) -> bool:
    if torch.Tag.nondeterministic_seeded not in operator.tags:
        return False
    given = {x.name: arguments.get(x.name, x.default_value) for x in operator._schema.arguments}
    switches = (*_SWITCHES, "p") if "dropout" in operator.name() else _SWITCHES
    return all(given[name] is None or given[name] for name in switches if name in given)


@functools.cache
def functional_form(operator: Any) -> Any:
    """Return the overload that returns what an in-place or `out=` operator writes, or None."""

    def signature(overload: Any) -> list[tuple[str, str]]:
        return [(x.name, str(x.type)) for x in overload._schema.arguments if not x.is_out]

    name = operator.overloadpacket.__name__
    name = name.replace("__i", "__", 1) if name.endswith("__") else name.removesuffix("_")
    packet = getattr(getattr(torch.ops, operator.namespace), name, None)
    for overload in (getattr(packet, each) for each in packet.overloads()) if packet else ():
        if not overload._schema.is_mutable and signature(overload) == signature(operator):
            return overload if overload._schema.returns else None
    return None
