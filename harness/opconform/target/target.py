"""`Target`: the implementation under test."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from opconform.buffers.libraries import LIBRARIES, keep_jax_from_reserving_the_gpu
from opconform.model.registry import default_registry
from opconform.target.c.function import CFunction
from opconform.target.kernel import Kernel
from opconform.target.runtime import Runtime
from opconform.wording import unknown
from opconform_reference.core import dtypes as known_dtypes
from opconform_reference.core.context import WORKING_FORMATS, Precision
from opconform_reference.core.op import LATEST_OPSET, Function


class Target:
    """A named set of kernels.

    `arrays` names the library whose tensors the kernels take and return, on `device`. `accumulate`
    and `compute` declare a lower internal precision. `version` is for reports and known failures.
    `guard_pages` calls each kernel again with its arrays against pages that fault when read.
    """

    def __init__(
        self,
        name: str,
        *,
        arrays: str = "numpy",
        device: str | None = None,
        accumulate: Any = None,
        compute: Any = None,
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
        self.precision = read_precision(accumulate, compute)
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
        over_read: int = 0,
    ) -> Callable[[Function], Function]:
        """Register a function as the kernel of an op, for some dtypes and opsets or for all.

        `over_read` is how many bytes past an array's end guard pages let it read.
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
        precision = read_precision(accumulate, compute)

        def register(function: Function) -> Function:
            kernel = Kernel(op, function, names, since, until, layouts, precision, over_read)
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
        """Register a function of a shared library, given its prototype, as the kernel of an op.

        `arguments` has a kernel's parameters and returns the C function's arguments; without it, a
        function of numbers is applied to each element. `status` maps return codes to "ok",
        "refused" or "unsupported". `dtypes` defaults to the prototype's. Other keywords are
        those of `kernel`.
        """
        function = CFunction(library, prototype, arguments, status)
        if self.arrays == "jax" or (function.on_host and self.arrays != "numpy"):
            raise ValueError(f"this C function can't be given {self.arrays} arrays")
        if dtypes is None and not (dtypes := function.element_types()):
            raise ValueError("the prototype names no type of element, so dtypes must")
        self.kernel(op, dtypes=dtypes, **declaration)(function)

    def offers(self, op: str) -> bool:
        if any(kernel.op == op for kernel in self.kernels):
            return True
        newest = self.registry.lookup(op)
        return bool(self.runtime and newest and self.runtime.offers(newest))

    def precision_of(self, kernel: Kernel) -> Precision:
        own, shared = kernel.precision, self.precision
        return Precision(own.accumulate or shared.accumulate, own.compute or shared.compute)


class ReferenceTarget(Target):
    """Stands for the references themselves, which are compared with written values only."""

    def offers(self, op: str) -> bool:
        return True


def read_dtypes(dtypes: Iterable[Any]) -> frozenset[str]:
    listed = [dtypes] if isinstance(dtypes, str) or not isinstance(dtypes, Iterable) else dtypes
    names = frozenset(_dtype_name("dtypes", each, known_dtypes.ALL) for each in listed)
    if not names:
        raise ValueError("dtypes is empty: leave it out to take all")
    return names


def read_precision(accumulate: Any, compute: Any) -> Precision:
    return Precision(
        None if accumulate is None else _dtype_name("accumulate", accumulate, WORKING_FORMATS),
        None if compute is None else _dtype_name("compute", compute, WORKING_FORMATS),
    )


def _dtype_name(argument: str, dtype: Any, valid: Iterable[str]) -> str:
    """From a name, or a type or dtype of NumPy's or torch's."""
    spelling = str(getattr(dtype, "__name__", dtype)).removeprefix("torch.")
    name = known_dtypes.parse_dtype(spelling) or spelling.lower()
    if name not in valid:
        raise ValueError(f"{argument}: {unknown('dtype', spelling, valid)}")
    return name
