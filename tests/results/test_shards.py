import random
from collections import Counter

import pytest

from opconform import bundled
from opconform.results.shards import divide, estimated_cost
from small_project import command, ids, run, run_shards, write_project

ORDINARY = """
import pytest

@pytest.mark.parametrize("n", range(7))
def test_plain(n):
    with open("ran.txt", "a") as log:
        print(n, file=log)
"""


@pytest.fixture
def project(pytester):
    write_project(pytester.path, test_plain__py=ORDINARY)
    return pytester


def times_run(pytester):
    return Counter((pytester.path / "ran.txt").read_text().split())


@pytest.fixture
def bazel(pytester, monkeypatch):
    def enter(index, total):
        status = pytester.path / f"status{index}"
        monkeypatch.setenv("TEST_SHARD_INDEX", str(index))
        monkeypatch.setenv("TEST_TOTAL_SHARDS", str(total))
        monkeypatch.setenv("TEST_SHARD_STATUS_FILE", str(status))
        return status

    return enter


@pytest.mark.parametrize("shards", [1, 2, 7, 500, 10**12])
def test_division_ignores_order_and_is_as_even_as_the_costliest_allows(shards):
    rng = random.Random(shards)
    costs = {f"s{n}": int(rng.paretovariate(1.5) * 10) for n in range(300)}
    places = divide(costs, shards)
    assert places == divide(dict(rng.sample(sorted(costs.items()), 300)), shards)
    loads = Counter()
    for name, cost in costs.items():
        loads[places[name]] += cost
    assert sorted(loads) == list(range(1, min(shards, 300) + 1))
    assert max(loads.values()) - min(loads.values()) <= max(costs.values())


def test_cost_grows_with_elements_products_and_nodes(load):
    small, large, product, graph = map(
        estimated_cost,
        load("""
        cases:
          - {name: small, op: Add, shapes: [[4]]}
          - {name: large, op: Add, shapes: [[900, 900]]}
          - {name: product, op: MatMul, inputs: [{shape: [900, 900]}, {shape: [900, 900]}]}
          - name: graph
            inputs: [{name: x, shape: [4]}]
            graph:
              nodes: [{op: Neg, inputs: [x], outputs: [y]}, {op: Neg, inputs: [y], outputs: [z]}]
        """),
    )
    assert small < graph < large < product


def test_the_bundled_suite_is_balanced_at_8_shards():
    samples = [each for path in bundled.bundled_files() for each in bundled.load_bundled(path)]
    costs = {sample.id: estimated_cost(sample) for sample in samples}
    loads, counts = Counter(), Counter()
    for name, shard in divide(costs, 8).items():
        loads[shard] += costs[name]
        counts[shard] += 1
    # Even if the estimate were all wrong, and each sample took the same time.
    for measure in (loads, counts):
        assert max(measure.values()) <= 1.15 * measure.total() / 8


def test_every_sample_and_ordinary_test_runs_once(project):
    shards = run_shards(project, 3)
    assert times_run(project) == dict.fromkeys("0123456", 1)
    merged = sorted((x for shard in shards for x in shard.results), key=lambda x: x["id"])
    assert merged == run(project).results
    assert [shard.report["shard"] for shard in shards] == [[1, 3], [2, 3], [3, 3]]
    assert all(shard.report["complete"] for shard in shards)


def test_a_sample_keeps_its_shard_under_k_another_order_and_workers(project):
    own = ids(run(project, "--opconform-shard=2/3"))
    narrowed = run(project, "--opconform-shard=2/3", "-k", "float32")
    assert ids(narrowed) == [name for name in own if "float32" in name] != []
    project.makeconftest("def pytest_collection_modifyitems(items): items.reverse()")
    files = "test_plain.py", "relu.cases.yaml", "neg.cases.yaml"
    assert ids(run(project, "--opconform-shard=2/3", *files)) == own
    with_workers = run(project, "--opconform-shard=2/3", "-n", "2", subprocess=True)
    assert ids(with_workers) == own and with_workers.report["complete"]


def test_the_targets_of_a_sample_stay_together(project):
    targets = "--opconform-target=kernels.py:target", "--opconform-target=reference"
    assert set(Counter(ids(run(project, "--opconform-shard=1/2", *targets))).values()) == {2}


def test_an_empty_or_unjudged_shard_passes_but_an_empty_run_does_not(project):
    empty = run(project, "--opconform-shard=99/99")
    assert (empty.ret, empty.results, empty.report["complete"]) == (0, [], True)
    unjudged = run(project, "--opconform-shard=1/2", "-k", "float16")
    assert unjudged.ret == 0 and {x["status"] for x in unjudged.results} == {"unsupported"}
    assert run(project, "--opconform-shard=1/1", "-k", "float16").ret == 1
    assert run(project, "--opconform-shard=1/2", "-k", "nothing").ret == 5


@pytest.mark.parametrize("text", ["0/4", "5/4", "1/0", "2", "a/b", "1/2/3", "-1/2", ""])
def test_a_bad_shard_is_a_usage_error(project, text):
    outcome = project.runpytest_inprocess(f"--opconform-shard={text}")
    assert outcome.ret == 4 and "--opconform-shard takes I/N" in outcome.stderr.str()


def test_last_failed_is_not_divided_again(project):
    outcome = project.runpytest_inprocess("--opconform-shard=1/2", "--lf")
    assert outcome.ret == 4 and "--lf" in outcome.stderr.str()


def test_bazel_shards_a_run_with_cases(project, bazel, capsys):
    # This is what a project does that has shards of its own making.
    project.makeconftest("""
        import os
        def pytest_collection_modifyitems(items):
            index, total = (int(os.environ[x]) for x in ("TEST_SHARD_INDEX", "TEST_TOTAL_SHARDS"))
            items[:] = items[index::total]
    """)
    for index in range(2):
        status = bazel(index, 2)
        assert run(project, report=f"{index}.json").report["shard"] == [index + 1, 2]
        assert status.exists()
    assert times_run(project) == dict.fromkeys("0123456", 1)
    assert "10 passed, 2 failed, 8 unsupported" in command(capsys, "merge", "0.json", "1.json")[1]


def test_bazel_with_workers_and_an_empty_shard(pytester, bazel):
    write_project(pytester.path, pytest__ini="[pytest]")
    status = bazel(98, 99)
    outcome = pytester.runpytest_subprocess("-n", "1")
    assert outcome.ret == 0 and status.exists()
    outcome.assert_outcomes()


def test_bazel_leaves_a_run_without_cases_alone_and_light(pytester, bazel):
    light = """
        import sys
        def test_light():
            assert not {"numpy", "yaml", "jsonschema"} & set(sys.modules)
    """
    pytester.makepyfile(test_plain=ORDINARY, test_light=light)
    status = bazel(1, 2)
    pytester.runpytest_subprocess("-p", "no:hypothesispytest").assert_outcomes(passed=8)
    assert not status.exists()


def test_another_plugin_that_shards_has_the_run(project, bazel):
    project.makeconftest("def pytest_addoption(parser): parser.addoption('--num-shards', type=int)")
    bazel(0, 2)
    assert len(run(project, "--num-shards=2").results) == 20
    assert project.runpytest_inprocess("--num-shards=2", "--opconform-shard=1/2").ret == 4


def test_the_option_wins_over_bazel_and_bad_variables_are_refused(project, bazel):
    bazel(2, 2)
    assert len(run(project, "--opconform-shard=1/1").results) == 20
    outcome = project.runpytest_inprocess()
    assert outcome.ret == 4 and "TEST_SHARD_INDEX=2" in outcome.stderr.str()
