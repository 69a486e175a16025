"""Optional, OptionalHasElement and OptionalGetElement."""

import numpy as np

from opconform_reference.core.containers import Option, ValueType, unwrapped
from opconform_reference.core.dtypes import ALL, CLASSIC, STRING
from opconform_reference.core.flow import Flow, Value
from opconform_reference.core.operand import Operand
from opconform_reference.core.validity import require
from opconform_reference.ops.sequence import op

_FIRST, _LATER = CLASSIC | STRING, ALL | STRING
_OPTIONAL = {"optional": Operand(forms={"optional": 15, "tensor": 18, "sequence": 18})}


@op(
    "Optional",
    {15: _FIRST, 28: _LATER},
    operands={"element": Operand(forms={"tensor": 15, "sequence": 15})},
)
def optional(element: Value = None, *, type: ValueType | None = None, flow: Flow) -> Value:
    if element is not None:
        return Option.of(element, element.dtype)
    require(type, "an Optional without an input needs a `type`")
    assert type
    return Option([], type.dtype, type.is_sequence)


@op("OptionalHasElement", {15: _FIRST, 18: _FIRST, 28: _LATER}, operands=_OPTIONAL)
def optional_has_element(optional: Value = None, *, flow: Flow) -> Value:
    return flow.exact(np.array(unwrapped(optional) is not None))


@op("OptionalGetElement", {15: _FIRST, 18: _FIRST, 28: _LATER}, operands=_OPTIONAL)
def optional_get_element(optional: Value, *, flow: Flow) -> Value:
    element = unwrapped(optional)
    require(element is not None, "the optional is empty")
    return element
