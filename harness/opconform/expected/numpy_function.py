"""What is expected of a kernel whose reference is a NumPy function that was given to `check`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.expected.interval import same
from opconform.expected.numpy_reference import with_derived_limits
from opconform.model.function_op import CannotJudge
from opconform.model.own_ops import users_op
from opconform.model.sample import Input
from opconform_reference.core import dtypes
from opconform_reference.core.call import evaluate
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.outputs import Expected, Output, Role


def expected_outputs(
    function: Callable[..., Any],
    specs: Sequence[Input],
    arrays: Sequence[Any],
    attrs: Mapping[str, Any],
    ctx: Context,
    is_varied: bool,
) -> list[Output]:
    """Return the function's results, and then the arguments that it wrote to."""
    originals = [dtypes.cast(x, spec.dtype) for x, spec in zip(arrays, specs, strict=True)]
    given = [x.copy() for x in originals]
    eager = _listed(function(*given, **attrs))
    unchanged = [n for n, x in enumerate(given) if same(dtypes.widen(x), arrays[n]).all()]
    # An argument may be given the values that it had, as positive ones are by a ReLU in place.
    if unchanged and _writes_to(unchanged, function, originals, attrs):
        unchanged = [n for n in unchanged if not _writes_to([n], function, originals, attrs)]
    written = [n for n in range(len(given)) if n not in unchanged]
    blocks = [spec.view.block if spec.view else None for spec in specs]
    if any(blocks[n] is not None and blocks.count(blocks[n]) > 1 for n in written):
        raise CannotJudge("a NumPy reference can't write to an argument that overlaps another")
    if not eager and not written:
        raise CannotJudge("the reference returns nothing, and writes to none of its arguments")

    def with_written(*operands: Array) -> tuple[Any, ...]:
        return (*_listed(function(*operands, **attrs)), *(operands[n] for n in written))

    op, types = users_op("reference", with_written), ctx.input_dtypes
    outputs = evaluate(op, arrays, types, {}, 1, ctx.precision)
    roles = [Role(may_be_none=any(x is given[n] for n in written)) for x in eager]
    roles += [Role(f"argument {specs[n].name}", n) for n in written]
    own = [*eager, *(given[n] for n in written)]
    outputs = [_typed_as(x, y, types) for x, y in zip(outputs, own, strict=True)]
    outputs = with_derived_limits(outputs, op, arrays, types, {}, ctx.precision, False)
    return [
        replace(x, role=role._replace(may_be_float64=x.role.may_be_float64))
        if isinstance(x, Expected)
        else x
        for x, role in zip(outputs, roles, strict=True)
    ]


def _writes_to(
    positions: Sequence[int],
    function: Callable[..., Any],
    arrays: Sequence[Array],
    attrs: Mapping[str, Any],
) -> bool:
    """Return whether NumPy stops the function from writing, once these arguments are read-only."""
    copies = [np.array(x) for x in arrays]
    for position in positions:
        copies[position].flags.writeable = False
    try:
        function(*copies, **attrs)
    except Exception as error:  # a compiled function may refuse such an array without writing to it
        return bool(re.search("(destination|output array|sort array) is read-only", str(error)))
    return False


def _listed(returned: Any) -> list[Any]:
    is_several = returned is None or isinstance(returned, list | tuple)
    outputs: list[Any] = _as_output(returned if is_several else [returned])
    return outputs


def _as_output(value: Any) -> Any:
    """Tuples become sequences, and an empty sequence stands for None."""
    if value is None or isinstance(value, list | tuple):
        return [_as_output(item) for item in value or ()]
    if isinstance(value, Mapping):
        return {key: _as_output(item) for key, item in value.items()}
    return np.asarray(value) if isinstance(value, np.generic) else value


def _typed_as(output: Output, eager: Any, types: Sequence[DType | None]) -> Output:
    """Give a float output the dtype of the function's own result.

    NumPy promotes to float64 so easily that a kernel need not, unless some argument has that dtype.
    """
    if isinstance(output, list):
        return [_typed_as(*pair, types) for pair in zip(output, eager, strict=True)]
    if isinstance(output, dict):
        return {key: _typed_as(item, eager[key], types) for key, item in output.items()}
    if not (output.dtype.is_float and hasattr(eager, "dtype")):
        return output
    dtype = dtypes.dtype_of(eager)
    if dtype == DType.FLOAT64 and dtype not in types and any(x and x.is_float for x in types):
        return replace(output, role=Role(may_be_float64=True))
    return replace(output, dtype=dtype, eager=np.asarray(eager))
