"""What a target is asked to do for a sample: call a kernel, or run a model."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.execute.in_process import KernelCall
from opconform.model.program import Model
from opconform.model.sample import layouts_of
from opconform.target.kernel import Kernel, Unsupported
from opconform.target.runtime import Runtime
from opconform.target.target import Target
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core import dtypes
from opconform_reference.core.call import Call, keywords_for_user_code, with_scalars_rounded
from opconform_reference.core.outputs import Expected, Output


def attr_values(call: Call) -> dict[str, Any]:
    """Return the attrs as kernels get them."""
    attrs = keywords_for_user_code(call.op, with_scalars_rounded(call.op, call.attrs, call.dtype))
    for name, attr in call.op.attrs.items():
        if attr.kind == "scalar" and attrs[name] is not None:
            attrs[name] = dtypes.cast(np.array(attrs[name]), call.dtype)[()]
    return attrs


def kernel_call(
    target: Target, kernel: Kernel, call: Call, layouts: Sequence[str], expected: Sequence[Output]
) -> KernelCall:
    """Return the call for one of a target's kernels. For invalid input, nothing is `expected`."""
    outs = None
    if kernel.takes_out:
        tensors = [each for each in expected if isinstance(each, Expected)]
        if len(tensors) < len(expected):
            raise Unsupported("a sequence or a map can't be written to `out`")
        outs = tuple((each.value.shape, each.dtype) for each in tensors)
    keywords = kernel.keywords(attr_values(call))
    return KernelCall(target.kernels.index(kernel), call.inputs, tuple(layouts), keywords, outs)


def model_for(runtime: Runtime, materialized: MaterializedSample) -> Model:
    sample = materialized.sample
    program = sample.program
    for step in program.steps:
        if not runtime.offers(step.op):
            raise Unsupported(f"no {step.op.name} kernel")
    if odd := set(layouts_of(sample.inputs)) - {"contiguous"}:
        raise Unsupported(f"a runtime takes contiguous inputs, and no {min(odd)} layout")
    inputs, specs = materialized.named_inputs, filter(None, sample.inputs)
    constants = frozenset(name for name, spec in zip(inputs, specs, strict=True) if spec.constant)
    return Model(program, sample.opset, inputs, constants)
