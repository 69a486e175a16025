"""Makes a target of one function that runs a serialized ONNX model."""

import functools
import importlib
import unittest
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import opconform
from opconform_reference.core.op import ONNX, ONNX_ML
from opconform_targets.onnx.runner import OnnxRunner, fed

RunOnnx = Callable[[bytes, dict[str, Any]], Any]


def from_onnx_runner(
    run: RunOnnx,
    name: str | None = None,
    *,
    newest_opset: int | None = None,
    unsupported: Callable[[Exception], bool] | None = None,
    domains: Sequence[str] = (ONNX, ONNX_ML),
    **declaration: Any,
) -> opconform.Target:
    """Return a target that runs each sample, and any whole model, through one function.

    A sample is unsupported if the function raises `opconform.Unsupported`,
    `NotImplementedError` or `SkipTest`. Any other exception is a failure.

    Args:
        run: It gets a serialized ONNX model, and a dict of its input arrays in the graph's order.
            It returns the outputs: a list in the graph's order, a dict by name, or a single array.
        name: The target's name. The default is the function's.
        newest_opset: The last opset that the runtime reads. A newer sample is lowered to it if its
            ops mean the same there, and is unsupported otherwise.
        unsupported: A function that is given any other exception, and returns whether it too
            means that the runtime does not support the sample.
        domains: The ONNX domains whose bundled ops the runtime is asked to run. Add
            `"com.microsoft"` for ONNX Runtime's own ops.
        **declaration: `version`, `accumulate` and `compute`, as for `Target`.

    Examples:
        >>> import onnxruntime
        >>> import opconform_targets
        >>> def run(model, feeds):
        ...     return onnxruntime.InferenceSession(model).run(None, feeds)
        >>> target = opconform_targets.from_onnx_runner(
        ...     run, name="mine", unsupported=lambda error: "NOT_IMPLEMENTED" in str(error)
        ... )
    """
    if not callable(run):
        raise TypeError(f"`run` must be a function of a model's bytes and its feeds, not {run!r}")
    runner = FunctionRunner(run, newest_opset, unsupported)
    runner.domains = (domains,) if isinstance(domains, str) else tuple(domains)
    name = name or getattr(run, "__name__", type(run).__name__)
    return opconform.Target(name, runtime=runner, **declaration)


class FunctionRunner(OnnxRunner):
    """Runs models through a user's function, and tells its refusals from its failures."""

    def __init__(
        self,
        run: RunOnnx,
        newest_opset: int | None,
        unsupported: Callable[[Exception], bool] | None,
    ) -> None:
        if not (newest_opset is None or (isinstance(newest_opset, int) and newest_opset > 0)):
            raise TypeError(f"`newest_opset` must be a positive integer, not {newest_opset!r}")
        if not (unsupported is None or callable(unsupported)):
            raise TypeError(f"`unsupported` must be a function of an error, not {unsupported!r}")
        self._run, self._newest_opset, self._unsupported = run, newest_opset, unsupported

    @property
    def newest_opset(self) -> int | None:
        return self._newest_opset

    def prepare_onnx(self, model: bytes, feeds: Mapping[str, Any]) -> Callable[[], Sequence[Any]]:
        return functools.partial(self._outputs, model, {name: fed(x) for name, x in feeds.items()})

    def _outputs(self, model: bytes, feeds: dict[str, Any]) -> Sequence[Any]:
        try:
            outputs = self._run(model, feeds)
        except Exception as error:
            is_refusal = isinstance(error, NotImplementedError | unittest.SkipTest)
            if is_refusal or (self._unsupported and self._unsupported(error)):
                raise opconform.Unsupported(str(error).strip()) from None
            raise
        if isinstance(outputs, Mapping):
            return _in_order(outputs, model)
        return list(outputs) if isinstance(outputs, Sequence) else [outputs]


def _in_order(outputs: Mapping[str, Any], model: bytes) -> list[Any]:
    graph = importlib.import_module("onnx").load_from_string(model).graph
    names = [each.name for each in graph.output]
    if not outputs.keys() >= set(names):
        raise ValueError(f"the model's outputs are {names}, but it returned {list(outputs)}")
    return [outputs[name] for name in names]
