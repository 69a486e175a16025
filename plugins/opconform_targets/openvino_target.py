"""The `openvino` target."""

import functools
import importlib
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

import opconform
from opconform.target.loading import TargetError
from opconform.wording import unknown
from opconform_reference.core import dtypes
from opconform_reference.core.containers import Container
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import MICROSOFT
from opconform_reference.core.packing import from_bytes, to_bytes
from opconform_targets.families import KNOWN
from opconform_targets.onnx.runner import OnnxRunner
from opconform_targets.requirements import installed_version

# OpenVINO's names for the dtypes that it won't take from NumPy.
_RAW_TYPES = {
    "bfloat16": "bf16",
    "float8_e4m3fn": "f8e4m3",
    "float8_e5m2": "f8e5m2",
    "float8_e8m0fnu": "f8e8m0",
    "float4_e2m1fn": "f4e2m1",
    "int4": "i4",
    "uint4": "u4",
}
_NO_KERNEL = re.compile(
    r"No conversion rule found for operations?: .*|does not support the following ONNX op.*"
    r"|Unsupported operation of type: \w+|[Uu]nsupported (?:data|element) type.*"
    r"|unsupported src_prc: \w+|Unsupported padding mode.*|Input element type must be .*"
    r"|one of the following modes: .*|only supports resize on spatial dimensions"
    r"|Bad format for f8 conversion type: \w+|Unsupported type(?=\s+Summary)"
    r"|MatMulNBits limitation: .*|Unsupported input data type for X.*"
    r"|(?:Non-constant training_mode input|Training mode|`sequence_lens` input) is not supported"
    r"|CPU plugin does not support string|(?:Unknown|Unsupported) activation function.*"
    r"|GridSample is only supported for 4D|MaxRoiPool operator only supports .*"
    r"|FFT op input element type must be .*|Col2Im '\w+' attribute must have size \[2\]"
)


def make_target(device: str = "CPU") -> opconform.Target:
    version = installed_version("openvino", "onnx")
    if device != "CPU" and device not in _core().available_devices:
        raise TargetError(unknown("device", device, _core().available_devices))
    name = "openvino" if device == "CPU" else f"openvino-{device.lower()}"
    target = opconform.Target(name, version=version, runtime=_Runner(device))
    target.known_failures = KNOWN / "openvino" if device == "CPU" else None
    return target


@functools.cache
def _openvino() -> Any:
    # With its telemetry package unimportable, OpenVINO uses a stub that sends nothing.
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    return importlib.import_module("openvino")


@functools.cache
def _core() -> Any:
    return _openvino().Core()


class _Runner(OnnxRunner):
    domains = (*OnnxRunner.domains, MICROSOFT)

    def __init__(self, device: str) -> None:
        self.device = device

    def prepare_onnx(self, model: bytes, feeds: Mapping[str, Any]) -> Callable[[], Sequence[Any]]:
        tensors = {name: _to_tensor(array) for name, array in feeds.items()}
        core = _core()

        def run() -> Sequence[Any]:
            try:
                # By default it lowers float32 to a half type, where the processor has one.
                settings = {"EXECUTION_MODE_HINT": "ACCURACY"}
                compiled = core.compile_model(core.read_model(model), self.device, settings)
            except Exception as error:
                if refusal := _NO_KERNEL.search(str(error)):
                    raise opconform.Unsupported(refusal[0]) from None
                raise
            request = compiled.create_infer_request()
            # An input that the model doesn't need may be gone, and one may have an output's name.
            for index, port in enumerate(compiled.inputs):
                named = [tensors[name] for name in port.get_names() if name in tensors]
                request.set_tensor(port, named[0] if named else list(tensors.values())[index])
            request.infer()
            return [_from_tensor(tensor) for tensor in request.output_tensors]

        return run


def _to_tensor(array: Array) -> Any:
    if isinstance(array, Container):
        raise opconform.Unsupported("OpenVINO takes no sequence or optional as an input")
    ov, name = _openvino(), dtypes.name_of(array.dtype)
    if name == "string":
        if any(text.endswith("\0") for text in array.flat):
            raise opconform.Unsupported("the Python API drops a NUL at the end of a string")
        tensor = ov.Tensor(ov.Type.string, ov.Shape(list(array.shape)))
        if array.size:
            tensor.str_data = array.ravel().tolist()
        return tensor
    if name in dtypes.NARROW and name not in _RAW_TYPES:
        raise opconform.Unsupported(f"OpenVINO has no {name}")
    kind = getattr(ov.Type, _RAW_TYPES[name]) if name in _RAW_TYPES else ov.Type(array.dtype)
    tensor = ov.Tensor(kind, ov.Shape(list(array.shape)))
    if array.size:
        tensor.data.reshape(-1).view(np.uint8)[:] = np.frombuffer(to_bytes(array), np.uint8)
    return tensor


def _from_tensor(tensor: Any) -> Array:
    kind = tensor.element_type
    if kind.get_type_name() == "string":
        texts = tensor.str_data if tensor.size else ()
        return np.array(texts).astype(object).reshape(tuple(tensor.shape))
    name = next((name for name, own in _RAW_TYPES.items() if own == kind.get_type_name()), None)
    dtype = DType(name or kind.to_dtype().name)
    data = tensor.data.tobytes() if tensor.size else b""
    return from_bytes(data, tuple(tensor.shape), dtype)
