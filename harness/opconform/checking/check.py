"""`check`: tests a kernel against a reference function, in one call."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from opconform.checking.messages import advice_on, describe_failure, describe_refusals
from opconform.checking.python_case import PythonCase, name_of
from opconform.checking.saving import save_failure
from opconform.checking.trials import Failed, Trials
from opconform.execute.in_process import InProcess
from opconform.model.function_op import CannotJudge
from opconform.model.sample import DEFAULT_KINDS, KINDS
from opconform.target.target import read_dtypes, read_keys
from opconform.varying.variations import Options, Variations
from opconform.wording import count, unknown
from opconform_reference.core.dtypes import DType
from opconform_reference.core.tolerance import AUTO, EXACT, Tolerance, written_tolerance


@dataclass(frozen=True)
class Summary:
    """What `check` returns for a right kernel."""

    passed: int  # samples
    refused: int
    tolerance_used: float  # the greatest share of its limit that any element needed
    tried: Mapping[str, int]  # the samples that passed, for each kind of variation
    estimates: tuple[str, ...]  # why some limits are estimates, if any are

    def __str__(self) -> str:
        kinds = ", ".join(f"{kind} {number}" for kind, number in sorted(self.tried.items()))
        text = f"{count(self.passed, 'sample')} passed ({kinds}), and {self.refused} were refused."
        text += f" The closest element used {self.tolerance_used:.0%} of its limit."
        return text + "".join(f" Some limits are estimates, because {x}." for x in self.estimates)


def check(
    kernel: Callable[..., Any],
    reference: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any] | None = None,
    *,
    vary: bool | Iterable[str] = True,
    keep: Iterable[str | int] = (),
    settings: Mapping[str, Sequence[Any]] | None = None,
    dtypes: Iterable[Any] | None = None,
    scratch: Iterable[str | int] = (),
    strict: bool = False,
    seed: int = 0,
    samples: int | None = None,
    compute: Any = None,
    accumulate: Any = None,
    fast_math: bool = False,
    tolerance: str | Mapping[str, float] | None = None,
    save: str | os.PathLike[str] | None = None,
) -> Summary:
    """Test a kernel against a reference function, with a derived limit for each element.

    Both are called with copies of the arguments, in this process and on the arguments' device. For
    arguments that require grad, both then run backward from the same upstream gradient. By default
    the example's values, sizes, layouts and settings are varied too, and a failure is shrunk.

    Args:
        kernel: The function or `torch.nn.Module` under test.
        reference: The PyTorch or NumPy function, or the module, that it should equal. If both are
            modules, the kernel gets the reference's parameters and buffers.
        args: The positional arguments of an example. Tensors may be inside lists and dicts.
        kwargs: Its keyword arguments.
        vary: True, False for the example alone, or some of the kinds `"values"`, `"special"`,
            `"sizes"`, `"layouts"`, `"settings"`, `"repeats"`, `"aliasing"` and `"far"`. An id from
            a failure's message, such as `"v12"`, selects that variation alone.
        keep: The arguments whose values must stay the example's, by name or position.
        settings: More values to try for some arguments, as in `{"block_size": [64, 1024]}`.
        dtypes: More dtypes to try for the floating arguments that have the first one's dtype.
        scratch: The arguments that the kernel may overwrite with anything, by name or position.
            `"grad"` stands for the upstream gradients.
        strict: Whether a kernel that refuses a variation fails. By default it gets a warning.
        seed: Another number draws other variations.
        samples: The most samples to run. The default is 100, or fewer if they are large.
        compute: A lower precision that the kernel computes in, as for `Target`.
        accumulate: A lower precision that it keeps running sums in.
        fast_math: Whether it uses a GPU's approximate instructions.
        tolerance: A limit of your own in place of the derived ones: `"exact"`, or a dict with
            `atol` and `rtol`, or with `ulp`.
        save: A folder in which to save a failure's input, as a case file.

    Returns:
        A summary, with the numbers of samples that `passed` and that the kernel `refused`, the
        greatest share of a limit that any element needed as `tolerance_used`, the number that
        passed for each kind of variation as `tried`, and the reasons for any `estimates`.

    Raises:
        AssertionError: The kernel is wrong.
        CannotJudge: Something keeps opconform from telling whether it is.

    Examples:
        >>> import numpy as np
        >>> import opconform
        >>> def variance(x):
        ...     return ((x - x.mean(-1, keepdims=True)) ** 2).mean(-1)
        >>> x = np.random.default_rng(0).standard_normal((4, 64), np.float32)
        >>> opconform.check(lambda x: x.var(-1), variance, (x,)).refused
        0
    """
    __tracebackhide__ = True
    if not isinstance(kwargs or {}, Mapping):
        raise TypeError('kwargs must be a dict of the keyword arguments, such as {"eps": 1e-6}')
    _require_usable(kernel, reference, args, settings or {}, samples)
    (kinds, numbers), name = _read_vary(vary), name_of(kernel)
    case = PythonCase(kernel, reference, args, kwargs or {}, settings or ())
    precision = {"compute": compute, "accumulate": accumulate, "fast_math": fast_math}
    executor = InProcess(case.target(read_keys("scratch", scratch), **precision))
    kept = read_keys("keep", keep)
    example = case.specimen(_read_tolerance(tolerance), kept)
    more_dtypes = sorted(map(DType, read_dtypes(dtypes))) if dtypes else []
    options = Options(kinds, settings or {}, more_dtypes, str(seed), case.example.state_positions)
    variations = Variations(example, options) if kinds or more_dtypes or settings else None
    trials = Trials(example, executor, strict)
    try:
        if variations and numbers:
            trials.repeat(variations, numbers)
        else:
            trials.run(variations, samples)
    except Failed as failure:
        lines = describe_failure(name, failure)
        if failure.variation:
            lines += advice_on(failure.variation, kinds, kept, seed)
        if save is not None:
            path = save_failure(failure, kernel, reference, "\n".join(lines), Path(save))
            lines.append(f"  saved: {path}")
        raise AssertionError("\n".join(lines)) from executor.raised
    if trials.refusals:
        warnings.warn(describe_refusals(name, trials.refusals), stacklevel=2)
    if not trials.passed:
        raise CannotJudge("none of the selected variations could be judged")
    if variations and not variations.subject.outcome:
        warnings.warn(
            "only the example was tried, since the reference fails when it runs again without "
            "autograd, and on the CPU if it takes integers. vary=False turns this warning off",
            stacklevel=2,
        )
    if trials.unchecked:
        blind = ", ".join(trials.unchecked)
        warnings.warn(f"all zeros would have passed too for: {blind}", stacklevel=2)
    refused, estimates = len(trials.refusals), tuple(trials.estimates)
    return Summary(trials.passed, refused, trials.tolerance_used, trials.tried, estimates)


def _require_usable(
    kernel: Any, reference: Any, args: Any, settings: Mapping[str, Any], samples: int | None
) -> None:
    for role, function in (("kernel", kernel), ("reference", reference)):
        if not callable(function):
            raise TypeError(f"the {role} must be a function or a module, and not its result")
    if not isinstance(args, list | tuple):
        raise TypeError("args must be a tuple of the positional arguments, such as (x,)")
    if kernel == reference:
        raise ValueError("the kernel is the reference, and a function always equals itself")
    if not all(isinstance(values, list | tuple | range) for values in settings.values()):
        raise TypeError('settings lists values for each name, as in {"block_size": [64, 1024]}')
    if samples is not None and (type(samples) is not int or samples < 1):
        raise ValueError(f"samples must be 1 or more, not {samples!r}")


def _read_vary(vary: bool | Iterable[str]) -> tuple[tuple[str, ...], list[int]]:
    """Return the kinds of variation, and the numbers of the variations that are asked for."""
    if isinstance(vary, bool):
        return DEFAULT_KINDS if vary else (), []
    words = [vary] if isinstance(vary, str) else list(map(str, vary))
    numbers = [int(word[1:]) for word in words if re.fullmatch(r"v[0-9]+", word)]
    for word in words:
        if word not in KINDS and not re.fullmatch(r"v[0-9]+", word):
            raise ValueError(f"vary: {unknown('kind', word, KINDS)}")
    kinds = tuple(kind for kind in KINDS if kind in words)
    return kinds or (DEFAULT_KINDS if numbers else ()), numbers


def _read_tolerance(given: str | Mapping[str, float] | None) -> Tolerance:
    if isinstance(given, Mapping) and given and given.keys() <= {"atol", "rtol", "ulp", "mismatch"}:
        return written_tolerance(**given)
    if given not in (None, "auto", "exact"):
        raise ValueError('tolerance must be "exact", or a dict of atol and rtol, or of ulp')
    return EXACT if given == "exact" else AUTO
