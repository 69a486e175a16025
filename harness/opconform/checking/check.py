"""`check`: tests a kernel against a reference function, in one call."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from opconform.checking.python_case import PythonCase, name_of
from opconform.compare.outputs import Mismatch
from opconform.compare.tensor import zeros_would_pass
from opconform.execute.in_process import InProcess
from opconform.model.function_op import CannotJudge
from opconform.model.sample import Sample
from opconform.target.kernel import Unsupported
from opconform.target.target import read_keys
from opconform.trial.excuses import run_and_explain
from opconform.trial.judge import HarnessError
from opconform.trial.trial import Trial
from opconform.wording import describe_exception, show
from opconform_reference.core.outputs import tensors_of
from opconform_reference.core.tolerance import AUTO, EXACT, Tolerance, written_tolerance
from opconform_reference.core.validity import InvalidInput


@dataclass(frozen=True)
class Summary:
    """What `check` returns for a right kernel."""

    passed: int  # samples
    refused: int
    tolerance_used: float  # the greatest share of its limit that any element needed
    estimates: tuple[str, ...]  # why some limits are estimates, if any are


def check(
    kernel: Callable[..., Any],
    reference: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any] | None = None,
    *,
    vary: bool = False,
    scratch: Iterable[str | int] = (),
    compute: Any = None,
    accumulate: Any = None,
    fast_math: bool = False,
    tolerance: str | Mapping[str, float] | None = None,
) -> Summary:
    """Test a kernel against a reference function, with a derived limit for each element.

    Both are called with copies of the arguments, in this process and on the arguments' device. For
    arguments that require grad, both then run backward from the same upstream gradient.

    Args:
        kernel: The function or `torch.nn.Module` under test.
        reference: The PyTorch or NumPy function, or the module, that it should equal. If both are
            modules, the kernel gets the reference's parameters and buffers.
        args: The positional arguments of an example. Tensors may be inside lists and dicts.
        kwargs: Its keyword arguments.
        vary: False, to try the example alone.
        scratch: The arguments that the kernel may overwrite with anything, by name or position.
            `"grad"` stands for the upstream gradients.
        compute: A lower precision that the kernel computes in, as for `Target`.
        accumulate: A lower precision that it keeps running sums in.
        fast_math: Whether it uses a GPU's approximate instructions.
        tolerance: A limit of your own in place of the derived ones: `"exact"`, or a dict with
            `atol` and `rtol`, or with `ulp`.

    Returns:
        A summary, with the numbers of samples that `passed` and that the kernel `refused`, the
        greatest share of a limit that any element needed as `tolerance_used`, and `estimates`.

    Raises:
        AssertionError: The kernel is wrong.
        CannotJudge: Something keeps opconform from telling whether it is.

    Examples:
        >>> import numpy as np
        >>> import opconform
        >>> def variance(x):
        ...     return ((x - x.mean(-1, keepdims=True)) ** 2).mean(-1)
        >>> x = np.random.default_rng(0).standard_normal((4, 64), np.float32)
        >>> opconform.check(lambda x: x.var(-1), variance, (x,), vary=False).passed
        1
    """
    __tracebackhide__ = True
    if not isinstance(args, list | tuple):
        raise TypeError("args must be a tuple of the positional arguments, such as (x,)")
    if kernel is reference:
        raise ValueError("the kernel is the reference, and a function always equals itself")
    case = PythonCase(kernel, reference, args, kwargs or {})
    precision = {"compute": compute, "accumulate": accumulate, "fast_math": fast_math}
    target = case.target(read_keys("scratch", scratch), **precision)
    trial, executor = Trial(case.materialized(_tolerance(tolerance)), target), InProcess(target)
    try:
        expected = trial.plan().expected
    except CannotJudge:
        raise
    except InvalidInput as error:
        raise CannotJudge(str(error)) from error.__cause__
    except Exception as error:
        problem = f"the expected result can't be worked out: {describe_exception(error)}"
        raise CannotJudge(problem) from error
    try:
        match = run_and_explain(trial, executor)
    except Mismatch as mismatch:
        if not mismatch.advisory:
            about = f"{name_of(kernel)} is wrong on {_describe(trial.materialized.sample)}"
            raise AssertionError(f"{about}\n{mismatch}") from executor.raised
        return Summary(1, 0, 0.0, ())
    except (Unsupported, HarnessError) as error:
        raise CannotJudge(f"the kernel did not run on the example: {error}") from None
    if match.vacuous:
        raise CannotJudge("the result is within its limits, but all zeros would be too")
    tensors = list(tensors_of(list(expected)))
    if blind := [x.role.name or "an output" for x in tensors if zeros_would_pass(x, x.tolerance)]:
        warnings.warn(f"all zeros would have passed too for: {', '.join(blind)}", stacklevel=2)
    estimates = tuple(dict.fromkeys(x.estimate for x in tensors if x.estimate))
    return Summary(1, 0, match.used or 0.0, estimates)


def _tolerance(given: str | Mapping[str, float] | None) -> Tolerance:
    if isinstance(given, Mapping):
        return written_tolerance(**given)
    if given not in (None, "auto", "exact"):
        raise ValueError('tolerance must be "exact", or a dict of atol and rtol, or of ulp')
    return EXACT if given == "exact" else AUTO


def _describe(sample: Sample) -> str:
    return ", ".join(f"{x.name}: {x.dtype}{show(x.shape)}" for x in sample.inputs if x)
