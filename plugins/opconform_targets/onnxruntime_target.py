"""The `onnxruntime` target."""

import copy
import ctypes
import functools
import importlib
import math
import os
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import opconform
from opconform.target.loading import TargetError
from opconform.wording import unknown
from opconform_reference.core import dtypes
from opconform_reference.core.containers import is_numeric_tensor
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import MICROSOFT
from opconform_reference.core.packing import from_bytes, packed_shape, to_bytes
from opconform_targets.families import KNOWN
from opconform_targets.onnx.runner import OnnxRunner, fed
from opconform_targets.requirements import installed_version

_CPU = "CPUExecutionProvider"
# CUDA would otherwise multiply and convolve float32 in TF32.
_PROVIDER_OPTIONS = {"CUDAExecutionProvider": {"use_tf32": "0"}}
_LEVELS = {
    "none": "ORT_DISABLE_ALL",
    "basic": "ORT_ENABLE_BASIC",
    "extended": "ORT_ENABLE_EXTENDED",
    "all": "ORT_ENABLE_ALL",
}
# ONNX's type numbers and names for the dtypes that ONNX Runtime won't take from NumPy.
_RAW_TYPES = {
    "bfloat16": (16, "bfloat16"),
    "float8_e4m3fn": (17, "float8e4m3fn"),
    "float8_e4m3fnuz": (18, "float8e4m3fnuz"),
    "float8_e5m2": (19, "float8e5m2"),
    "float8_e5m2fnuz": (20, "float8e5m2fnuz"),
    "uint4": (21, "uint4"),
    "int4": (22, "int4"),
    "float4_e2m1fn": (23, "float4e2m1"),
    "float8_e8m0fnu": (24, "float8e8m0"),
    "uint2": (25, "uint2"),
    "int2": (26, "int2"),
}
_RAW_NAMES = {f"tensor({own})": DType(name) for name, (_, own) in _RAW_TYPES.items()}
_NO_RAW_CONTAINERS = "the Python API takes narrow types only among plain tensors of numbers"
_NO_KERNEL = re.compile(
    r"NOT_IMPLEMENTED|data type is not supported with|fallback to CPU EP has been .* disabled"
    r"|not implemented for CPU|CPU Q?MoE only supports|CPU bfloat16 QMoE requires"
    r"|Unsupported value attribute datatype|MLDataType for: .* is not currently registered"
    r"|Failed to construct locale|does not support double yet|Batchwise recurrent operations"
    r"|Only 4-D or 5-D tensor is supported|Cubic mode in 4-D cases|Parse Input X must be 4D"
)


def make_target(provider: str = _CPU, optimization: str = "all") -> opconform.Target:
    version = installed_version("onnxruntime", "onnx")
    if optimization not in _LEVELS:
        raise TargetError(unknown("optimization level", optimization, _LEVELS))
    if provider != _CPU:  # which is always there, and so needs no import here
        provider = _full_name(provider)
    parts = ["onnxruntime"]
    parts += [provider.removesuffix("ExecutionProvider").lower()] * (provider != _CPU)
    parts += [optimization] * (optimization != "all")
    target = opconform.Target(
        "-".join(parts), version=version, runtime=_Runner(provider, optimization)
    )
    target.known_failures = KNOWN / "onnxruntime" if provider == _CPU else None
    return target


def _full_name(provider: str) -> str:
    available: list[str] = _ort().get_available_providers()
    for name in available:
        if name.lower() in (provider.lower(), f"{provider.lower()}executionprovider"):
            return name
    raise TargetError(unknown("provider", provider, available))


@functools.cache
def _ort() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    ort = importlib.import_module("onnxruntime")
    ort.set_default_logger_severity(4)
    return ort


class _Runner(OnnxRunner):
    domains = (*OnnxRunner.domains, MICROSOFT)

    def __init__(self, provider: str, optimization: str) -> None:
        self.provider, self.optimization = provider, optimization

    def prepare_onnx(self, model: bytes, feeds: Mapping[str, Any]) -> Callable[[], Sequence[Any]]:
        inputs = {name: fed(value) for name, value in feeds.items()}
        values = {
            name: _to_value(inputs[name]) for name, x in feeds.items() if is_numeric_tensor(x)
        }
        if any(dtypes.dtype_of(feeds[name]) in dtypes.NARROW for name in feeds.keys() - values):
            raise opconform.Unsupported(_NO_RAW_CONTAINERS)

        def run() -> Sequence[Any]:
            try:
                return self._run(model, inputs, values, self.optimization)
            except Exception as error:
                if not _NO_KERNEL.search(str(error)):
                    raise
                # If only the optimized model lacks a kernel, the optimizer broke a valid one.
                try:
                    self._run(model, inputs, values, "none")
                except Exception as plain_error:
                    if _NO_KERNEL.search(str(plain_error)):
                        raise opconform.Unsupported(_without_node(str(plain_error))) from None
                raise

        return run

    def _run(
        self, model: bytes, inputs: dict[str, Array], values: dict[str, Any], level: str
    ) -> Sequence[Any]:
        session = self._session(model, level)
        types = [output.type for output in session.get_outputs()]
        if not any(raw in each for each in types for raw in _RAW_NAMES):
            raw = {name for name in values if dtypes.name_of(inputs[name].dtype) in _RAW_TYPES}
            outputs = session.run(None, {**inputs, **{name: values[name] for name in raw}})
            # In 1.19 a sequence's tensors may lie in the inputs, without keeping those alive.
            return [copy.deepcopy(x) if isinstance(x, list) else x for x in outputs]
        if len(values) < len(inputs) or not all(each.startswith("tensor(") for each in types):
            raise opconform.Unsupported(_NO_RAW_CONTAINERS)
        return [_from_value(value) for value in session.run_with_ort_values(None, values)]

    def _session(self, model: bytes, level: str) -> Any:
        ort = _ort()
        options = ort.SessionOptions()
        options.graph_optimization_level = getattr(ort.GraphOptimizationLevel, _LEVELS[level])
        options.log_severity_level = 4
        # Threads that spin while idle would starve the other workers.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        if self.provider != _CPU:
            # Or the CPU's kernels would be judged under the provider's name.
            options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
        providers = [(self.provider, _PROVIDER_OPTIONS.get(self.provider, {}))]
        session = ort.InferenceSession(model, options, providers=providers, enable_fallback=0)
        session.disable_fallback()
        return session

    @functools.cached_property
    def newest_opset(self) -> int:
        schemas = _ort().capi.onnxruntime_pybind11_state.get_all_operator_schema()
        return max(int(each.since_version) for each in schemas if not each.domain)


def _without_node(message: str) -> str:
    return re.sub(r"^\[ONNXRuntimeError\] : \d+ : \w+ : | node with name .*", "", message).strip()


def _to_value(array: Array) -> Any:
    name, value_type = dtypes.name_of(array.dtype), _ort().OrtValue
    if name in dtypes.NARROW and name not in _RAW_TYPES:
        raise opconform.Unsupported(f"the Python API takes no {name} input")
    if name not in _RAW_TYPES:
        return value_type.ortvalue_from_numpy(array)
    if not hasattr(value_type, "ortvalue_from_numpy_with_onnx_type"):
        raise opconform.Unsupported(f"this version's Python API takes no {name} input")
    try:
        value = value_type.ortvalue_from_shape_and_type(array.shape, _RAW_TYPES[name][0])
    except RuntimeError:
        raise opconform.Unsupported(f"this build has no {name}") from None
    if data := to_bytes(array):
        ctypes.memmove(value.data_ptr(), data, len(data))
    return value


def _from_value(value: Any) -> Any:
    dtype = _RAW_NAMES.get(value.data_type())
    if dtype is None:
        return value.numpy()
    shape = tuple(value.shape())
    size = math.prod(packed_shape(shape, dtype))
    return from_bytes(ctypes.string_at(value.data_ptr(), size) if size else b"", shape, dtype)
