"""The `torch` target: PyTorch's eager kernels, on any device."""

import functools
import importlib
import platform
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from packaging.version import Version

import opconform
from opconform.target.loading import TargetError
from opconform_targets.families import KNOWN, kernels_of
from opconform_targets.requirements import installed_version

OLDEST = (2, 8)  # the first release with torch.onnx.ops
_NO_KERNEL = re.compile(
    r"not implemented for '|Could not run '\w+::"
    # The sizes that CUDA's _int_mm has no kernel for.
    r"|size\(\d\) needs to be greater than (16|0 and a multiple of 8)"
)


def make_target(device: str = "cpu") -> opconform.Target:
    version = installed_version("torch")
    torch = importlib.import_module("torch")
    if Version(torch.__version__).release < OLDEST:
        raise TargetError("it needs torch {}.{} or later, not {}".format(*OLDEST, version))
    try:
        torch.zeros(1, device=device)
    except (AssertionError, RuntimeError) as error:
        raise TargetError(f"torch can't use the device {device!r}: {error}") from None
    # cuDNN would otherwise convolve float32 in TF32.
    torch.backends.cudnn.allow_tf32 = False
    # And cuBLAS would add the partial sums of a half type's product in that type.
    matmul = torch.backends.cuda.matmul
    matmul.allow_fp16_reduced_precision_reduction = False
    matmul.allow_bf16_reduced_precision_reduction = False
    if platform.machine() in ("aarch64", "arm64"):
        # The default may be the engine for x86, which packs no weights here.
        torch.backends.quantized.engine = "qnnpack"
    on_cpu = torch.device(device).type == "cpu"
    name = "torch" if on_cpu else f"torch-{device}"
    target = opconform.Target(name, arrays="torch", device=device, version=version)
    target.kernels += [replace(x, function=_refusing(x.function)) for x in kernels_of(__name__)]
    target.known_failures = KNOWN / "torch" if on_cpu else None  # other devices have other kernels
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
