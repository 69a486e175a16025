"""`Target`: the implementation under test."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from opconform.buffers.libraries import LIBRARIES, keep_jax_from_reserving_the_gpu
from opconform.model.registry import default_registry, usual_version
from opconform.target.c.function import CFunction
from opconform.target.kernel import Kernel
from opconform.target.runtime import Runtime
from opconform.wording import unknown
from opconform_reference.core import dtypes as known_dtypes
from opconform_reference.core.context import WORKING_FORMATS, Precision
from opconform_reference.core.op import LATEST_OPSET, Function


class Target:
    """The implementation under test: a set of kernels, or a runtime that runs whole models.

    Name it to pytest with `--opconform-target=FILE.py:VARIABLE`.

    Args:
        name: The name that messages, reports and known failures use.
        arrays: The library whose tensors the kernels take and return: `"numpy"`, `"torch"`,
            `"jax"` or `"cupy"`.
        device: That library's device, such as `"cuda:1"`.
        accumulate: The precision of running sums, if it is lower than float32 (or than float64,
            for float64 data). It is a float dtype, `"tf32"`, `"tf32x3"` or `"fp22"`, and
            widens the error bounds.
        compute: The same, for all other arithmetic.
        fast_math: Whether the kernels use a GPU's approximate instructions, such as `tanh.approx`.
        version: The version of the code under test, for reports and for a known failure's `when`.
        guard_pages: Whether to catch stray reads, by calling each kernel again with its arrays
            next to memory that faults.
        runtime: The adapter that runs whole models, in place of kernels.

    Examples:
        >>> import numpy as np
        >>> import opconform
        >>> target = opconform.Target("mine", version="1.2")
        >>> @target.kernel("Neg")
        ... def neg(x):
        ...     return np.negative(x)
    """

    def __init__(
        self,
        name: str,
        *,
        arrays: str = "numpy",
        device: str | None = None,
        accumulate: Any = None,
        compute: Any = None,
        fast_math: bool = False,
        version: str | None = None,
        guard_pages: bool = False,
        runtime: Runtime | None = None,
    ) -> None:
        if not isinstance(name, str) or not name:
            raise TypeError(f"a target's name must be text, not {name!r}")
        if arrays not in LIBRARIES:
            raise ValueError(f"arrays: {unknown('library', str(arrays), LIBRARIES)}")
        if device is not None and arrays == "numpy":
            raise ValueError('device needs a library that has devices, such as arrays="torch"')
        if guard_pages and not (arrays in ("numpy", "torch") and device in (None, "cpu")):
            raise ValueError("guard_pages needs NumPy's arrays, or torch's on the CPU")
        if arrays == "jax":  # a conftest.py may use JAX before any run has begun
            keep_jax_from_reserving_the_gpu()
        if not isinstance(runtime, Runtime | None):
            raise TypeError(f"runtime must be an instance of opconform.Runtime, not {runtime!r}")
        self.guard_pages = guard_pages
        self.name, self.arrays, self.device, self.version = name, arrays, device, version
        self.precision = read_precision(accumulate, compute, fast_math)
        self.kernels: list[Kernel] = []
        self.runtime, self.registry = runtime, default_registry()
        self.known_failures: Path | None = None  # a folder of files that a built-in target brings

    def __repr__(self) -> str:
        return f"Target({self.name!r})"

    def kernel(
        self,
        op: str,
        *,
        dtypes: Iterable[Any] | None = None,
        since: int | None = None,
        until: int | None = None,
        layouts: bool = False,
        accumulate: Any = None,
        compute: Any = None,
        fast_math: bool = False,
        over_read: int = 0,
        mutates: Mapping[str | int, int] | None = None,
        scratch: Iterable[str | int] = (),
    ) -> Callable[[Function], Function]:
        """Return a decorator that registers a function as the kernel of an op.

        The function gets the inputs by position, and the attrs that it names by keyword. It returns
        one output or a tuple of them, or it names `out` and fills that array.

        Args:
            op: The op's name, such as `"Softmax"`.
            dtypes: The dtypes of the data operand that the kernel takes. The default is all.
            since: The first opset that it covers. By default it covers the op as it is at
                `until`, and the earlier versions that mean the same.
            until: The last opset that it covers. By default it covers the op as it is at opset
                24, or at `since` if that is later, and the later versions that mean the same.
            layouts: Whether it takes inputs that are not contiguous.
            accumulate: As for `Target`, for this kernel alone.
            compute: As for `Target`, for this kernel alone.
            fast_math: As for `Target`, for this kernel alone.
            over_read: How many bytes it may read past an array's end, under guard pages.
            mutates: For each argument that it updates in place, by name or position, the number of
                the output that the argument then holds. It need not return those outputs.
            scratch: The arguments that it may overwrite with anything, by name or position.
                `"grad"` stands for the upstream gradients of its backward pass.

        Examples:
            >>> @target.kernel("LeakyRelu", dtypes=["float32"])
            ... def leaky_relu(x, *, alpha):
            ...     return np.where(x < 0, x * np.float32(alpha), x)
        """
        if not isinstance(op, str):
            raise TypeError('kernel takes the op\'s name: write @target.kernel("Softmax")')
        for name, opset in (("since", since), ("until", until)):
            if opset is not None and not (isinstance(opset, int) and opset >= 1):
                raise ValueError(f"{name} must be an opset, not {opset!r}")
        if (since or 1) > (until or LATEST_OPSET):
            raise ValueError(f"no opset is from since={since} to until={until or LATEST_OPSET}")
        if not isinstance(over_read, int) or not 0 <= over_read <= 1 << 20:
            raise ValueError(f"over_read must be a number of bytes up to 1 MiB, not {over_read!r}")
        names = None if dtypes is None else read_dtypes(dtypes)
        precision = read_precision(accumulate, compute, fast_math)
        effects = _read_mutates(mutates or {}), read_keys("scratch", scratch)

        def register(function: Function) -> Function:
            kernel = Kernel(
                op, function, names, since, until, layouts, precision, over_read, *effects
            )
            kernel.check_attrs(self.registry)
            if any(kernel.declaration == other.declaration for other in self.kernels):
                raise ValueError(f"{self.name} has such a {op} kernel already: one would never run")
            self.kernels.append(kernel)
            return function

        return register

    def c_kernel(
        self,
        op: str,
        library: str | os.PathLike[str],
        prototype: str,
        arguments: Callable[..., Sequence[Any]] | None = None,
        *,
        status: Mapping[int, str] | None = None,
        dtypes: Iterable[Any] | None = None,
        **declaration: Any,
    ) -> None:
        """Register a function of a shared library as the kernel of an op.

        Args:
            op: The op's name.
            library: The library's path, or a name that the system's loader finds.
            prototype: The function's C declaration, as its header has it.
            arguments: A function that has a kernel's parameters, and returns the arguments of the
                C function. Without it, the C function is applied to each element.
            status: What each return code means: `"ok"`, `"refused"` or `"unsupported"`.
            dtypes: The dtypes that the kernel takes. The default is those in the prototype.
            **declaration: The other keywords of `kernel`. With `mutates`, `arguments` names `out`
                only if there are other outputs.

        Examples:
            >>> from ctypes.util import find_library
            >>> target.c_kernel("Exp", find_library("m"), "float expf(float)")
        """
        in_place = bool(declaration.get("mutates"))
        function = CFunction(library, prototype, arguments, status, in_place)
        if self.arrays == "jax" or (function.on_host and self.arrays != "numpy"):
            raise ValueError(f"this C function can't be given {self.arrays} arrays")
        if dtypes is None and not (dtypes := function.element_types()):
            raise ValueError("the prototype names no type of element, so dtypes must")
        self.kernel(op, dtypes=dtypes, **declaration)(function)

    def offers(self, op: str) -> bool:
        """Return whether the target has an op. Only then are the op's bundled cases collected.

        Args:
            op: The op's name.

        Examples:
            >>> target.offers("Neg"), target.offers("Conv")
            (True, False)
        """
        if any(kernel.op == op for kernel in self.kernels):
            return True
        usual = usual_version(self.registry, op)
        return bool(self.runtime and usual and self.runtime.offers(usual))

    def precision_of(self, kernel: Kernel) -> Precision:
        """Return the precision that a kernel declares, or else the target's. It is not public."""
        own, shared = kernel.precision, self.precision
        return Precision(
            own.accumulate or shared.accumulate,
            own.compute or shared.compute,
            own.fast_math or shared.fast_math,
        )


class ReferenceTarget(Target):
    """Stands for the references themselves, which are compared with written values only."""

    def offers(self, op: str) -> bool:
        return True


def read_dtypes(dtypes: Iterable[Any]) -> frozenset[str]:
    listed = [dtypes] if isinstance(dtypes, str) or not isinstance(dtypes, Iterable) else dtypes
    valid = known_dtypes.ALL | known_dtypes.STRING
    names = frozenset(_dtype_name("dtypes", each, valid) for each in listed)
    if not names:
        raise ValueError("dtypes is empty: leave it out to take all")
    return names


def read_keys(option: str, keys: Iterable[str | int]) -> tuple[str | int, ...]:
    """Return the names and positions of arguments. One alone needs no list."""
    listed = (keys,) if isinstance(keys, str | int) else tuple(keys)
    for key in listed:
        if not (isinstance(key, str) or (type(key) is int and key >= 0)):
            raise ValueError(f"{option} takes the names or positions of arguments, not {key!r}")
    return listed


def _read_mutates(mutates: Mapping[str | int, int]) -> tuple[tuple[str | int, int], ...]:
    numbers = list(mutates.values()) if isinstance(mutates, Mapping) else [None]
    if not all(type(x) is int and x >= 0 and numbers.count(x) == 1 for x in numbers):
        raise ValueError('mutates gives each argument an output of its own, as in {"cache": 0}')
    return tuple(zip(read_keys("mutates", mutates), mutates.values(), strict=True))


def read_precision(accumulate: Any, compute: Any, fast_math: bool = False) -> Precision:
    return Precision(
        None if accumulate is None else _dtype_name("accumulate", accumulate, WORKING_FORMATS),
        None if compute is None else _dtype_name("compute", compute, WORKING_FORMATS),
        bool(fast_math),
    )


def _dtype_name(argument: str, dtype: Any, valid: Iterable[str]) -> str:
    """From a name, or a type or dtype of NumPy's or torch's."""
    spelling = str(getattr(dtype, "__name__", dtype)).removeprefix("torch.")
    name = known_dtypes.parse_dtype(spelling) or spelling.lower()
    if name not in valid:
        raise ValueError(f"{argument}: {unknown('dtype', spelling, valid)}")
    return name
