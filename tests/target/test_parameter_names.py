"""A kernel's parameter may have a name that also means something else, such as `out`."""

import numpy as np
import pytest

import opconform

TWO_INPUTS = "cases: [{name: a, op: Mine, shapes: [[4, 8]], inputs: [{}, {}]}]"
GRAPH = """
cases:
  - name: a
    op: Mine
    inputs: [{name: out, shape: [4, 8]}, {name: dout, shape: [4, 8]}]
    graph: {nodes: [{op: Sub, inputs: [out, dout], outputs: [y]}]}
"""


@pytest.fixture
def verdict(results, own_ops):
    def verdict(reference, kernel, cases=TWO_INPUTS):
        if reference:
            opconform.reference("Mine")(reference)
        target = opconform.Target("t")
        target.kernel("Mine")(kernel)
        [result] = results(cases, target)
        return result.kind or result.status

    return verdict


@pytest.mark.parametrize(
    ("reference", "kernel"),
    [
        (lambda out, dout: out - dout, lambda out, dout: out - dout),
        (lambda dout, out: dout - out, lambda dout, out: dout - out),
        (lambda a, b: a - b, lambda out, dout: out - dout),
        (lambda out, dout: out - dout, lambda out, *rest: out - rest[0]),
        (lambda a, out=None: a - out, lambda a, out=None: a - out),
        (lambda a, b: a - b, lambda *out: out[0] - out[1]),
        (lambda a, b: a - b, lambda a, b, **out: a - b),
        (lambda a, b, *, scale=1.0: scale * a - b, lambda a, scale: a - scale),
        (lambda a, b, *, scale=1.0: scale * a - b, lambda a, scale, **attrs: a - scale),
        (lambda self, ctx: self - ctx, lambda self, ctx: self - ctx),
    ],
)
def test_an_input_may_have_any_name(verdict, reference, kernel):
    assert verdict(reference, kernel) == "passed"


def test_a_wrong_kernel_with_an_input_named_out_is_judged(verdict):
    assert verdict(lambda out, dout: out - dout, lambda out, dout: dout - out) == "value"


def test_an_input_named_out_may_not_be_changed(verdict):
    def in_place(out, dout):
        return np.subtract(out, dout, out=out)

    assert verdict(lambda out, dout: out - dout, in_place) == "memory"


def test_a_graphs_input_may_be_named_out(verdict):
    assert verdict(None, lambda out, dout: out - dout, GRAPH) == "passed"
    assert verdict(None, lambda a, b, out: np.subtract(a, b, out=out), GRAPH) == "passed"


@pytest.mark.parametrize(
    "body",
    [lambda a, b, out: (a, b, out), lambda out, a, b: (a, b, out), lambda *x, out: (*x, out)],
)
def test_out_is_the_buffer_where_the_other_parameters_take_all_inputs(verdict, body):
    def kernel(*arguments, **keywords):
        np.subtract(*body(*arguments, **keywords))  # it returns nothing

    kernel.__wrapped__ = body
    assert verdict(lambda out, dout: out - dout, kernel) == "passed"


@pytest.mark.parametrize("name", ["out", "self", "ctx", "inputs", "keywords"])
def test_an_attr_may_have_any_name(verdict, name):
    function = eval(f"lambda x, *, {name}=1: x[:{name}]")
    cases = f"cases: [{{name: a, op: Mine, shapes: [[5]], attrs: {{{name}: 3}}}}]"
    assert verdict(function, function, cases) == "passed"


def test_an_attr_that_an_input_hides_makes_the_sample_unsupported(verdict):
    cases = TWO_INPUTS.replace("op: Mine", "op: Mine, attrs: {scale: 2}")
    reference = lambda a, b, *, scale=1.0: scale * a - b  # noqa: E731
    assert verdict(reference, lambda a, scale, **attrs: a - scale, cases) == "unsupported"


def test_one_function_keeps_the_precision_that_each_target_declares(results):
    def in_halves(a, b):
        return a.astype(np.float16).astype(np.float32) @ b.astype(np.float16).astype(np.float32)

    found = []
    for compute in ("float16", None):
        target = opconform.Target("t")
        target.kernel("MatMul", compute=compute)(in_halves)
        found += results("cases: [{name: a, op: MatMul, shapes: [[8, 8]]}]", target)
    assert [result.status for result in found] == ["passed", "failed"]


def test_the_buffer_never_takes_one_more_input_of_a_variadic_op(results):
    target = opconform.Target("t")
    target.kernel("Sum")(lambda a, b, out: np.add(a, b, out=out))
    [result] = results("cases: [{name: a, op: Sum, shapes: [[3]], inputs: [{}, {}, {}]}]", target)
    assert result.status == "unsupported"
    assert "its `out` is the output buffer" in result.message
