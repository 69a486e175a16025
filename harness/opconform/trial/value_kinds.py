"""Which targets take text, sequences, optionals and subgraphs. Most were written for numbers."""

from collections.abc import Sequence
from typing import Any

from opconform.model.program import FromTensor, Model
from opconform.target.c.function import CFunction
from opconform.target.kernel import Kernel, Unsupported
from opconform.target.runtime import Runtime
from opconform.target.target import Target
from opconform_reference.core.call import Call
from opconform_reference.core.containers import Container, is_numeric_tensor
from opconform_reference.core.dtypes import SUB_BYTE, Array
from opconform_reference.core.outputs import Output, tensors_of


def are_numeric_tensors(inputs: Sequence[Array | None]) -> bool:
    return all(x is None or is_numeric_tensor(x) for x in inputs)


def require_kernel_takes(
    target: Target, kernel: Kernel, call: Call, layouts: Sequence[str], expected: Sequence[Output]
) -> None:
    """Raise `Unsupported` unless the kernel can be given the call's values."""
    containers: list[Any] = [x for x in call.inputs if isinstance(x, Container)]
    makes_text = any(x.dtype == "string" for x in tensors_of(list(expected)))
    has_text = makes_text or "string" in call.input_dtypes
    if not (containers or has_text or call.op.has_subgraphs):
        return
    if containers and not call.op.takes_flow:
        raise Unsupported(f"a kernel of {call.op.name} gets tensors only")
    if isinstance(kernel.function, CFunction):
        raise Unsupported("a C function takes no string, sequence, optional or subgraph")
    if target.arrays != "numpy" and (has_text or call.op.has_subgraphs):
        raise Unsupported("strings and subgraphs need a kernel of NumPy's arrays")
    if target.arrays != "numpy" and any(x.dtype in SUB_BYTE for x in containers):
        raise Unsupported("the tensors of a sequence or an optional can't be packed")
    if kernel.mutates or kernel.scratch or (makes_text and kernel.takes_out):
        raise Unsupported("a string, a sequence or an optional can't be written in place")
    for dtype, layout in zip(call.input_dtypes, layouts, strict=True):
        if dtype == "string" and layout != "contiguous":
            raise Unsupported(f"strings have no {layout} layout")


def require_runtime_takes(runtime: Runtime, model: Model) -> None:
    """Raise `Unsupported` unless the runtime's adapter can be given the model's values."""
    attrs = (value for step in model.program.all_steps for value in step.attrs.values())
    is_plain = are_numeric_tensors([*model.inputs.values()])
    if not (
        runtime.takes_any_value or (is_plain and not any(isinstance(x, FromTensor) for x in attrs))
    ):
        raise Unsupported("the runtime's adapter does not declare `takes_any_value`")
