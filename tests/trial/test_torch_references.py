"""Case files whose op has a PyTorch reference, in every part of a run."""

import pytest

import opconform
from small_project import command

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.usefixtures("own_ops")


def scale(x, weight, factor=2.0, *, shift: float = 0.0):
    if x.shape[-1:] != weight.shape:
        raise ValueError("one weight for each column")
    return x * weight * factor + shift


def store(cache, x):
    cache[: len(x)] = x


@pytest.fixture
def run(results):
    def run(reference, kernel, case, arrays="torch", **declaration):
        opconform.reference("Mine", arrays="torch")(reference)
        target = opconform.Target("t", arrays=arrays)
        target.kernel("Mine", **declaration)(kernel)
        return results(f"{{op: Mine, cases: [{{name: a, {case}}}]}}", target)

    return run


GRAD = "inputs: [{shape: [3, 5], grad: true}, {shape: [5], grad: true}]"
CACHE = "inputs: [{shape: [5, 2]}, {shape: [3, 2]}]"


def test_gradients_in_every_dtype_and_layout(run):
    case = f"{GRAD}, dtypes: [f32, f16, bf16, f64], layouts: [contiguous, transposed, strided]"
    found = run(scale, lambda x, w: (x + x) * w, case, layouts=True)
    assert [each.status for each in found] == ["passed"] * 12
    [wrong] = run(scale, lambda x, w: x * w + x * w.detach(), GRAD)
    assert "gradient of weight: 5 of 5 elements are wrong" in wrong.message


def test_attrs_are_not_rounded(run):
    seen = []

    def kernel(x, weight, factor, shift):
        seen.append((factor, shift))
        return scale(x, weight, factor, shift=shift)

    assert run(scale, kernel, GRAD + ", attrs: {factor: 0.1, shift: 3}")[0].status == "passed"
    assert seen == [(0.1, 3)]


def test_written_values_cover_the_first_outputs_and_the_rest_are_still_judged(run):
    case = "inputs: [{values: [1, 2], grad: true}, {values: [3, 4]}], expect: [{values: [6, 16]}]"
    assert run(scale, scale, case)[0].status == "passed"
    assert run(scale, scale, case.replace("16", "17"))[0].kind == "value"
    assert "gradient of x" in run(scale, lambda x, w: x * w + x.detach() * w, case)[0].message


def test_invalid_input(run):
    case = "inputs: [{shape: [3, 5], grad: true}, {shape: [1]}]"
    assert run(scale, scale, case + ", expect: {error: column}")[0].status == "passed"
    assert run(scale, lambda x, w: x * w, case + ", expect: error")[0].kind == "accepted"
    [result] = run(scale, scale, case)
    assert result.status == "error"
    assert "one weight for each column" in result.message


@pytest.mark.parametrize("arrays", ["numpy", "torch"])
@pytest.mark.parametrize("declaration", [{}, {"mutates": {"cache": 0}}])
def test_an_argument_that_the_reference_writes_to(run, arrays, declaration):
    assert run(store, store, CACHE, arrays, **declaration)[0].status == "passed"
    [wrong] = run(store, lambda cache, x: store(cache[1:], x), CACHE, arrays, **declaration)
    assert "argument cache: 8 of 10" in wrong.message


def test_an_in_place_kernel_for_a_reference_that_is_not(run):
    def kernel(x, weight):
        return x.mul_(2 * weight.detach())

    case = "inputs: [{shape: [3, 5], grad: true}, {shape: [5]}]"
    assert run(scale, kernel, case, mutates={"x": 0})[0].status == "passed"
    assert "scratch=['x']" in run(scale, kernel, case)[0].message
    assert "the op has 1 output" in run(scale, kernel, case, mutates={"x": 1})[0].message


def test_a_numpy_kernel_runs_the_samples_without_gradients(run):
    def kernel(x, weight, *, out):
        out[...] = 2 * x * weight

    assert run(scale, kernel, GRAD.replace("true", "false"), "numpy")[0].status == "passed"
    assert run(scale, kernel, GRAD, "numpy")[0].status == "unsupported"


def test_a_module_as_the_reference(run):
    found = run(torch.nn.SiLU(), lambda x: x * x.sigmoid(), "inputs: [{shape: [9], grad: true}]")
    assert found[0].status == "passed"


def test_grad_needs_a_float_and_a_torch_reference(mistakes):
    opconform.reference("Mine", arrays="torch")(torch.nn.SiLU())
    first, second = mistakes("""
        cases:
          - {name: a, op: Relu, inputs: [{shape: [3], grad: true}]}
          - {name: b, op: Mine, inputs: [{shape: [3], dtype: int32, grad: true}]}
    """)
    assert 'arrays="torch"' in first
    assert "int32 has no gradient" in second


KERNELS = """
import opconform

target = opconform.Target("mine", arrays="torch", guard_pages=True)

@opconform.reference("Cube", arrays="torch")
def cube(x, factor=1.0):
    return {"y": factor * x**3}

@target.kernel("Cube")
def cube_kernel(x, factor):
    last = x if x.shape[-1] < 4 else x.detach()
    return {"y": factor * x * x * last}

@opconform.reference("Accumulate", arrays="torch")
def accumulate(total, x):
    total += x

@target.kernel("Accumulate")
def accumulate_kernel(total, x):
    total[:4] += x[:4]
"""
CASES = """
cases:
  - name: cube
    op: Cube
    matrix: {n: [3, 20]}
    inputs: [{shape: [$n], grad: true}]
    attrs: {factor: 0.1}
  - {name: accumulate, op: Accumulate, shapes: [[3], [20]]}
"""


@pytest.fixture
def project(pytester):
    pytester.makepyfile(kernels=KERNELS)
    pytester.makefile(".cases.yaml", mine=CASES)
    pytester.makeini("[pytest]\nopconform_target = kernels.py:target\n")
    return pytester


def test_an_isolated_run_with_guard_pages_and_reproducers(project, run_pytest):
    run = run_pytest("--opconform-isolate=yes", "--opconform-reproduce=found")
    run.assert_outcomes(passed=2, failed=2)
    messages = {each["id"]: each["message"] for each in run.results}
    assert "gradient of x" in messages["mine/cube-n20"]
    assert "argument total" in messages["mine/accumulate-20"]
    again = project.runpytest_inprocess("found", "--opconform-isolate=no")
    again.assert_outcomes(failed=2)
    again.stdout.fnmatch_lines(["Accumulate float32 ?5? * on mine: argument total: 1 of 5 *"])
    again.stdout.fnmatch_lines(["Cube float32 ?4? on mine: gradient of x: *"])


def test_shards_known_failures_and_the_report(project, capsys):
    project.makefile(".yaml", known="known: [{match: '*20*', kind: value, reason: a known bug}]")
    for index in (1, 2):
        options = f"--opconform-shard={index}/2", f"--opconform-report={index}.json"
        project.runpytest_inprocess(
            "--opconform-isolate=no", "--opconform-known=known.yaml", *options
        )
    status, printed = command(capsys, "merge", "1.json", "2.json", "-o", "all.json")
    assert status == 0, printed
    assert "2 passed, 2 known" in printed
    assert command(capsys, "report", "all.json", "-o", "all.html")[0] == 0
    assert "gradient of x" in (project.path / "all.html").read_text("utf-8")


def test_validate_and_list(project, capsys):
    arguments = "mine.cases.yaml", "--target=kernels.py:target"
    assert command(capsys, "validate", *arguments) == (0, "1 file: 4 samples, no mistakes\n")
    assert "Cube float32 [20] factor=0.1" in command(capsys, "list", *arguments)[1]


def test_an_audit_suggests_cases_that_keep_their_gradients(project, capsys, monkeypatch):
    from opconform.audit import search

    monkeypatch.setattr(search, "_WITNESSES", 12)
    monkeypatch.setattr(search, "_LEAST_VARIATIONS", 12)
    opconform.reference("Square", arrays="torch")(lambda x: x * x)
    project.makefile(
        ".yaml", weak="{op: Square, cases: [{name: a, inputs: [{shape: [2], grad: true}]}]}"
    )
    status, printed = command(capsys, "audit", "weak.yaml")
    assert status == 1
    assert "Square: caught 0" not in printed
    assert "grad: true" in printed
