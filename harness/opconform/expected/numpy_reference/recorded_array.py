"""`RecordedArray`: looks like an ndarray, and adds a step to the record for each use of it."""

import functools
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from opconform.expected.numpy_reference import operations
from opconform.expected.numpy_reference.recorder import Escape, Recorder
from opconform.expected.rules import MOVES
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import ALL_FLOATS, Array, DType

# Each moves the elements of its first argument, or puts them in order.
_MOVERS = (
    *("atleast_1d", "atleast_2d", "expand_dims", "flatten", "ravel", "reshape", "squeeze"),
    *("flip", "moveaxis", "roll", "sort", "swapaxes", "transpose"),
    *("array_split", "concatenate", "hstack", "split", "stack", "vstack"),
    *("broadcast_to", "copy", "pad", "repeat", "sliding_window_view", "tile"),
    *("diagonal", "take", "take_along_axis", "tril", "triu"),
)
_CONSTANTS = ("empty_like", "full_like", "ones_like", "zeros_like")
_DESCRIPTIONS = ("dtype", "ndim", "shape", "size")


class RecordedArray(NDArrayOperatorsMixin):
    """It is no subclass of ndarray, so that nothing can read its values unnoticed."""

    def __init__(self, recorder: Recorder, name: str, values: Any) -> None:
        self.recorder, self.name, self.values = recorder, name, np.asarray(values)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        [out] = options.pop("out", [None])
        if method != "__call__" or options or not isinstance(out, RecordedArray | None):
            raise Escape(f"it uses numpy.{ufunc.__name__} in a way that is not covered")
        result = ufunc(*_plain(inputs))
        common = np.result_type(*_plain(inputs)) if result.dtype == bool else result.dtype
        names = [self._name_as(each, common) for each in inputs]
        name = operations.ufunc(self.recorder, ufunc.__name__, names, common)
        if out is None:
            return self._made(name, result)
        out[...] = self._made(name, result)
        return out

    def __array_function__(
        self, function: Callable[..., Any], types: Any, args: Any, options: dict[str, Any]
    ) -> Any:
        label = function.__name__
        if label in _MOVERS and not (label == "pad" and _pads_by_arithmetic(*args, **options)):
            return self._moved(label, lambda x: function(x, *args[1:], **options), args[0])
        result = function(*_plain(args), **{key: _plain(x) for key, x in options.items()})
        if label in _DESCRIPTIONS:
            return result
        if label in _CONSTANTS and not any(isinstance(x, RecordedArray) for x in args[1:]):
            return self._made(self.recorder.constant(result), result)
        if label not in operations.FUNCTIONS:
            raise Escape(f"it calls numpy.{label}")
        name_of = functools.partial(self._name_as, dtype=result.dtype)
        return self._made(
            operations.FUNCTIONS[label](self.recorder, name_of, *args, **options), result
        )

    def __getattr__(self, label: str) -> Any:
        if label in _DESCRIPTIONS:
            return getattr(self.values, label)
        if label in ("T", "mT"):
            return self._moved(label, operator.attrgetter(label), self)
        if label in _MOVERS and label != "sort":  # the method sorts in place
            return lambda *args, **options: self._moved(
                label, operator.methodcaller(label, *args, **options), self
            )
        if label in operations.FUNCTIONS:
            return functools.partial(getattr(np, label), self)
        raise AttributeError(f"the record does not cover an array's `{label}`")

    def astype(self, dtype: Any, copy: bool = True) -> "RecordedArray":
        result, to = self.values.astype(dtype), DType(np.dtype(dtype).name)
        if to.is_float and to not in ("float32", "float64"):  # a cast that quantizes
            name = self.recorder.step("Cast", [self.name], to=to, saturate=False)
            return self._made(name, result)
        return self._made(self._name_as(self, result.dtype, converts=True), result)

    def __getitem__(self, index: Any) -> Any:
        return self._moved("getitem", operator.itemgetter(index), self)

    def __setitem__(self, index: Any, update: Any) -> None:
        def written(pair: Sequence[Array]) -> Array:
            array = pair[0].copy()
            array[index] = pair[1]
            return array

        result: Any
        if isinstance(index, RecordedArray) and index.shape == self.shape and not np.ndim(update):
            result = np.where(index, update, self)
        else:
            result = self._moved("setitem", written, [self, update])
        self.name, self.values = result.name, result.values

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def _escape(self, *args: Any, **options: Any) -> NoReturn:
        raise Escape("it turns computed values into a plain array, a number or a condition")

    __array__ = __bool__ = __float__ = __int__ = __index__ = _escape

    def _made(self, name: str, values: Any) -> "RecordedArray":
        return RecordedArray(self.recorder, name, values)

    def _name_as(self, operand: Any, dtype: np.dtype[Any], converts: bool = False) -> str:
        """Return the name of an operand, as NumPy converts it for a result of this dtype.

        Floats stay floats for a result that is not, such as an index, unless `converts` is set.
        """
        is_float = dtypes.name_of(dtype) in ALL_FLOATS
        if not isinstance(operand, RecordedArray):
            values = np.asarray(operand, np.float64 if is_float else dtype)
            return self.recorder.constant(values, operand)
        was_float = dtypes.name_of(operand.dtype) in ALL_FLOATS
        if operand.dtype == dtype or (was_float and (is_float or not converts)):
            return operand.name
        to = self.recorder.working if is_float else DType(dtype.name)
        return self.recorder.step("Cast", [operand.name], to=to)

    def _moved(self, label: str, move: Callable[[Any], Any], source: Any) -> Any:
        """`source` is an array or a list of them, and `move` makes an array or a list of it."""
        is_list = isinstance(source, list | tuple)
        result = move(_plain(source))
        if isinstance(result, list | tuple):
            parts = (functools.partial(_item_of, move, index) for index in range(len(result)))
            return [self._moved(label, part, source) for part in parts]
        if not isinstance(result, np.ndarray | np.generic):
            raise Escape(f"it gives computed indices to `{label}`")

        def function(*arrays: Array) -> Array:
            return np.asarray(move(arrays if is_list else arrays[0]))

        names = [self._name_as(x, result.dtype, True) for x in (source if is_list else [source])]
        return self._made(self.recorder.call(label, function, MOVES, names), result)


def _item_of(move: Callable[[Any], Any], index: int, source: Any) -> Any:
    return move(source)[index]


def _plain(argument: Any) -> Any:
    if isinstance(argument, list | tuple):
        return type(argument)(map(_plain, argument))
    return argument.values if isinstance(argument, RecordedArray) else argument


def _pads_by_arithmetic(array: Any, pad_width: Any, mode: str = "constant", **options: Any) -> bool:
    is_copy = mode in ("constant", "edge", "reflect", "symmetric", "wrap")
    return not is_copy or options.get("reflect_type") == "odd"
