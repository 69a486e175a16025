"""The `rerun:` line of a failure gives the same failure, however the first run was set up."""

import re
import shlex

import pytest

from small_project import KERNELS, run, write_project

FAILING = "neg.cases.yaml::sizes-2x17"
ELSEWHERE = """
import pytest

@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
"""


def rerun_words(outcome):
    [failure] = outcome.results
    assert failure["status"] == "failed"
    return shlex.split(re.search("rerun: pytest (.*)", failure["message"])[1])


def test_it_repeats_the_options_that_overrode_the_settings(pytester):
    settings = "[pytest]\nopconform_target = kernels.py:target\nopconform_seed = 5\n"
    write_project(pytester.path, pytest__ini=f"{settings}opconform_max_bytes = 1")
    options = ["seed=0", "timeout=90", "compile-time=0", "max-bytes=1M"]
    options = [f"--opconform-{each}" for each in options]
    first = run(pytester, FAILING, *options)
    assert rerun_words(first) == [FAILING, "--opconform-target=kernels.py:target", *options]
    assert run(pytester, *rerun_words(first)).results == first.results


def test_a_fixture_that_changes_the_folder_does_not_change_it(pytester):
    write_project(pytester.path, conftest__py=ELSEWHERE)
    assert rerun_words(run(pytester, FAILING)) == [FAILING, "--opconform-target=kernels.py:target"]


@pytest.mark.parametrize("file", ["mine.py", "mine/__init__.py"])
def test_a_module_beside_the_settings_is_found_from_a_folder_below(pytester, monkeypatch, file):
    write_project(pytester.path, pytest__ini="[pytest]\nopconform_target = mine:target")
    (pytester.path / file).parent.mkdir(exist_ok=True)
    (pytester.path / file).write_text(KERNELS)
    monkeypatch.chdir(pytester.mkdir("below"))
    first = run(pytester, f"../{FAILING}")
    assert rerun_words(first)[1:] == [f"--opconform-target=../{file}:target"]
    assert run(pytester, *rerun_words(first)).results == first.results
