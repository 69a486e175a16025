"""Guarded buffers and layouts: each memory fault is caught, and no right kernel is accused."""

import ctypes
import itertools
import textwrap

import numpy as np
import pytest

import opconform
from opconform.buffers.guarded import GuardedInput, GuardedOutput
from opconform.buffers.memory import Edge
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import DType

LAYOUTS = ["contiguous", "transposed", "strided", "reversed", "unaligned"]

IDENTITY_TAKES = dtypes.since(24)[24]


def beside(array, offset, size=1):
    """Elements at an offset from an array's first, whether or not they are its own."""
    address = array.ctypes.data + offset * array.itemsize
    return np.frombuffer(
        (ctypes.c_char * (size * array.itemsize)).from_address(address), array.dtype
    )


@pytest.fixture
def identity(results):
    """The result of one sample of Identity."""

    def identity(kernel, tensor="shape: [2, 5]"):
        target = opconform.Target("t")
        target.kernel("Identity", layouts=True)(kernel)
        [result] = results(
            f"{{op: Identity, cases: [{{name: a, inputs: [{{{tensor}}}]}}]}}", target
        )
        return result

    return identity


@pytest.mark.parametrize(
    ("where", "offset", "size", "words"),
    [
        ("out", 10, 1, "wrote 4 bytes past the end of output 0\n"),
        ("out", 14, 3, "wrote 12 bytes past the end of output 0, 16 bytes away"),
        ("out", -2, 2, "wrote 8 bytes before the start of output 0\n"),
        ("x", 10, 1, "wrote 4 bytes past the end of input 0\n"),
        ("x", -3, 1, "wrote 4 bytes before the start of input 0, 8 bytes away"),
        ("x", 6, 2, "changed input 0 (2 elements, the first at [1, 1])"),
    ],
)
def test_stray_writes(identity, where, offset, size, words):
    def kernel(x, *, out):
        out[...] = x
        beside(x if where == "x" else out, offset, size)[:] = 0

    result = identity(kernel)
    assert result.kind == "memory"
    assert words in result.message


@pytest.mark.parametrize("dtype", sorted(IDENTITY_TAKES))
def test_one_element_too_many_or_too_few(identity, dtype):
    def too_many(x, *, out):
        beside(out, 0, 11)[:] = beside(x, 0, 11)

    def too_few(x, *, out):
        out.flat[:7] = x.flat[:7]

    tensor = f"shape: [2, 5], dtype: {dtype}"
    assert f"wrote {DType(dtype).itemsize} byte" in identity(too_many, tensor).message
    words = "3 elements were never written in output 0 (the first at [1, 2])"
    assert words in identity(too_few, tensor).message


def test_adding_to_a_canary_shows(identity):
    def kernel(x, *, out):
        out[...] = x
        beside(out, 10)[:] += x[0, 0]

    assert identity(kernel).kind == "memory"


def test_a_write_between_strided_elements(identity):
    def kernel(x):
        beside(x, 1)[:] = 0
        return x

    result = identity(kernel, "shape: [2, 5], layout: strided")
    assert "wrote 4 bytes between the elements of input 0" in result.message


def test_faults_in_a_big_input(identity):
    def kernel(x, offset):
        beside(x, offset)[:] = 7
        return x

    big = "shape: [100000]"
    assert identity(lambda x: x, big).status == "passed"
    assert "input 0 (1 element, at [99999])" in identity(lambda x: kernel(x, 99_999), big).message
    assert "past the end of input 0" in identity(lambda x: kernel(x, 100_000), big).message


@pytest.mark.parametrize("dtype", ["float32", "int32"])
def test_using_what_lies_past_an_input_spoils_the_result(results, dtype):
    target = opconform.Target("t")
    target.kernel("ReduceSum")(lambda x: beside(x, 0, 6).sum(keepdims=True, dtype=x.dtype))
    cases = f"{{op: ReduceSum, cases: [{{name: a, shapes: [[5]], dtypes: [{dtype}]}}]}}"
    assert results(cases, target)[0].kind == "value"


@pytest.mark.parametrize("dtype", sorted(IDENTITY_TAKES - dtypes.BOOL))
@pytest.mark.parametrize("again", [False, True])
def test_the_poison_may_be_the_right_value(identity, dtype, again):
    value = GuardedOutput(0, (), dtype, again=again).array.astype(object).item()

    def right(x, *, out):
        out[...] = GuardedOutput(0, (), dtype, again=again).array

    tensor = f"values: [{value}], dtype: {dtype}"
    assert identity(right, tensor).status == "passed"
    assert "1 element was never written" in identity(lambda x, out: None, tensor).message


def test_an_output_that_is_added_to(identity):
    def kernel(x, *, out):
        out += x

    assert "read output 0 before writing it" in identity(kernel).message


def test_each_of_several_outputs_is_guarded(results):
    target = opconform.Target("t")

    @target.kernel("Split")
    def split(x, *, split, out):
        out[0][:] = x[:2]

    cases = "{op: Split, cases: [{name: a, shapes: [[5]], attrs: {split: [2, 3]}}]}"
    assert "3 elements were never written in output 1" in results(cases, target)[0].message


def test_invalid_input(results):
    def result_of(kernel):
        target = opconform.Target("t")
        target.kernel("Softmax")(kernel)
        cases = "{op: Softmax, cases: [{name: a, shapes: [[2]], attrs: {axis: 5}, expect: error}]}"
        [result] = results(cases, target)
        return result.kind or result.status

    assert result_of(lambda x, axis: x.sum(axis)) == "passed"
    assert result_of(lambda x, axis: x.fill(0) or x.sum(axis)) == "memory"
    assert result_of(lambda x, axis, out: x.sum(axis)) == "unsupported"


def test_a_kernel_may_reshape_its_arrays(identity):
    def kernel(x, *, out):
        x.resize(10)
        out.resize(10)
        out[:] = x

    assert identity(kernel).status == "passed"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_holds_the_same_bits(layout):
    noise = np.random.default_rng(0).integers(0, 256, 1000, np.uint8)
    shapes = [(), (0,), (1,), (5,), (3, 0, 2), (2, 1, 3), (2, 3, 4), (1, 4, 1)]
    edges = [None, Edge("end", False), Edge("start", False), Edge("end", False, 5, True)]
    for name, shape, edge in itertools.product(dtypes.ALL, shapes, edges):
        values = np.ndarray(shape, DType(name).numpy, noise.data)
        buffer = GuardedInput("input 0", values, layout, edge)
        assert buffer.array.tobytes() == values.tobytes()
        assert buffer.array.flags.aligned
        assert not buffer.faults() + buffer.stray_writes()


@pytest.mark.parametrize(
    ("layout", "strides", "misalignment"),
    [
        ("contiguous", (20, 4), 0),
        ("transposed", (4, 8), 0),
        ("strided", (44, 8), 0),
        ("reversed", (-20, -4), 36),
        ("unaligned", (20, 4), 4),
    ],
)
def test_a_kernel_gets_the_layout(identity, layout, strides, misalignment):
    def kernel(x, *, out):
        assert (x.strides, x.ctypes.data % 64) == (strides, misalignment)
        assert (out.strides, out.ctypes.data % 64) == ((20, 4), 0)
        out[...] = x

    assert identity(kernel, f"shape: [2, 5], layout: {layout}").status == "passed"


def test_guard_pages(pytester, run_pytest):
    pytester.makepyfile(
        kernels="""
        import ctypes, os
        import opconform

        target = opconform.Target("t", guard_pages=True)

        def peek(array, offset):
            ctypes.c_char.from_address(array.ctypes.data + offset).value

        def add(a, b, *, out):
            out[...] = a + b
            if a.size == 2:
                peek(b, b.nbytes)
            if a.size == 3:
                peek(a, -1)
            if a.size == 4:
                peek(b, b.nbytes + 16)
            if a.size == 5:
                peek(out, out.nbytes + 15)
            if a.size == 6 and a.ctypes.data % 64:
                os.abort()  # as an aligned load would

        target.kernel("Add", dtypes=["float32"])(add)
        target.kernel("Add", dtypes=["float64"], over_read=16)(add)
        """
    )
    expected = {
        ("1", "float32"): "passed",
        ("2", "float32"): "read past the end of input 1",
        ("3", "float32"): "read before the start of input 0",
        ("4", "float64"): "read more than 16 bytes past the end of input 1",
        ("5", "float64"): "passed",
        ("6", "float64"): "passed",
    }
    cases = ", ".join(f"{{name: n{n}, shapes: [[{n}]], dtypes: [{t}]}}" for n, t in expected)
    pytester.makefile(".cases.yaml", f"{{op: Add, cases: [{cases}]}}")
    results = run_pytest("--opconform-target=kernels.py:target").results
    for result, words in zip(results, expected.values(), strict=True):
        assert result["status"] == words or (
            result["kind"] == "memory" and words in result["message"]
        )


def test_the_fixture_gives_layouts_and_minds_its_inputs(pytester):
    pytester.makefile(
        ".cases.yaml", one="{op: Neg, cases: [{name: a, shapes: [[4]], layouts: [strided]}]}"
    )
    pytester.makepyfile(
        test_neg=textwrap.dedent("""
        import numpy as np, pytest

        @pytest.mark.parametrize("in_place", [False, True])
        @pytest.mark.opconform(op="Neg", cases="one.cases.yaml", layouts=True)
        def test_neg(opconform_sample, in_place):
            [x] = opconform_sample.inputs
            assert x.strides == (8,)
            opconform_sample.check(np.negative(x, out=x if in_place else None))
        """)
    )
    run = pytester.runpytest_subprocess("test_neg.py")
    run.assert_outcomes(passed=1, failed=1)
    assert "the test changed input 0" in run.stdout.str()
