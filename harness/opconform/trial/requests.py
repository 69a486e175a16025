"""What a target is asked to do for a sample: call a kernel, or run a model."""

import contextlib
import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.execute.effects import Argument, Effects
from opconform.execute.kernel_run import KernelCall, takes_packed
from opconform.inputs.upstream import upstream_gradient
from opconform.model.function_op import FunctionOp
from opconform.model.program import Model
from opconform.model.sample import Calling, Input, layouts_of
from opconform.target.kernel import Kernel, NotTheKernelsFault, Unsupported
from opconform.target.runtime import Runtime
from opconform.target.target import Target
from opconform.trial.judge_function import is_gradient
from opconform.trial.materialized import MaterializedSample
from opconform.trial.value_kinds import (
    are_numeric_tensors,
    require_kernel_takes,
    require_runtime_takes,
)
from opconform.wording import count, show
from opconform_reference.core import dtypes
from opconform_reference.core.call import Call, keywords_for_user_code, with_scalars_rounded
from opconform_reference.core.op import ANY_NUMBER, USERS
from opconform_reference.core.outputs import Expected, Output, Role, map_tensors, tensors_of
from opconform_reference.core.validity import InvalidInput


def attr_values(call: Call) -> dict[str, Any]:
    """Return the attrs as kernels get them."""
    attrs = keywords_for_user_code(call.op, with_scalars_rounded(call.op, call.attrs, call.dtype))
    for name, attr in call.op.attrs.items():
        if attr.kind == "scalar" and attrs[name] is not None:
            attrs[name] = dtypes.cast(np.array(attrs[name]), call.dtype)[()]
    return attrs


def kernel_call(
    target: Target,
    kernel: Kernel,
    call: Call,
    layouts: Sequence[str],
    expected: Sequence[Output],
    specs: Sequence[Input | None] = (),
) -> KernelCall:
    """Return the call for one of a target's kernels. For invalid input, nothing is `expected`."""
    require_kernel_takes(target, kernel, call, layouts, expected)
    arguments: tuple[Argument, ...] = ()
    effects = None
    if call.op.domain != USERS and takes_packed(target, kernel):
        _require_declared_packing(kernel, call, expected)
    if kernel.mutates and not expected and not getattr(kernel.function, "can_refuse", True):
        raise Unsupported("the C function has no status by which to refuse invalid input")
    if kernel.mutates or kernel.scratch or isinstance(call.op, FunctionOp):
        effects = _effects(kernel, call, expected)
        arguments = _arguments(kernel, call, effects, specs, is_valid=bool(expected))
        if effects.gradients and (target.arrays != "torch" or kernel.takes_out):
            raise Unsupported('gradients need a kernel with arrays="torch" that returns its result')
    outs = None
    # Empty `outs` tell a C function that its input is invalid, even one that works in place.
    if kernel.takes_out or (kernel.can_refuse and not expected):
        returned = [x for n, x in enumerate(expected) if not (effects and n in effects.written)]
        if expected and not returned:
            raise NotTheKernelsFault(
                f"the {kernel.op} kernel leaves every output in an argument, so it gets no `out`: "
                "remove that parameter"
            )
        tensors = [each for each in returned if isinstance(each, Expected)]
        if len(tensors) < len(returned):
            raise Unsupported("a sequence or a map can't be written to `out`")
        outs = tuple((each.value.shape, each.dtype) for each in tensors)
    place, keywords = target.kernels.index(kernel), kernel.keywords(attr_values(call))
    return KernelCall(place, call.inputs, tuple(layouts), keywords, outs, None, arguments, effects)


def _require_declared_packing(kernel: Kernel, call: Call, expected: Sequence[Output]) -> None:
    """Packed tensors look like uint8, so a kernel that did not ask for them would misread them."""
    used = {*call.input_dtypes, *(each.dtype for each in tensors_of(list(expected)))}
    used.update(value for name, value in call.attrs.items() if call.op.attrs[name].kind == "dtype")
    if missing := dtypes.SUB_BYTE.intersection(used).difference(kernel.dtypes or ()):
        raise Unsupported(f"the kernel's `dtypes` do not name {min(missing)}, which comes packed")


def _effects(kernel: Kernel, call: Call, expected: Sequence[Output]) -> Effects:
    roles = [each.role if isinstance(each, Expected) else Role() for each in expected]
    written = {n: role.argument for n, role in enumerate(roles) if role.argument is not None}
    for key, number in kernel.mutates if expected else ():
        for position in kernel.positions_of(key, call.op, len(call.inputs))[:1]:
            if _holds_output(call, position, number, expected):
                written[number] = position
    gradients = tuple(role.gradient_of for role in roles if role.gradient_of is not None)
    numbers = itertools.count()

    def upstream(x: Expected) -> Any:
        has_one = x.role.has_upstream
        return upstream_gradient(next(numbers), x.value.shape, x.dtype) if has_one else None

    is_fixed = isinstance(call.op, FunctionOp) and expected
    return Effects(
        written,
        len(expected) - len(written) - len(gradients) if is_fixed else None,
        gradients,
        map_tensors(upstream, list(expected)),
        "grad" in kernel.scratch,
    )


def _holds_output(call: Call, position: int, number: int, expected: Sequence[Output]) -> bool:
    """Return whether an input that `mutates` names holds its output in this sample."""
    op, argument = call.op, call.inputs[position]
    outputs = [x for x in expected if not is_gradient(x)]
    if number >= len(outputs) and not isinstance(op, FunctionOp):
        with contextlib.suppress(InvalidInput):  # the op may have more than the case asks for
            outputs = replace(call, outputs=number + 1).expected()
    if number >= len(outputs):
        if op.max_outputs != ANY_NUMBER and number < op.max_outputs:
            return False  # as for the running mean, where BatchNormalization is not training
        raise NotTheKernelsFault(
            f"the {op.name} kernel's `mutates` names output {number}, but the op has "
            f"{count(len(outputs), 'output')}, counted from 0"
        )
    if argument is None:
        return False
    output, has = outputs[number], (dtypes.dtype_of(argument), argument.shape)
    if not isinstance(output, Expected) or has != (output.dtype, output.value.shape):
        raise Unsupported(f"input {position} is {has[0]} {show(has[1])}, unlike output {number}")
    return True


def _arguments(
    kernel: Kernel, call: Call, effects: Effects, specs: Sequence[Input | None], is_valid: bool
) -> tuple[Argument, ...]:
    op, given = call.op, len(call.inputs)
    keys = [*kernel.scratch]
    if not is_valid:  # a kernel may notice that only halfway through its update
        keys += [key for key, _ in kernel.mutates]
    free = {n for key in keys for n in kernel.positions_of(key, op, given)}
    free.update(effects.written.values())
    arguments = []
    for position, spec in itertools.zip_longest(range(given), specs):
        argument = Argument(f"input {position}", position, position in free)
        if isinstance(op, FunctionOp):
            name = op.operand_name(position)
            key = position if op.operand(position).variadic else name
            argument = argument._replace(name=f"argument {name}", key=key)
        arguments.append(
            argument._replace(view=spec.view, device=spec.device) if spec else argument
        )
    return tuple(arguments)


def with_calling(call: KernelCall, calling: Calling) -> KernelCall:
    """Return the call, made in the way that a sample asks for."""
    if calling != Calling() and not are_numeric_tensors(call.inputs):
        raise Unsupported("a kernel of strings, sequences or optionals is called in the usual way")
    if (position := calling.out_is_input) is None:
        return call._replace(calling=calling)
    x = call.inputs[position]
    if x is None or call.effects or call.outs != ((x.shape, dtypes.dtype_of(x)),):
        raise Unsupported(f"the kernel has no one `out` that input {position} could serve as")
    arguments = tuple(Argument(f"input {n}", n, n == position) for n in range(len(call.inputs)))
    effects = Effects({0: position})
    return call._replace(outs=None, arguments=arguments, effects=effects, calling=calling)


def model_for(runtime: Runtime, materialized: MaterializedSample) -> Model:
    sample = materialized.sample
    program = sample.program
    for step in program.all_steps:
        if not runtime.offers(step.op):
            raise Unsupported(f"no {step.op.name} kernel")
    if odd := set(layouts_of(sample.inputs)) - {"contiguous"}:
        raise Unsupported(f"a runtime takes contiguous inputs, and no {min(odd)} layout")
    if sample.calling != Calling():
        raise Unsupported("a runtime is called once, with buffers of its own")
    inputs, specs = materialized.named_inputs, filter(None, sample.inputs)
    constants = frozenset(name for name, spec in zip(inputs, specs, strict=True) if spec.constant)
    model = Model(program, sample.opset, inputs, constants)
    require_runtime_takes(runtime, model)
    return model
