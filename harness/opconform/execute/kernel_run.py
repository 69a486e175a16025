"""`KernelRun`: one call of a kernel, forward and backward, on arrays between canaries."""

import copy
import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from opconform.buffers.far import FarInput
from opconform.buffers.guarded import GuardedInput, GuardedOutput
from opconform.buffers.libraries import LIBRARIES, CannotHold, to_numpy
from opconform.buffers.memory import Edge
from opconform.buffers.shared import SharedBlock, shared_blocks
from opconform.execute.backward import tracked_by_autograd
from opconform.execute.effects import Argument, Effects, outputs_after, run_backward
from opconform.execute.repeats import after_another_call
from opconform.model.sample import Calling
from opconform.target.c.function import CFunction
from opconform.target.c.tensor import for_c
from opconform.target.kernel import Kernel
from opconform.target.target import Target
from opconform_reference.core.containers import unwrapped
from opconform_reference.core.dtypes import SUB_BYTE, Array, DType, Shape, dtype_of
from opconform_reference.core.outputs import map_tensors
from opconform_reference.core.packing import pack, packed_shape


class KernelCall(NamedTuple):
    kernel: int  # its place among the target's
    inputs: tuple[Array | None, ...]  # never changed: the kernel gets copies
    layouts: tuple[str, ...]
    keywords: Mapping[str, Any]
    # The shapes and dtypes of `out`, if it takes it. Invalid input has none, so they are empty.
    outs: tuple[tuple[Shape, DType], ...] | None
    edges: Mapping[str, Edge] | None = None  # for guard pages, by the buffer's name: "input 0"
    arguments: tuple[Argument, ...] = ()  # one for each input, or none if all are ordinary
    effects: Effects | None = None
    calling: Calling = Calling()


class KernelRun:
    """`again` gives the output buffers other poison."""

    def __init__(self, target: Target, call: KernelCall, again: bool) -> None:
        self._kernel, self._effects = target.kernels[call.kernel], call.effects
        self._calling, self._has_spoilt_earlier_result = call.calling, False
        self.library = library = LIBRARIES[target.arrays](target.device)
        # A C function's arguments still need the shapes and dtypes that packing hides.
        self._unpacked = call if isinstance(self._kernel.function, CFunction) else None
        call = _packed(call) if takes_packed(target, self._kernel) else call
        self._floats = [
            n for n, x in enumerate(call.inputs) if x is not None and dtype_of(x).is_float
        ]
        edges = call.edges or {}
        arguments = call.arguments or [Argument(f"input {n}", n) for n in range(len(call.inputs))]
        self._inputs: list[tuple[GuardedInput | FarInput | SharedBlock, list[Argument]]] = []
        self._tensors: list[Any] = [None] * len(arguments)
        for position, (values, argument) in enumerate(zip(call.inputs, arguments, strict=True)):
            if values is not None and not argument.view:
                edge = edges.get(f"input {position}")
                hold = functools.partial(self._held, argument, call.layouts[position], edge)
                self._tensors[position] = unwrapped(map_tensors(hold, values))
        views = [(x.name, y, x.view) for x, y in zip(arguments, call.inputs, strict=True)]
        for block in shared_blocks(views) if call.arguments else ():
            self._inputs.append((block, [arguments[position] for position in block.members]))
            for position, member in block.members.items():
                self._tensors[position] = library.tensor(member, arguments[position].device)
        self.outs = [
            GuardedOutput(index, shape, dtype, edges.get(f"output {index}"), again)
            for index, (shape, dtype) in enumerate(call.outs or ())
        ]
        self._keywords = {name: library.attr(value) for name, value in call.keywords.items()}
        if call.outs is not None:
            given = tuple(map(library.tensor, self.outs))
            if self._unpacked:
                given = tuple(map(for_c, given, self._unpacked.outs or ()))
            self._keywords["out"] = given[0] if len(given) == 1 else given or None
        if (position_of_out := call.calling.out_is_input) is not None:
            self._keywords["out"] = self._tensors[position_of_out]
        library.synchronize()  # uploads may be asynchronous, and the kernel may use another stream

    def _held(self, argument: Argument, layout: str, edge: Edge | None, values: Array) -> Any:
        """Return one tensor of an input, as the kernel gets it."""
        if values.dtype == object:  # it holds pointers, among which there can be no canaries
            return np.broadcast_to(values.copy(), values.shape)
        if argument.may_change and layout == "broadcast":
            raise CannotHold(f"no kernel can write to {argument.name}, which is broadcast")
        buffer = _guarded(argument.name, values, layout, edge)
        self._inputs.append((buffer, [argument]))
        return self.library.tensor(buffer, argument.device)

    def __call__(self) -> tuple[Any, ...]:
        """Run the kernel, and return its outputs."""
        if not self._calling.repeat:
            return self._call_once()[0]
        tensors = [each for each in self._tensors if each is not None]
        floats = [self._tensors[position] for position in self._floats]
        outputs, has_survived = after_another_call(self._call_once, tensors, floats)
        # A result that lies in an argument or in `out` is rightly overwritten.
        is_in_place = self.outs or any(x.may_change for _, group in self._inputs for x in group)
        self._has_spoilt_earlier_result = not (has_survived or is_in_place)
        return tuple(outputs)

    def _call_once(self) -> tuple[tuple[Any, ...], Any]:
        """Return the outputs, and the objects that the kernel itself handed out."""
        effects, tensors, leaves = self._effects, list(self._tensors), []
        # The kernel may reshape an argument in place, but its caller's view of the memory counts.
        written = {n: tensors[x][...] for n, x in effects.written.items()} if effects else {}
        for position in effects.gradients if effects else ():
            tensors[position], leaf = tracked_by_autograd(tensors[position])
            leaves.append(leaf)
        with self.library.recording_gradients(bool(leaves)):
            returned = self._kernel.call(self._as_given(tensors), self._keywords)
        self.library.synchronize()  # before a result is read, whichever stream makes it
        if self.outs:
            returned = tuple(out.array for out in self.outs)
        if self._calling.out_is_input is not None:
            returned = None
        if not effects:
            return returned if isinstance(returned, tuple) else (returned,), returned
        outputs = outputs_after(returned, tensors, effects)
        forward = [written.get(number, each) for number, each in enumerate(outputs)]
        if not leaves:
            return tuple(forward), returned
        # The backward pass may use an output's memory as scratch.
        forward = copy.deepcopy(to_numpy(forward))
        found = run_backward(outputs, effects, leaves, self._upstream)
        self.library.synchronize()
        return (*forward, *found), (returned, found)

    def _as_given(self, tensors: list[Any]) -> list[Any]:
        if not self._unpacked:
            return tensors
        pairs = zip(tensors, self._unpacked.inputs, strict=True)
        return [None if x is None else for_c(tensor, (x.shape, dtype_of(x))) for tensor, x in pairs]

    def _upstream(self, values: Array, output: Any, number: int) -> Any:
        assert self._effects
        name = f"the upstream gradient of output {number}"
        buffer = GuardedInput(name, values, self._calling.upstream_layout)
        self._inputs.append((buffer, [Argument(name, "grad", self._effects.may_change_upstream)]))
        return self.library.tensor(buffer, str(output.device))

    def faults(self) -> tuple[list[str], bool]:
        """Describe what the kernel did to memory not its own, and say if it passed the canaries."""
        faults = [f"the kernel {fault}" for out in self.outs for fault in out.faults()]
        if self._has_spoilt_earlier_result:
            faults.append("the kernel's second call changed a result that its first had returned")
        overwritten = []
        for buffer, arguments in self._inputs:
            found = buffer.faults({each.name for each in arguments if each.may_change})
            faults += [f"the kernel {fault}" for fault in found]
            overwritten += [
                each.key
                for each in arguments
                if any(fault.startswith(f"changed {each.name} (") for fault in found)
            ]
        if overwritten:
            listed = list(dict.fromkeys(overwritten))
            faults.append(f"note: if it is meant to overwrite this, declare scratch={listed!r}")
        buffers = (*self.outs, *(buffer for buffer, _ in self._inputs))
        return faults, bool(faults) and any(each.is_overrun for each in buffers)


def takes_packed(target: Target, kernel: Kernel) -> bool:
    """Return whether a kernel gets the tensors of sub-byte types as bytes."""
    return LIBRARIES[target.arrays].packs or isinstance(kernel.function, CFunction)


def _packed(call: KernelCall) -> KernelCall:
    """Return the call with bytes in place of each tensor of a sub-byte type."""
    inputs = list(call.inputs)
    for position, values in enumerate(inputs):
        if values is not None and dtype_of(values) in SUB_BYTE:
            if call.layouts[position] != "contiguous":
                raise CannotHold(f"packed {values.dtype} has no {call.layouts[position]} layout")
            inputs[position] = pack(values)
    outs = call.outs and tuple(
        (packed_shape(shape, dtype), DType.UINT8) if dtype in SUB_BYTE else (shape, dtype)
        for shape, dtype in call.outs
    )
    return call._replace(inputs=tuple(inputs), outs=outs)


def _guarded(name: str, values: Array, layout: str, edge: Edge | None) -> GuardedInput | FarInput:
    if layout != "far" or not values.size:
        return GuardedInput(name, values, layout, edge)
    try:
        return FarInput(name, values)
    except MemoryError:
        raise CannotHold("the system refuses the address space for a far layout") from None
