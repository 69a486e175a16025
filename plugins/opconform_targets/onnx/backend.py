"""Makes a target of any implementation of ONNX's backend interface."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import opconform
from opconform.model.program import Model
from opconform_reference.core.validity import InvalidInput
from opconform_targets.onnx.function import FunctionRunner


def from_onnx_backend(
    backend: Any,
    name: str | None = None,
    *,
    device: str = "CPU",
    newest_opset: int | None = None,
    unsupported: Callable[[Exception], bool] | None = None,
    **declaration: Any,
) -> opconform.Target:
    """Return a target that runs each sample through an implementation of ONNX's backend interface.

    A sample is unsupported if the backend's `is_compatible` says no, or if the backend raises
    `SkipTest` or `NotImplementedError`. Any other exception is a failure.

    Args:
        backend: A module or class on which `prepare(model, device).run(inputs)` works.
        name: The target's name. The default is the backend's.
        device: The device to give to `prepare`.
        newest_opset: The last opset that the backend reads. A newer model is lowered to it if its
            ops mean the same there, and is unsupported otherwise.
        unsupported: A function that is given any other exception, and returns whether it too
            means that the backend does not support the sample.
        **declaration: `version`, `accumulate` and `compute`, as for `Target`.

    Examples:
        >>> import onnxruntime.backend
        >>> import opconform_targets
        >>> target = opconform_targets.from_onnx_backend(
        ...     onnxruntime.backend,
        ...     newest_opset=21,
        ...     unsupported=lambda error: "NOT_IMPLEMENTED" in str(error),
        ... )
    """
    if not callable(getattr(backend, "prepare", None)):
        raise TypeError(f"an ONNX backend has a `prepare` function, and {backend!r} has none")
    if hasattr(backend, "supports_device") and not backend.supports_device(device):
        raise ValueError(f"the backend does not support the device {device!r}")
    runner = _Runner(functools.partial(_run, backend, device), newest_opset, unsupported)
    name = name or getattr(backend, "__name__", type(backend).__name__)
    return opconform.Target(name, runtime=runner, **declaration)


def _run(backend: Any, device: str, model: bytes, feeds: dict[str, Any]) -> Any:
    import onnx

    proto = onnx.load_from_string(model)
    if hasattr(backend, "is_compatible") and not backend.is_compatible(proto, device):
        raise opconform.Unsupported("the backend says that the model is not compatible")
    return backend.prepare(proto, device).run(list(feeds.values()))


class _Runner(FunctionRunner):
    """Declares the outputs' types and ranks, which ONNX's checker in a backend wants."""

    def prepare(self, model: Model) -> Callable[[], Sequence[Any]]:
        from opconform_targets.onnx.model import feeds, to_onnx
        from opconform_targets.onnx.values import declare_outputs

        proto = to_onnx(model, self.newest_opset)
        declare_outputs(proto, _right_outputs(model))
        return super().prepare_onnx(proto.SerializeToString(), feeds(model))

    def prepare_onnx(self, model: bytes, feeds: Mapping[str, Any]) -> Callable[[], Sequence[Any]]:
        import onnx

        proto = onnx.shape_inference.infer_shapes(model, data_prop=True)
        return super().prepare_onnx(proto.SerializeToString(), feeds)


def _right_outputs(model: Model) -> list[Any]:
    try:
        values = model.program.right_tensors(model.inputs)
    except InvalidInput:
        raise opconform.Unsupported("invalid input has no output type to declare") from None
    return [values[name] for name in model.program.outputs]
