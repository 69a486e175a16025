"""The findings are well-formed, and the page and the README say what they do."""

import functools
import re
import runpy
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

ROOT = Path(__file__).parents[2]
maker = SimpleNamespace(**runpy.run_path(str(ROOT / "docs" / "make_findings_page.py")))
STALE = "Run docs/make_findings_page.py."
BUG = {
    "op": "Relu",
    "class": "bug",
    "versions": ["2.0"],
    "input": "[1]",
    "gives": "7",
    "right": "1",
    "reason": "y = max(0, x)",
}


@pytest.fixture(scope="module")
def runtimes():
    return maker.load_all()


def test_the_page_is_current(runtimes):
    assert (ROOT / "docs" / "findings.md").read_text("utf-8") == maker.page(runtimes), STALE


def test_the_page_has_every_finding_once(runtimes):
    rows = [line for runtime in runtimes for line in maker.section(runtime)]
    rows = [line for line in rows if line.startswith("| ") and not line.startswith("| op or case")]
    assert len(rows) == len(set(rows)) == sum(len(runtime.findings) for runtime in runtimes)


def test_the_readme_has_the_counts(runtimes):
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    [figures] = re.findall(r"found (\d+) bugs\S* in released runtimes, (\d+) of them", readme)
    assert tuple(map(int, figures)) == maker.headline(runtimes), STALE


def test_only_bugs_count_and_a_shared_cause_counts_once():
    findings = [
        BUG,
        BUG | {"versions": ["1.0", "2.0"]},
        BUG | {"versions": ["1.0"]},
        BUG | {"seen_on": "Arm"},
        BUG | {"cause": "One kernel"},
        BUG | {"cause": "One kernel", "seen_on": "Arm"},
        BUG | {"cause": "One kernel", "versions": ["1.0"]},
        BUG | {"class": "refusal"},
        *[BUG | {"class": "unclear", "note": "ONNX is silent"}] * 2,
    ]
    runtime = maker.Runtime("Example", "2.0", findings)
    assert maker.headline([runtime]) == (5, 4)
    assert maker.counts(runtime) == [4, 1, 1, 0, 1, 2]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"class": "fault"}, "`class` must be one of"),
        ({"class": "documented"}, "needs a `note`"),
        ({"class": "unclear"}, "needs a `note`"),
        ({"class": "refusal", "cause": "One kernel"}, "only a bug"),
        ({"case": "fusion/smallest/relu-clip"}, "either `op` or `case`"),
        ({"versions": "2.0"}, "must be a list"),
        ({"gives": [1, 2]}, "quote it"),
        ({"gives": "|x|"}, "one line of text"),
        ({"right": None}, "`right` is missing"),
        ({"notes": "A typo"}, "`notes` is not a key"),
    ],
)
def test_a_malformed_finding_is_refused(tmp_path, change, message):
    finding = {key: value for key, value in (BUG | change).items() if value is not None}
    path = tmp_path / "example.yaml"
    path.write_text(yaml.dump({"runtime": "X", "current": "2.0", "findings": [BUG, finding]}))
    with pytest.raises(ValueError, match=f"example.yaml, finding 2: .*{message}"):
        maker.load(path)


def test_a_shared_cause_is_shared(runtimes):
    """A misspelt cause would count one bug twice."""
    causes = Counter((x.name, y["cause"]) for x in runtimes for y in x.findings if "cause" in y)
    assert [cause for cause, rows in causes.items() if rows == 1] == []


def test_the_releases_are_those_that_the_project_tests(runtimes):
    """A misspelt or outdated release would move a bug between open and fixed."""
    pins = "".join((ROOT / name).read_text("utf-8") for name in ("requirements-dev.txt", "tox.ini"))
    packages = {"ONNX Runtime": "onnxruntime", "OpenVINO": "openvino", "PyTorch": "torch"}
    by_name = {runtime.name: runtime for runtime in runtimes}
    for name, package in packages.items():
        current, *older = re.findall(rf"^\s*{package}==([\d.]+)", pins, re.MULTILINE)
        assert by_name[name].current == current
        seen = {version for finding in by_name[name].findings for version in finding["versions"]}
        assert seen <= {current, *older}


def test_the_named_cases_exist(runtimes):
    @functools.cache
    def names_in(file):
        text = (ROOT / "cases" / "opconform_cases" / f"{file}.cases.yaml").read_text("utf-8")
        return [each["name"] for each in yaml.safe_load(text)["cases"]]

    for case in {y["case"] for x in runtimes for y in x.findings if "case" in y}:
        file, name = case.rsplit("/", 1)
        assert name in names_in(file), case
