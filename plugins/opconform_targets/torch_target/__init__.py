"""The `torch` target: PyTorch's eager kernels, on any device."""

import functools
import importlib
import platform
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import opconform
from opconform.run.loading import TargetError
from opconform_targets.families import KNOWN, kernels_of
from opconform_targets.requirements import installed_version

_NO_KERNEL = re.compile(r"not implemented for '|Could not run 'aten::")


def make_target(device: str = "cpu") -> opconform.Target:
    version = installed_version("torch")
    torch = importlib.import_module("torch")
    try:
        torch.zeros(1, device=device)
    except (AssertionError, RuntimeError) as error:
        raise TargetError(f"torch can't use the device {device!r}: {error}") from None
    # cuDNN would otherwise convolve float32 in TF32.
    torch.backends.cudnn.allow_tf32 = False
    if platform.machine() in ("aarch64", "arm64"):
        # The default may be the engine for x86, which packs no weights here.
        torch.backends.quantized.engine = "qnnpack"
    name = "torch" if device == "cpu" else f"torch-{device}"
    target = opconform.Target(name, arrays="torch", device=device, version=version)
    target.kernels += [replace(x, function=_refusing(x.function)) for x in kernels_of(__name__)]
    target.known_failures = KNOWN / "torch"
    return target


def _refusing(kernel: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(kernel)
    def call(*inputs: Any, **attrs: Any) -> Any:
        try:
            return kernel(*inputs, **attrs)
        except RuntimeError as error:
            if _NO_KERNEL.search(str(error)):
                raise opconform.Unsupported(str(error).splitlines()[0]) from None
            raise

    return call
