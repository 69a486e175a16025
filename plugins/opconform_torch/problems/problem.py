"""`Problem`: a file with `Model`, `get_inputs()` and `get_init_inputs()`, as KernelBench has."""

import contextlib
import pickle
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import keystr, tree_flatten, tree_flatten_with_path, tree_map_only

from opconform.checking.signatures import names_of_positional
from opconform.model.function_op import CannotJudge
from opconform.target.loading import import_file
from opconform.wording import describe_exception
from opconform_torch.problems.parameters import Parameter
from opconform_torch.problems.solution import SEED, Slot, SolutionSpec, filled, without_tf32
from opconform_torch.schemas import by_name, is_random

_FORM = "a problem has a class Model, and the functions get_inputs() and get_init_inputs()"
# An input or a result is held by the problem, by the request and twice by the worker.
_COPIES = 4


class Problem:
    """Raises `CannotJudge` for a file that is no problem, or that needs more than `memory` bytes.

    `tensors` has the inputs and then the model's parameters, by name.
    """

    def __init__(self, path: Path, device: str, memory: float) -> None:
        self.device = _usable(device)
        without_tf32()
        with _blaming("importing the problem"):
            self._module = import_file(path)
        self._default_dtype = torch.get_default_dtype()  # which the problem may have set
        for name in ("Model", "get_inputs", "get_init_inputs"):
            if not callable(getattr(self._module, name, None)):
                raise CannotJudge(f"it has no {name}: {_FORM}")
        survey = self._dry_run()
        if survey and survey.bytes > memory:
            raise CannotJudge(
                f"the example is too large for memory: running it takes about "
                f"{survey.bytes / 2**30:.3g} GiB, of {memory / 2**30:.3g} GiB"
            )
        self._init_inputs, self._model, inputs = self._build()
        with _blaming("reading the model's parameters"):
            self.constants = self._constant_parameters()
        with _blaming(f"moving the problem to {device}"):
            self._initial = [Parameter.of(*each) for each in self._model.named_parameters()]
            self._model.to(self.device)
            inputs = tree_map_only(Tensor, lambda x: x.detach().to(self.device), inputs)
        self._template, self.tensors = self._take_apart(inputs)
        self.parameters = [name for name, _ in self._model.named_parameters()]
        self.tensors |= {name: x.detach() for name, x in self._model.named_parameters()}
        if not survey:
            with _blaming("Model's forward"), _Survey() as survey:
                self.reference(**{name: x.clone() for name, x in self.tensors.items()})
        self.elements, self.in_eval_mode = survey.elements, survey.is_random
        if self.in_eval_mode:
            self._model.eval()

    def reference(self, /, **tensors: Tensor) -> Any:
        """Call the model. It gets copies of its buffers, so what it writes to them is no result."""
        state = {name: x.clone() for name, x in self._model.named_buffers()}
        state |= {name: tensors[name] for name in self.parameters}
        args = filled(self._template, list(tensors.values()))
        with torch.no_grad():
            return torch.func.functional_call(self._model, state, tuple(args))

    def spec_for(self, solution: Path, op: str) -> SolutionSpec:
        """Return what a worker needs to run a solution. It has no part of the model's code."""
        with _blaming("pickling the problem's arguments for a worker"):
            arguments = pickle.dumps((self._init_inputs, self._template))
        settings = str(self.device), self._default_dtype, self.in_eval_mode
        return SolutionSpec(str(solution), Path.cwd(), op, *settings, arguments, (*self._initial,))

    def _build(self) -> tuple[list[Any], Any, list[Any]]:
        """Return the constructor's arguments, the model and its inputs."""
        init_inputs = self._list_from("get_init_inputs")
        with _blaming("Model(*get_init_inputs())"):
            torch.manual_seed(SEED)
            model = self._module.Model(*init_inputs)
        if not isinstance(model, torch.nn.Module):
            raise CannotJudge("its Model is no torch.nn.Module")
        return init_inputs, model, self._list_from("get_inputs")

    def _constant_parameters(self) -> list[str]:
        flat = {name: x.detach().flatten() for name, x in self._model.named_parameters()}
        found = {name: x[:1] for name, x in flat.items() if (x == x[:1]).all()}
        if all(len(flat[name]) != 1 for name in found):
            return list(found)
        # Only another seed can show whether a single number is random.
        torch.manual_seed(SEED + 2)
        other = dict(self._module.Model(*self._init_inputs).named_parameters())
        return [name for name, x in found.items() if (other.get(name, x) == x).all()]

    def _list_from(self, function: str) -> list[Any]:
        with _blaming(f"{function}()"):
            # With the constructor's seed, an input would repeat the first parameter's values.
            torch.manual_seed(SEED + (function == "get_inputs"))
            found = getattr(self._module, function)()
        if not isinstance(found, list | tuple):
            raise CannotJudge(f"{function}() must return a list, not a {type(found).__name__}")
        return list(found)

    def _dry_run(self) -> "_Survey | None":
        """Run the problem without memory or values. Not every problem can be run so."""
        with contextlib.suppress(Exception), torch.device("meta"), torch.no_grad():
            _, model, inputs = self._build()
            survey = _Survey()
            with survey:
                results = model(*inputs)
            given = _tensors_in([inputs, list(model.parameters())])
            survey.elements += sum(x.numel() for x in given)
            survey.bytes += _COPIES * sum(x.nbytes for x in [*given, *_tensors_in(results)])
            return survey
        return None

    def _take_apart(self, inputs: list[Any]) -> tuple[list[Any], dict[str, Tensor]]:
        """Return the inputs with a slot in place of each tensor, and the tensors by name."""
        names = names_of_positional(len(inputs), self._model)
        taken = dict(self._model.named_parameters())
        leaves, structure = tree_flatten_with_path(inputs)
        template, tensors = [], {}
        for path, leaf in leaves:
            if isinstance(leaf, Tensor):
                name = names[path[0].idx] + keystr(path[1:])
                tensors[f"input {name}" if name in taken else name] = leaf
                leaf = Slot(len(tensors) - 1)
            template.append(leaf)
        if not tensors:
            raise CannotJudge("get_inputs() returns no tensor")
        return structure.unflatten(template), tensors


class _Survey(TorchDispatchMode):  # type: ignore[misc]
    """Counts the elements that a function makes and the most bytes that it holds at once.

    It also sees whether the function draws random numbers.
    """

    def __init__(self) -> None:
        super().__init__()
        self.elements, self.bytes, self.is_random = 0, 0, False
        self._alive: weakref.WeakValueDictionary[int, Tensor] = weakref.WeakValueDictionary()

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # skipping it imports it, which takes seconds

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        self.is_random |= is_random(op, by_name(op, args, kwargs or {}))
        returned = op(*args, **(kwargs or {}))
        if not op.is_view:
            made = _tensors_in(returned)
            self.elements += sum(x.numel() for x in made)
            self._alive.update({id(x): x for x in made})
            self.bytes = max(self.bytes, sum(x.nbytes for x in self._alive.values()))
        return returned


def _tensors_in(tree: Any) -> list[Tensor]:
    return [x for x in tree_flatten(tree)[0] if isinstance(x, Tensor)]


def _usable(device: str) -> torch.device:
    with _blaming(f"--device {device}"):
        probe = torch.zeros(1, device=device)
        probe.item()
    return probe.device


@contextlib.contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        said = describe_exception(error).partition("\n")[0]
        raise CannotJudge(f"{what} raised {said}") from error
