"""`mutates=` and `scratch=`, on NumPy and C kernels and with the fixture."""

import shutil
import subprocess

import numpy as np
import pytest

import opconform

RELU = "{op: Relu, cases: [{name: a, shapes: [[3, 5]]}]}"
SOURCE = """
void relu(float *x, int n) { while (n--) x[n] = x[n] < 0 ? 0 : x[n]; }
void relu_too_far(float *x, int n) { x[n] = 0; relu(x, n); }
void relu_to(float *x, float *y, int n) { relu(x, n); while (n--) y[n] = x[n]; }
int add(float *a, const float *b, int n, int m) {
  if (n != m) return 1;
  while (n--) a[n] += b[n];
  return 0;
}
void step(float *state, const float *x, float *y, int n) {
  while (n--) y[n] = state[n] * x[n], state[n] += x[n];
}
"""


@pytest.fixture
def run(results):
    def run(text, op, kernel, **declaration):
        target = opconform.Target("t")
        target.kernel(op, **declaration)(kernel)
        [result] = results(text, target)
        return result

    return run


@pytest.fixture
def step(own_ops):
    """The case of an op that has a result and a new state."""
    opconform.reference("Step")(lambda state, x: (state * x, state + x))
    return "{op: Step, cases: [{name: a, shapes: [[7]]}]}"


def relu_in_place(x):
    np.maximum(x, 0, out=x)


@pytest.mark.parametrize("key", ["x", 0])
def test_a_bundled_op_in_place(run, key):
    assert run(RELU, "Relu", relu_in_place, mutates={key: 0}).status == "passed"
    assert run(RELU, "Relu", lambda x: np.maximum(x, 0, out=x), mutates={key: 0}).status == "passed"
    assert run(RELU, "Relu", lambda x: None, mutates={key: 0}).kind == "value"


def test_a_result_that_is_returned_in_place_of_being_written_fails(run):
    assert run(RELU, "Relu", lambda x: np.maximum(x, 0), mutates={"x": 0}).status == "failed"


def test_an_undeclared_write_shows_the_declaration_to_add(run):
    def kernel(x):
        return np.maximum(x, 0, out=x).copy()

    result = run(RELU, "Relu", kernel)
    assert result.kind == "memory"
    assert "scratch=[0]" in result.message
    assert run(RELU, "Relu", kernel, scratch=[0]).status == "passed"


def test_the_kernels_name_for_an_argument_comes_before_the_ops(run):
    def kernel(b, a):
        b += a
        a[...] = 0

    case = "{op: Add, cases: [{name: a, shapes: [[4]]}]}"
    assert run(case, "Add", kernel, mutates={"b": 0}, scratch=["a"]).status == "passed"
    assert "changed input 0" in run(case, "Add", kernel, scratch=["a"]).message


def test_an_argument_that_cannot_hold_the_output_is_unsupported(run):
    case = "{op: Add, cases: [{name: a, inputs: [{shape: [4]}, {shape: [3, 4]}]}]}"
    result = run(case, "Add", lambda a, b: np.add(a, b, out=a), mutates={"a": 0})
    assert (result.status, result.message) == (
        "unsupported",
        "input 0 is float32 [4], unlike output 0",
    )


def test_out_holds_the_other_outputs(run, step):
    def kernel(state, x, *, out):
        np.multiply(state, x, out=out)
        state += x

    assert run(step, "Step", kernel, mutates={"state": 1}).status == "passed"
    assert run(step, "Step", kernel, mutates={"state": 0}).kind == "value"


def test_an_output_that_the_case_does_not_ask_for_is_still_judged(run, step):
    case = step.replace("name: a", "name: a, outputs: 1")

    def kernel(state, x, times=1):
        y = state * x
        state += times * x
        return y

    assert run(case, "Step", kernel, mutates={0: 1}).status == "passed"
    assert "output 1" in run(case, "Step", lambda s, x: kernel(s, x, 2), mutates={0: 1}).message


def test_an_output_that_only_some_settings_have(run):
    def kernel(x, scale, bias, mean, variance, *, epsilon):
        return (x - mean) / np.sqrt(variance + np.float32(epsilon)) * scale + bias

    case = "{op: BatchNormalization, cases: [{name: a, shapes: [[3, 4]]}]}"
    result = run(case, "BatchNormalization", kernel, mutates={"mean": 1, "variance": 2})
    assert result.status == "passed"


@pytest.mark.parametrize(
    ("kernel", "declaration", "words"),
    [
        (relu_in_place, {"mutates": {"y": 0}}, "unknown argument 'y'"),
        (relu_in_place, {"mutates": {"grad": 0}}, "unknown argument 'grad'"),
        (relu_in_place, {"scratch": ["y"]}, "unknown argument 'y'"),
        (relu_in_place, {"mutates": {1: 0}}, "position 1, but the op's inputs end at 0"),
        (relu_in_place, {"mutates": {"x": 1}}, "names output 1, but the op has 1 output"),
        (lambda x, *, out: None, {"mutates": {"x": 0}}, "gets no `out`"),
    ],
)
def test_a_wrong_declaration_is_an_error(run, kernel, declaration, words):
    result = run(RELU, "Relu", kernel, **declaration)
    assert result.status == "error"
    assert words in result.message


@pytest.mark.parametrize(
    "declaration",
    [{"mutates": ["x"]}, {"mutates": {"x": -1}}, {"mutates": {0: 0, 1: 0}}, {"scratch": [1.5]}],
)
def test_a_malformed_declaration_is_refused_at_once(declaration):
    with pytest.raises(ValueError, match=next(iter(declaration))):
        opconform.Target("t").kernel("Relu", **declaration)


def test_in_a_graph_a_later_node_reads_the_tensor_as_it_was(results):
    target = opconform.Target("t")
    target.kernel("Relu", mutates={"x": 0})(relu_in_place)
    target.kernel("Sub", mutates={"b": 0})(lambda a, b: np.subtract(a, b, out=b))
    case = """
        cases:
          - name: a
            inputs: [{name: x, values: [-1, 2]}]
            graph:
              nodes:
                - {op: Relu, inputs: [x], outputs: [r]}
                - {op: Sub, inputs: [r, x], outputs: [y]}
            expect: [{values: [1, 0]}]
    """
    assert [each.status for each in results(case, target)] == ["passed"]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    path = tmp_path_factory.mktemp("c") / "lib.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-xc", "-", "-o", path], input=SOURCE.encode(), check=True
    )
    return path


@pytest.fixture
def run_c(library, results):
    def run_c(text, op, prototype, arguments, **declaration):
        target = opconform.Target("c")
        target.c_kernel(op, library, prototype, arguments, **declaration)
        return results(text, target)

    return run_c


def test_a_c_function_in_place(run_c):
    def run(name):
        prototype = f"void {name}(float *x, int n)"
        return run_c(RELU, "Relu", prototype, lambda x: (x, x.size), mutates={"x": 0})[0]

    assert run("relu").status == "passed"
    assert "wrote 4 bytes past the end of input 0" in run("relu_too_far").message


def test_a_c_function_in_place_may_refuse_input(run_c):
    cases = """
        op: Add
        cases:
          - {name: valid, shapes: [[4]]}
          - {name: invalid, inputs: [{shape: [4]}, {shape: [3]}], expect: error}
    """
    given = cases, "Add", "int add(float *a, const float *b, int n, int m)"

    def statuses(**options):
        found = run_c(*given, lambda a, b: (a, b, a.size, b.size), mutates={"a": 0}, **options)
        return [each.status for each in found]

    assert statuses(status={1: "refused"}) == ["passed", "passed"]
    assert statuses() == ["passed", "unsupported"]


def test_a_c_function_with_out_and_a_state_or_scratch(run_c, step):
    given = (
        "void step(float *state, const float *x, float *y, int n)",
        lambda s, x, out: (s, x, out, x.size),
    )
    assert run_c(step, "Step", *given, mutates={"s": 1})[0].status == "passed"
    given = "void relu_to(float *x, float *y, int n)", lambda x, out: (x, out, x.size)
    assert run_c(RELU, "Relu", *given)[0].kind == "memory"
    assert run_c(RELU, "Relu", *given, scratch=["x"])[0].status == "passed"


def test_the_fixture_takes_both_declarations(pytester):
    pytester.makefile(".yaml", relu=RELU)
    pytester.makepyfile("""
        import numpy as np
        import pytest

        mark = lambda **more: pytest.mark.opconform(op="Relu", cases="relu.yaml", **more)

        @mark(mutates={"x": 0})
        def test_in_place(opconform_sample):
            [x] = opconform_sample.inputs
            np.maximum(x, 0, out=x)
            opconform_sample.check()

        @mark(scratch=[0])
        def test_scratch(opconform_sample):
            [x] = opconform_sample.inputs
            opconform_sample.check(np.maximum(x, 0, out=x).copy())

        @mark(mutates={0: 0})
        def test_idle(opconform_sample):
            opconform_sample.check()
    """)
    outcome = pytester.runpytest_inprocess()
    outcome.assert_outcomes(passed=2, failed=1)
    outcome.stdout.fnmatch_lines(["*on test_idle: * of 15 elements are wrong"])
