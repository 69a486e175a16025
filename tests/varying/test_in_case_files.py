"""`vary` and `call` in case files."""

import itertools
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import opconform
from opconform.casefile.loader import VARIATIONS, load_samples
from opconform.casefile.read.sample_builder import Settings
from opconform.casefile.syntax import limits
from opconform.cli import main
from opconform.model.registry import default_registry
from opconform.reproduce.reproducer import make_reproducer, save_reproducer
from opconform.results.known import stale_entries
from opconform.runner import Runner, RunOptions
from opconform.target.loading import TargetSpec
from opconform.varying.in_case_files import variation_for

pytestmark = pytest.mark.usefixtures("own_ops")

SOFTMAX = "{op: Softmax, cases: [{name: a, shapes: [[4, 16]], %s}]}"
GRAPH = """
cases:
  - name: a
    vary: true
    %s
    inputs: [{name: x, shape: [4, 16]}, {name: y, shape: [16]}]
    graph:
      nodes:
        - {op: Add, inputs: [x, y], outputs: [sum]}
        - {op: Relu, inputs: [sum], outputs: [z]}
      outputs: [z]
"""


class Given:
    """Stands in for a `TargetSpec`."""

    def __init__(self, target):
        self.load = lambda: target


@pytest.fixture
def run(load):
    """The results of a case file, or of samples, in this process."""

    def run(content, target, known=()):
        runner = Runner(RunOptions(isolate=False, timeout=9, compile_time=None, known=known))
        spec = TargetSpec(target, Path.cwd()) if isinstance(target, str) else Given(target)
        loaded = runner.load(spec)
        samples = load(content) if isinstance(content, str) else content
        pairs = [runner.run(sample, loaded) for sample in samples]
        run.executor, run.failed = loaded.executor, [y for x, y in pairs if x.status == "failed"]
        return [result for result, _ in pairs]

    return run


def target_of(op, function, arrays="numpy", **declaration):
    target = opconform.Target("mine", arrays=arrays)
    target.kernel(op, **declaration)(function)
    return target


def softmax(x, *, axis):
    with np.errstate(all="ignore"):
        weights = np.exp(x - x.max(axis, keepdims=True, initial=-np.inf))
        return weights / weights.sum(axis, keepdims=True)


def unshifted_softmax(x, *, axis):
    with np.errstate(all="ignore"):
        return np.exp(x) / np.exp(x).sum(axis, keepdims=True)


def assert_right(results, least=20):
    statuses = Counter(each.status for each in results)
    assert not [each.message for each in results if each.status in ("failed", "error")]
    assert statuses["passed"] >= least, statuses


def only_variations_fail(results):
    """Return the messages of the failures."""
    assert results[0].status == "passed"
    assert not [each.message for each in results if each.status == "error"]
    messages = [each.message for each in results if each.status == "failed"]
    assert messages
    return "\n".join(messages)


def reproduce(run, folder, materialized=None):
    settings = Settings(default_registry())
    made = make_reproducer(materialized or run.failed[0], run.executor, settings, lambda *_: None)
    assert "files" in made, made
    [sample] = load_samples(save_reproducer(made, folder))
    return sample


def test_a_failure_says_what_was_varied_and_how_to_rule_it_out(run):
    assert_right(run(SOFTMAX % "vary: true", target_of("Softmax", softmax, layouts=True)), 35)
    text = only_variations_fail(
        run(SOFTMAX % "vary: [values]", target_of("Softmax", unshifted_softmax))
    )
    assert "varied: x is raised by 100" in text
    assert "leave values out of `vary`, or write `keep: true` on x" in text
    kept = SOFTMAX % "vary: [values, sizes], inputs: [{keep: true}]"
    assert_right(run(kept, target_of("Softmax", unshifted_softmax)), 10)


def test_a_refusal_differs(run):
    def even_only(x, *, axis):
        assert x.shape[-1] % 2 == 0
        return softmax(x, axis=axis)

    results = run(SOFTMAX % "vary: [sizes]", target_of("Softmax", even_only))
    assert {each.status for each in results} == {"passed", "differs"}


def test_a_variation_depends_only_on_its_id(load):
    def arrays(samples):
        return {x.id: variation_for(x).specimen.arrays[0].tobytes() for x in samples}

    first, again = (load(SOFTMAX % "vary: true")[1:] for _ in range(2))
    assert [x.id for x in first] == [f"t/a-4x16+v{n + 1}" for n in range(VARIATIONS)]
    assert arrays(again[::-7]).items() <= arrays(first).items()


@pytest.mark.parametrize("target", ["numpy", "onnxruntime"])
def test_a_graph_passes_node_by_node_and_on_a_runtime(run, target):
    pytest.importorskip(target)
    assert_right(run(GRAPH % "", target))


def test_a_fused_kernel(run):
    def add_relu(x, y):
        with np.errstate(all="ignore"):
            return np.maximum(x + y, 0)

    assert_right(run(GRAPH % "op: AddRelu", target_of("AddRelu", add_relu)))
    short = target_of("AddRelu", lambda x, y: add_relu(x, y) * (np.arange(len(y)) < 32))
    assert "has size" in only_variations_fail(run(GRAPH % "op: AddRelu", short))


def test_each_node_is_called_again(run):
    target, seen = target_of("Add", np.add), {}
    target.kernel("Relu")(lambda x: seen.setdefault(x.ctypes.data, np.maximum(x, 0)).copy())
    [result] = run(GRAPH.replace("vary: true", "call: {repeat: true}") % "", target)
    assert (result.status, result.kind) == ("failed", "value")


def test_a_pytorch_reference_with_gradients(run):
    torch = pytest.importorskip("torch")
    opconform.reference("Gate", arrays="torch")(lambda x, y: torch.tanh(x) * y)
    case = """{op: Gate, cases: [{name: a, vary: [values, layouts],
      inputs: [{shape: [2, 8], grad: true}, {shape: [2, 8]}]}]}"""
    right = target_of("Gate", lambda x, y: y * torch.tanh(x), "torch", layouts=True)
    assert_right(run(case, right))
    clamped = target_of("Gate", lambda x, y: y.clamp(-20, 20) * torch.tanh(x), "torch")
    assert "varied:" in only_variations_fail(run(case, clamped))


def test_written_values_and_tight_tolerances_are_for_the_example(run):
    worked = """{op: ReduceSum, cases: [{name: a, vary: [values, sizes], tolerance: exact,
      inputs: [{values: [1, -2, 3, 5]}], expect: [{values: [7], tolerance: exact}]}]}"""
    assert_right(run(worked, target_of("ReduceSum", lambda x: x.sum(keepdims=True))))
    only_variations_fail(run(worked, target_of("ReduceSum", lambda x: x[:4].sum(keepdims=True))))


@pytest.mark.parametrize(
    "loose", ["tolerance: {rtol: 0.01}", "expect: [{tolerance: {rtol: 0.01}}]"]
)
def test_a_loose_tolerance_holds_for_variations(run, loose):
    case = "{op: Neg, cases: [{name: a, shapes: [[16]], vary: [values], %s}]}"
    assert_right(run(case % loose, target_of("Neg", lambda x: x * np.float32(-1.001))))


PAGED = """
op: PagedSums
cases:
  - name: a
    vary: true
    inputs:
      - shape: [24, 8]
      - {shape: [12], dtype: int32, fill: {permutation: 24}}
      - {shape: [4], dtype: int32, fill: {offsets: 12}}
      - {shape: [3], dtype: int32, fill: {indices: 5}}
      - shape: [5, 8]
"""


def paged_sums(cache, slots, starts, kinds, bias):
    sums = [cache[slots[a:b]].sum(0) for a, b in itertools.pairwise(starts)]
    return np.stack(sums) + bias[kinds]


def checked(kernel, broken):
    """A target that notes each call which breaks the contract. The reference takes most such."""

    def call(cache, slots, starts, kinds, bias):
        is_distinct = len({*slots}) == len(slots) and 0 <= min(slots) <= max(slots) < len(cache)
        is_rising = starts[0] == 0 and starts[-1] == len(slots) and (np.diff(starts) >= 0).all()
        if not (is_distinct and is_rising and 0 <= min(kinds) <= max(kinds) < len(bias)):
            broken.append((len(cache), slots.copy(), starts.copy(), kinds.copy()))
        with np.errstate(all="ignore"):
            return kernel(cache, slots, starts, kinds, bias)

    return target_of("PagedSums", call)


def test_related_integers_keep_their_structure_in_variations_and_reproducers(run, tmp_path):
    opconform.reference("PagedSums")(paged_sums)
    broken = []
    assert_right(run(PAGED, checked(paged_sums, broken)))
    clipped = checked(lambda cache, *rest: paged_sums(cache.clip(-9, 9), *rest), broken)
    only_variations_fail(run(PAGED, clipped))
    assert sum(reproduce(run, tmp_path).sizes) < sum(run.failed[0].sample.sizes)
    assert not broken


def test_a_reproducer_keeps_the_call_that_it_needs(run, tmp_path):
    buffers = {}

    def neg(x):
        return np.negative(x, out=buffers.setdefault(x.shape, np.empty_like(x)))

    target = target_of("Neg", neg)
    only_variations_fail(run("{op: Neg, cases: [{name: a, shapes: [[9]], vary: repeats}]}", target))
    sample = reproduce(run, tmp_path)
    assert sample.calling.repeat
    assert [each.kind for each in run([sample], target)] == ["memory"]


def test_a_broadcast_input_is_not_shrunk_into_rows_that_differ(run, tmp_path):
    case = "{op: Neg, cases: [{name: a, shapes: [[4, 3]], layouts: [broadcast]}]}"
    first_row = target_of("Neg", lambda x: -x * (x.strides[0] > 0 or len(x) < 2), layouts=True)
    run(case, first_row)
    sample = reproduce(run, tmp_path)
    assert (sample.inputs[0].layout, sample.sizes) == ("broadcast", [2])


def test_an_entry_for_a_sample_covers_its_variations(run, tmp_path):
    known = tmp_path / "known.yaml"
    known.write_text("known: [{match: t/a-4x16, kind: value, reason: Overflows.}]")
    results = run(SOFTMAX % "vary: [values]", target_of("Softmax", unshifted_softmax), [known])
    assert {each.status for each in results} == {"passed", "known"}
    assert not stale_entries(results)
    assert stale_entries(run(SOFTMAX % "vary: [values]", target_of("Softmax", softmax), [known]))


SOURCE = """
#include <stddef.h>
#define NEG(name, offset) \\
  void name(const signed char *x, signed char *y, const size_t *shape, const ptrdiff_t *step) { \\
    for (size_t i = 0; i < shape[0]; i++) \\
      for (size_t j = 0; j < shape[1]; j++) *y++ = -x[(offset)(i * step[0] + j * step[1])]; }
NEG(wide, ptrdiff_t)
NEG(narrow, int)
void one_pass(const float *x, float *y, size_t n) { while (n--) y[n] = -x[n]; }
void two_passes(const float *x, float *y, size_t n) {
  for (size_t i = 0; i < n; i++) y[i] = 0;
  for (size_t i = 0; i < n; i++) y[i] -= x[i];
}
"""


@pytest.fixture(scope="module")
def c_neg(compile_c):
    path = compile_c(SOURCE)

    def c_neg(prototype, arguments, **declaration):
        target = opconform.Target("c")
        target.c_kernel("Neg", path, prototype, arguments, **declaration)
        return target

    return c_neg


def test_aliasing_finds_a_c_kernel_that_clears_its_output_first(run, c_neg):
    case = "{op: Neg, cases: [{name: a, shapes: [[9]], vary: [aliasing]}]}"
    right, wrong = (
        c_neg(
            f"void {name}(const float *x, float *y, size_t n)", lambda x, *, out: (x, out, x.size)
        )
        for name in ("one_pass", "two_passes")
    )
    assert_right(run(case, right), 2)
    assert "varied: `out` is x itself" in only_variations_fail(run(case, wrong))


def test_far_finds_a_c_kernel_with_offsets_of_32_bits(run, c_neg):
    case = "{op: Neg, cases: [{name: a, shapes: [[4, 9]], dtypes: [int8], vary: [far]}]}"
    parameters = "const int8_t *x, int8_t *y, const size_t *shape, const ptrdiff_t *step"
    right, wrong = (
        c_neg(
            f"void {name}({parameters})",
            lambda x, *, out: (x, out, x.shape, x.strides),
            layouts=True,
        )
        for name in ("wide", "narrow")
    )
    assert_right(run(case, right), 2)
    assert "offsets pass 2^31" in only_variations_fail(run(case, wrong))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("vary: [size]", "unknown kind of variation 'size'"),
        ("vary: {sizes: 1}", "kind of variation"),
        ("inputs: [{keep: 3}]", "true or false"),
        ("call: {repeats: true}", "unknown key 'repeats'"),
        ("call: {out_is_input: 1}", "the case has no input 1"),
        ("call: {upstream_layout: far}", "an upstream gradient can't be far"),
    ],
)
def test_a_mistake_is_located(mistakes, keys, message):
    [found] = mistakes(SOFTMAX % keys)
    assert found.startswith("t.cases.yaml:1:")
    assert message in found


def test_variations_stay_within_the_limits(run, mistakes, monkeypatch):
    Path("small.cases.yaml").write_text(SOFTMAX % "vary: [sizes]")
    settings = Settings(default_registry(), max_bytes=300)
    sizes = []
    target = target_of(
        "Softmax", lambda x, *, axis: sizes.append(x.nbytes) or softmax(x, axis=axis)
    )
    assert_right(run(load_samples(Path("small.cases.yaml"), settings=settings), target), 10)
    assert max(sizes) <= 300
    monkeypatch.setattr(limits, "SAMPLES_PER_FILE", VARIATIONS)
    assert "41 samples, over the limit of 40" in mistakes(SOFTMAX % "vary: true")[0]


def test_list_and_validate(load, capsys):
    load(SOFTMAX % "vary: true")
    assert (main(["list", "."]), main(["validate", "."])) == (0, 0)
    lines = capsys.readouterr().out.splitlines()
    assert lines[1].startswith("t/a-4x16+v1  a variation of Softmax")
    assert lines[-1] == "1 file: 41 samples, no mistakes"


def test_in_pytest_with_a_worker_a_shard_and_the_fixture(pytester, run_pytest, run, monkeypatch):
    case = SOFTMAX % "vary: [values]"
    here = {x.id: x.status for x in run(case, target_of("Softmax", unshifted_softmax))}
    (pytester.path / "t.cases.yaml").write_text(case)
    monkeypatch.chdir(pytester.path)
    pytester.makepyfile(
        kernels="""
        import numpy as np, opconform
        target = opconform.Target("mine")
        target.kernel("Softmax")(lambda x: np.exp(x) / np.exp(x).sum(-1, keepdims=True))
        """,
        test_fixture="""
        import pytest
        @pytest.mark.opconform(op="Softmax", cases="t.cases.yaml")
        def test_it(opconform_sample):
            assert opconform_sample.id == "t/a-4x16"
            pytest.skip()
        """,
    )
    options = "--opconform-target=kernels.py:target", "--opconform-shard=1/2"
    done = run_pytest(str(pytester.path), *options, "--opconform-reproduce=found", "-v")
    there = {x["id"]: x["status"] for x in done.results}
    assert len(there) > 15
    assert there.items() <= here.items()
    assert "test_it[a-4x16+v" not in done.stdout.str()
    assert len(list(pytester.path.glob("found/*/*.cases.yaml"))) == 1


@pytest.mark.parametrize(
    "case",
    [
        "op: Elu, shapes: [[3, 0, 2]]",
        "op: Mish, shapes: [[1, 1]]",
        "op: BitwiseNot, shapes: [[3, 7]], dtypes: [int32]",
    ],
)
def test_empty_inputs_can_be_varied_and_drawn(run, case):
    results = run(f"cases: [{{name: a, vary: [values, sizes], {case}}}]", "numpy")
    assert_right(results, 10)


def test_a_setting_that_needs_more_outputs_is_not_tried(load):
    samples = load("{op: BatchNormalization, cases: [{name: a, shapes: [[2, 3]], vary: settings}]}")
    varied = [x.specimen.sample for x in map(variation_for, samples[1:]) if x]
    assert varied
    assert not any(each.attrs["training_mode"] for each in varied)


def test_a_variation_of_a_graph_fails_node_by_node(run):
    target = target_of("Add", lambda a, b: a + b)
    target.kernel("Relu")(lambda x: np.clip(x, 0, 8))
    statuses = [each.status for each in run(GRAPH % "", target)]
    assert statuses[0] == "passed"
    assert "failed" in statuses
    assert "error" not in statuses
