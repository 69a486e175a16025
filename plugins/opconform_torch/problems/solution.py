"""The worker's side: makes a target of a file that has `ModelNew`."""

import pickle
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_map, tree_map_only

from opconform.execute.effects import WrongStructure
from opconform.target.kernel import NotTheKernelsFault
from opconform.target.loading import TargetSpec, import_file
from opconform.target.target import Target
from opconform_torch.problems.own_code import runs_own_code
from opconform_torch.problems.parameters import Parameter, counterparts
from opconform_torch.problems.patches import Originals
from opconform_torch.problems.streams import hold_back, require_finished

SEED = 42  # KernelBench's, for both constructors


@dataclass(frozen=True)
class Slot:
    """Stands for a tensor among the model's inputs."""

    position: int


@dataclass(frozen=True)
class SolutionSpec(TargetSpec):
    """`text` is the solution's path."""

    op: str
    device: str
    default_dtype: torch.dtype
    in_eval_mode: bool
    arguments: bytes  # the constructor's, and the inputs with slots, pickled
    parameters: tuple[Parameter, ...]  # the model's, which come last among a call's tensors

    @property
    def may_load_early(self) -> bool:
        return True

    def load(self) -> Target:
        """The first call imports the solution, so that it can crash or hang only in a call."""
        solution = _Solution(self)

        def call(*tensors: Tensor, **attrs: Any) -> Any:
            try:
                return solution.answer(tensors, attrs.get("question"))
            except NotTheKernelsFault as error:  # whatever a solution raises is its own fault
                raise RuntimeError(str(error)) from None

        target = Target(self.text, arrays="torch", device=self.device)
        target.kernel(self.op, layouts=True)(call)
        return target


class _Solution:
    def __init__(self, spec: SolutionSpec) -> None:
        self._spec, self._originals = spec, Originals()
        self._init_inputs, self._template = pickle.loads(spec.arguments)
        self._module: Any = None
        self._names: list[str | None] = []  # its own, for each of the model's parameters

    def answer(self, tensors: Sequence[Tensor], question: str | None) -> Any:
        """Return the solution's result, or the answer to a question about it."""
        if question == "missing parameters":
            found = zip(self._spec.parameters, self._names, strict=False)
            return ", ".join(parameter.name for parameter, name in found if not name)
        if self._module is None:
            self._build()
        args = filled(self._template, tensors)
        with torch.no_grad():
            pairs = self._paired(tensors[len(tensors) - len(self._names) :])
            for own, given in pairs:
                own.copy_(given.view(own.shape))
            if question == "own code":
                return runs_own_code(lambda: self._module(*args))
            hold_back(tensors)
            outputs = tree_map(_plain, self._module(*args))
            require_finished(outputs, torch.device(self._spec.device))
            # The sample's tensors are watched, so this shows a parameter that was changed.
            for own, given in pairs:
                if own.dtype == given.dtype:
                    given.copy_(own.reshape(given.shape))
        self._originals.require_unchanged()
        return outputs

    def _build(self) -> None:
        without_tf32()
        torch.set_default_dtype(self._spec.default_dtype)
        # A file that is rewritten within a second could otherwise run as it was before.
        before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            file = import_file(self._spec.folder / self._spec.text)
        finally:
            sys.dont_write_bytecode = before
        if not hasattr(file, "ModelNew"):
            raise WrongStructure("the file has no ModelNew")
        torch.manual_seed(SEED)
        module = file.ModelNew(*self._init_inputs)
        if not isinstance(module, torch.nn.Module):
            raise WrongStructure("its ModelNew is no torch.nn.Module")
        self._names = counterparts(self._spec.parameters, module)
        module.to(self._spec.device)
        if self._spec.in_eval_mode:
            module.eval()
        self._module = module

    def _paired(self, given: Sequence[Tensor]) -> list[tuple[Tensor, Tensor]]:
        own = dict(self._module.named_parameters()) | dict(self._module.named_buffers())
        return [(own[name], x) for name, x in zip(self._names, given, strict=True) if name in own]


def filled(template: list[Any], tensors: Sequence[Tensor]) -> list[Any]:
    return list(tree_map_only(Slot, lambda slot: tensors[slot.position], template))


def without_tf32() -> None:
    """Make PyTorch's convolutions keep float32 on a GPU, as its matrix products do by default."""
    torch.backends.cudnn.allow_tf32 = False


def _plain(value: Any) -> Any:
    """Refuse an object that could work out its values only when they are read."""
    if type(value) in (Tensor, torch.nn.Parameter):
        return Tensor.detach(value)  # without any methods that were set on the object
    if value is None or type(value) in (bool, int, float):
        return value
    raise WrongStructure(f"it returns a {type(value).__name__}, and not a plain torch.Tensor")
