"""`Runtime`: what a target has in place of kernels, if it runs whole models."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from opconform.model.program import Model
from opconform_reference.core.op import Op


class Runtime(ABC):
    """The base class for the adapter of a runtime that runs whole models.

    Write `offers` and `prepare` in a subclass, and give an instance to `Target(runtime=...)`.

    Examples:
        >>> import numpy as np
        >>> import opconform
        >>> FUNCTIONS = {"Abs": np.abs, "Neg": np.negative}
        >>> class Interpreter(opconform.Runtime):
        ...     def offers(self, op):
        ...         return op.name in FUNCTIONS
        ...     def prepare(self, model):
        ...         def run():
        ...             tensors = dict(model.inputs)
        ...             for step in model.program.steps:
        ...                 function = FUNCTIONS[step.op.name]
        ...                 tensors[step.outputs[0]] = function(tensors[step.inputs[0]])
        ...             return [tensors[name] for name in model.program.outputs]
        ...         return run
        >>> target = opconform.Target("mine", runtime=Interpreter())
    """

    # Set this if inputs may be strings, sequences and optionals, and attrs may name tensors.
    takes_any_value = False

    @abstractmethod
    def offers(self, op: Op) -> bool:
        """Return whether the runtime has one version of an op.

        A sample that needs any other version is unsupported. An op's bundled cases are collected
        only if the runtime offers the version in force at opset 24, so refuse versions that are
        too new in `prepare`, by raising `Unsupported`.

        Args:
            op: The version, with its `name`, `since` and `domain`.

        Examples:
            >>> class NoConvolutions(Interpreter):
            ...     def offers(self, op):
            ...         return op.domain == "" and "Conv" not in op.name
            >>> opconform.Target("mine", runtime=NoConvolutions()).offers("ConvTranspose")
            False
        """

    @abstractmethod
    def prepare(self, model: Model) -> Callable[[], Sequence[Any]]:
        """Translate a model into the runtime's own form, and return a function that runs it.

        An exception from `prepare` is taken for the adapter's mistake, and is reported as an
        `error`. One from the function is the runtime's answer. So everything that the runtime may
        refuse, such as compiling the model, belongs in the function. Both may raise `Unsupported`.

        Args:
            model: The steps, the opset and the input arrays.

        Returns:
            A function without arguments, which returns a list in the order of
                `model.program.outputs`.

        Examples:
            >>> class SmallModels(Interpreter):
            ...     def prepare(self, model):
            ...         if any(x.ndim > 4 for x in model.inputs.values()):
            ...             raise opconform.Unsupported("tensors have at most four axes")
            ...         return super().prepare(model)
            >>> target = opconform.Target("mine", runtime=SmallModels())
        """

    def export(self, model: Model, outputs: Sequence[Any]) -> dict[str, bytes]:
        """Return further files to save with a reproducer, such as the model in your own format.

        Args:
            model: The smallest model that was found to fail.
            outputs: Its right outputs.

        Returns:
            The contents of each file, by its path in the reproducer's folder. The default is empty.

        Examples:
            >>> class Exporting(Interpreter):
            ...     def export(self, model, outputs):
            ...         return {f"{name}.raw": x.tobytes() for name, x in model.inputs.items()}
            >>> target = opconform.Target("mine", runtime=Exporting())
        """
        return {}
