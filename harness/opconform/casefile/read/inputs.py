"""Reads a sample's `inputs`, and gives each the shape, dtype and fill that it leaves out."""

import contextlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from opconform.casefile.read.fills import check_fill_shape, read_fill, read_layout
from opconform.casefile.read.values import read_data, read_shape
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.schema import words
from opconform.casefile.syntax.substitution import Bindings
from opconform.model.function_op import FunctionOp
from opconform.model.sample import Data, Fill, Input, dtypes_of, shapes_of
from opconform.wording import count
from opconform_reference.core.dtypes import DType, Shape
from opconform_reference.core.op import HOOK_ERRORS, Attrs, Op
from opconform_reference.core.operand import Operand
from opconform_reference.core.operand_types import check_dtypes, check_form, default_dtype

Fields = dict[str, Node]
_UNIFORM = Fill()


@dataclass(frozen=True)
class Reader:
    """An op and its attrs; and for each operand, which of the case's inputs it is, if one."""

    op: Op
    attrs: Attrs
    slots: Sequence[int | None]

    @property
    def has_required_attrs(self) -> bool:
        return all(self.attrs[x] is not None for x, attr in self.op.attrs.items() if attr.required)

    def operands(self, inputs: Sequence[Input | None]) -> list[Input | None]:
        return [None if slot is None else inputs[slot] for slot in self.slots]


def tensor_fields(node: Node) -> list[Fields | None]:
    """Return the keys of each input; None for a skipped one."""
    tensors: list[Fields | None] = []
    for item in node.items("a list of tensors, such as [{shape: [2, 3]}]"):
        what = "a tensor, such as {shape: [2, 3]} or {values: [1, 2]}"
        tensors.append(None if item.value is None else item.fields(words("tensor"), what))
    while tensors and tensors[-1] is None:
        tensors.pop()
    return tensors


def default_tensors(op: Op) -> list[Fields | None]:
    required = [operand for operand in op.operands if not operand.optional]
    return [{} for operand in required for _ in range(2 if operand.variadic else 1)]


def check_count(op: Op, given: Sequence[object], at: Node) -> None:
    """Raise a `Mistake` unless the op takes these inputs. None stands for a skipped one."""
    if len(given) > len(op.operands) and not any(each.variadic for each in op.operands):
        names = ", ".join(each.name for each in op.operands) or "none"
        hint = "; settings such as axes or shape go in `attrs`" if op.attrs else ""
        raise at.mistake(f"{count(len(given), 'input')} for {op.label}, which takes {names}{hint}")
    for index in range(max(len(given), len(op.operands))):
        operand = op.operand(index)
        if not operand.optional and (index >= len(given) or given[index] is None):
            raise at.mistake(f"{op.label} needs input {index}, {operand.name}")


def takes_default(variable: str, tensor: Fields, operand: Operand) -> bool:
    """Return whether `$shape`, `$dtype`, `$fill` or `$layout` has an effect on an input."""
    if variable != "dtype" and ("sequence" in tensor or _is_empty(tensor)):
        return variable != "layout" and any(
            takes_default(variable, x, Operand()) for x in _items(tensor)
        )
    generated = "values" not in tensor and "file" not in tensor
    return variable not in tensor and (
        (variable == "shape" and generated and operand.shape is None)
        or (variable == "dtype" and operand.shares_data_type)
        or (variable == "fill" and generated)
        or (variable == "layout" and "optional" not in tensor)
    )


def read_inputs(
    tensors: Sequence[Fields | None], readers: Sequence[Reader], bindings: Bindings, at: Node
) -> tuple[Input | None, ...]:
    """Read a sample's inputs. Each takes its defaults from the first op that reads it."""
    inputs: list[Input | None] = [None] * len(tensors)
    for reader in readers:
        reports = at.source.reports
        for position, slot in enumerate(reader.slots):
            if slot is not None and inputs[slot] is None and (tensor := tensors[slot]) is not None:
                with at.source:
                    dtype = _read_dtype(tensors, inputs, reader, position, bindings)
                    shape = _usual_shape(inputs, reader, position)
                    inputs[slot] = read = _read_value(tensor, dtype, shape, bindings, at)
                    if read.grad:
                        _check_grad(tensor["grad"], dtype, reader.op)
        if at.source.reports == reports:
            _check_dtypes(tensors, inputs, reader, bindings, at)
    return tuple(inputs)


def _read_dtype(
    tensors: Sequence[Fields | None],
    inputs: Sequence[Input | None],
    reader: Reader,
    position: int,
    bindings: Bindings,
) -> DType:
    known: list[DType | None] = []
    for slot in reader.slots:
        tensor, done = (None, None) if slot is None else (tensors[slot], inputs[slot])
        written = tensor["dtype"].dtype() if tensor and "dtype" in tensor else None
        known.append(done.dtype if done else written)
    variable = bindings["dtype"].value if "dtype" in bindings else None
    return known[position] or default_dtype(reader.op, position, known, variable)


def _usual_shape(inputs: Sequence[Input | None], reader: Reader, position: int) -> Shape | None:
    if rule := reader.op.operand(position).shape:
        earlier = shapes_of(reader.operands(inputs)[:position])
        with contextlib.suppress(*HOOK_ERRORS):
            shape = tuple(map(int, rule(earlier, reader.attrs)))
            return shape if min(shape, default=0) >= 0 else None
    return None


def _is_empty(tensor: Fields) -> bool:
    return "optional" in tensor and tensor["optional"].spelling == "empty"


def _items(tensor: Fields) -> list[Fields]:
    listed = tensor["sequence"].items("a list of tensors") if "sequence" in tensor else []
    return [item.fields(words("item"), "a tensor, such as {shape: [2, 3]}") for item in listed]


def _read_value(
    tensor: Fields, dtype: DType, usual_shape: Shape | None, bindings: Bindings, at: Node
) -> Input:
    """Read a tensor or a sequence, either of which may be in an optional."""
    if not tensor.keys() & {"sequence", "optional"}:
        return read_input(tensor, dtype, usual_shape, bindings, at)
    optional = (
        tensor["optional"].choice(("present", "empty"), "state") if "optional" in tensor else None
    )
    has_no_tensor = "sequence" in tensor or optional == "empty"
    for key in ("layout", "constant", "grad", *(words("item") if has_no_tensor else ())):
        if key in tensor:
            what = {None: "a sequence", "present": "an optional"}.get(optional, "an empty optional")
            raise tensor[key].mistake(f"{what} has no `{key}`")
    bindings = {name: value for name, value in bindings.items() if name != "layout"}
    if not has_no_tensor:
        return replace(read_input(tensor, dtype, usual_shape, bindings, at), optional=optional)
    place = tensor.get("sequence", at)
    items = tuple(read_input(item, dtype, None, bindings, place) for item in _items(tensor))
    if items and optional == "empty":
        raise place.mistake("an empty optional holds no tensors: write `sequence: []`")
    size = sum(math.prod(item.shape) for item in items)
    name = tensor["name"].text() if "name" in tensor else None
    spec = Input((size,), dtype, _UNIFORM, name=name, optional=optional)
    return replace(spec, items=items) if "sequence" in tensor else spec


def read_input(
    tensor: Fields, dtype: DType, usual_shape: Shape | None, bindings: Bindings, at: Node
) -> Input:
    shape = read_shape(tensor["shape"]) if "shape" in tensor else None
    content: Data | Fill | None = read_data(tensor, shape, dtype)
    fill = tensor.get("fill") or bindings.get("fill")
    if isinstance(content, Data):
        if "fill" in tensor:
            raise tensor["fill"].mistake("a tensor with `values` or a `file` has no `fill`")
        shape = content.shape
    else:
        content = read_fill(fill, dtype) if fill else _UNIFORM
    if shape is None:
        shape = _default_shape(usual_shape, content, dtype, bindings)
    if shape is None:
        place = next(iter(tensor.values()), at)
        raise place.mistake("an input has no shape: give it `shape` or `values`, or add `shapes`")
    if fill and isinstance(content, Fill):
        check_fill_shape(fill, content, shape)
    layout = tensor.get("layout") or bindings.get("layout")
    return Input(
        shape,
        dtype,
        content,
        read_layout(layout) if layout else "contiguous",
        tensor["name"].text() if "name" in tensor else None,
        "constant" in tensor and tensor["constant"].flag(),
        "grad" in tensor and tensor["grad"].flag(),
        "keep" in tensor and tensor["keep"].flag(),
    )


def _check_grad(node: Node, dtype: DType, op: Op) -> None:
    if not isinstance(op, FunctionOp):
        raise node.mistake('`grad` needs an op whose reference is declared with arrays="torch"')
    if not dtype.is_float:
        raise node.mistake(f"a tensor of {dtype} has no gradient")


def _default_shape(
    usual: Shape | None, content: Data | Fill, dtype: DType, bindings: Bindings
) -> Shape | None:
    if usual is not None:
        return usual
    if "shape" in bindings:
        return tuple(size.value for size in bindings["shape"].value)
    return (256**dtype.itemsize,) if content == Fill("exhaustive") else None


def _check_dtypes(
    tensors: Sequence[Fields | None],
    inputs: Sequence[Input | None],
    reader: Reader,
    bindings: Bindings,
    at: Node,
) -> None:
    # The stand-in for an unknown op has no name, and takes anything.
    for position, spec in enumerate(reader.operands(inputs) if reader.op.name else ()):
        if spec and (wrong := check_form(reader.op, position, spec.form)):
            place = next(iter((tensors[reader.slots[position] or 0] or {}).values()), at)
            place.report(f"input {position} of {reader.op.label} is {wrong}")
    if problem := check_dtypes(reader.op, dtypes_of(reader.operands(inputs))):
        position, cause = problem
        tensor = tensors[reader.slots[position] or 0] or {}
        (tensor.get("dtype") or bindings.get("dtype") or at).report(cause)
