"""`Runtime`: what a target has in place of kernels, if it runs whole models."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from opconform.model.program import Model
from opconform_reference.core.op import Op


class Runtime(ABC):
    """The adapter of a runtime. Give an instance to `Target(name, runtime=...)`.

    Example:
        >>> import numpy as np
        >>> import opconform
        >>> class OnlyNeg(opconform.Runtime):
        ...     def offers(self, op):
        ...         return op.name == "Neg"
        ...     def prepare(self, model):
        ...         def run():
        ...             tensors = dict(model.inputs)
        ...             for step in model.program.steps:
        ...                 tensors[step.outputs[0]] = np.negative(tensors[step.inputs[0]])
        ...             return [tensors[name] for name in model.program.outputs]
        ...         return run
        >>> opconform.Target("mine", runtime=OnlyNeg()).offers("Neg")
        True
    """

    @abstractmethod
    def offers(self, op: Op) -> bool:
        """Return whether the runtime has an op. Bundled cases of other ops are not collected.

        Args:
            op: One version of an op, with its `name`, `since` and `domain`.
        """

    @abstractmethod
    def prepare(self, model: Model) -> Callable[[], Sequence[Any]]:
        """Translate a model, and return a function that runs it and returns its outputs in order.

        Both may raise `Unsupported`. Any other exception from `prepare` is the adapter's mistake,
        and is reported as an error. One from the function is the runtime's answer, so everything
        that the runtime may refuse, such as compiling the model, belongs in the function.

        Args:
            model: The steps, the opset and the input arrays.
        """

    def export(self, model: Model, outputs: Sequence[Any]) -> dict[str, bytes]:
        """Return further files for a reproducer, by their relative paths. The default has none.

        Args:
            model: The smallest model that was found to fail.
            outputs: Its right outputs.
        """
        return {}
