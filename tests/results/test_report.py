import html
import json
import os
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import numpy as np
import pytest

from opconform.compare.outputs import Pair
from opconform.model.result import KINDS, STATUSES, Result
from opconform.results.baseline import changes
from opconform.results.causes import group_by_cause
from opconform.results.report import SCHEMA, Report, read_report
from opconform.results.report import write_report as write_whole
from opconform.results.summary import summarize
from opconform.trial.picture import picture_of
from opconform_reference.core.dtypes import DType
from opconform_reference.core.outputs import Expected
from opconform_reference.core.tolerance import Tolerance
from small_project import command, result, run, write_project, write_report

FORMAT_1 = Path(__file__).parents[1] / "data" / "format1"
MARKUP = "<b>x</b> | *a* _b_ `c` [d](e) ![f](g) ~~h~~ &amp; \\ https://example.com </pre>\n\n# i"
HEAD = '{"format": 1, "seed": 0, "shard": [1, 1], "complete": true, "results": '


def test_the_schema_has_the_codes_keys_and_words():
    schema = json.loads(SCHEMA.read_bytes())
    jsonschema.Draft7Validator.check_schema(schema)
    assert set(schema["properties"]) == {"format", *vars(Report(0, (1, 1), True))}
    keys = schema["definitions"]["result"]["properties"]
    assert tuple(keys) == Result._fields
    assert (keys["status"]["enum"], keys["kind"]["enum"]) == ([*STATUSES], [None, *KINDS])


@pytest.mark.parametrize("output", ["out.html", "out.md"])
def test_format_1_still_opens(tmp_path, capsys, output):
    shards = sorted(FORMAT_1.glob("shard*.json"))
    status, text = command(capsys, "merge", *shards, "-o", tmp_path / "all.json")
    assert status == 1 and "mine: 2 passed, 1 failed, 1 known, 2 unsupported" in text
    for path in (tmp_path / "all.json", *shards):
        jsonschema.validate(json.loads(path.read_bytes()), json.loads(SCHEMA.read_bytes()))
        assert command(capsys, "report", path, "-o", tmp_path / output) == (0, "")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is not a report"),
        (b"\x89PNG\r\n\xff\x00", "is not a report"),
        (b"[" * 100_000, "is not a report"),
        (b"[1]", "is not of type 'object'"),
        (b"{}", "'format' is a required property"),
        (b'{"format": 2}', "needs a newer opconform"),
        (HEAD + "[", "truncated"),
        (HEAD + "7}", "results: 7 is not of type 'array'"),
        (HEAD + "[null]}", "results/0: None"),
        (HEAD.replace("1, 1", "3, 2") + "[]}", "no shard 3 of 2"),
        (HEAD + '[], "run": {}}', "run: 'opconform' is a required"),
        (HEAD + json.dumps([result("a"), result("b", "fine"), result("c")]) + "}", "1/status"),
        (HEAD + json.dumps([result("a", op=1), result("b")]) + "}", "results/0/op"),
        (HEAD + json.dumps([result("a", picture={"rows": [1], "shape": []})]) + "}", "rows/0"),
        (HEAD + json.dumps([result("a", max_error=np.nan)]) + "}", "NaN"),
    ],
    ids=lambda value: repr(value[-20:]),
)
def test_what_is_no_report_gets_a_message(tmp_path, capsys, content, said):
    (bad := tmp_path / "bad.json").write_bytes(
        content.encode() if type(content) is str else content
    )
    good, out = write_report(tmp_path / "good.json", []), tmp_path / "out.md"
    for arguments in (
        ["report", bad],
        ["report", good, "--baseline", bad],
        ["merge", bad],
        ["draft-known", bad],
    ):
        status, text = command(capsys, *arguments, "-o", out)
        assert status == (1 if "merge" in arguments else 2) and not out.exists()
        assert "bad.json" in text and said in text and len(text) < 500


def test_a_report_is_never_written_over_by_its_own_page(tmp_path, capsys):
    path = write_report(tmp_path / "r.json", [result("a")])
    assert command(capsys, "report", path, "-o", path)[0] == 2
    assert read_report(path).results[0].id == "a"


def test_a_failed_write_leaves_the_old_report_and_no_litter(tmp_path, monkeypatch):
    path = write_report(tmp_path / "r.json", [result("a")])

    def disk_full(descriptor):
        raise OSError("no space left")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="no space"):
        write_whole(path, Report(0, (1, 1), True))
    assert list(tmp_path.iterdir()) == [path] and read_report(path).results


def test_users_text_stays_text_in_markdown(tmp_path, capsys):
    markdown = pytest.importorskip("markdown_it").MarkdownIt().enable(["table", "strikethrough"])

    def render(text):
        about = {"op": text, "target": text, "message": text, "kind": "exception"}
        results = [result(text, "failed", **about), result(f"{text}2", "known", **about)]
        path = write_report(tmp_path / "r.json", results, other_failures=[text])
        old = write_report(tmp_path / "old.json", [])
        status, page = command(capsys, "report", path, "--baseline", old)
        assert status == 0
        return markdown.render(page)

    page, plain = render(MARKUP), render("plain")
    assert [x.split(">")[0] for x in page.split("<")] == [x.split(">")[0] for x in plain.split("<")]
    assert MARKUP in html.unescape(page) and " ".join(MARKUP.split()) in html.unescape(page)


def test_markdown_stays_short(tmp_path, capsys):
    many = [result(f"t/{n}", "failed", op=f"Op{n}", message="x" * 9000) for n in range(500)]
    text = command(capsys, "report", write_report(tmp_path / "r.json", many))[1]
    assert "500 samples failed" in text and "450 others" in text and len(text) < 100_000


def test_changes_since_a_baseline():
    story = {
        "a": ("passed", "failed", "newly failing"),
        "b": (None, "error", "newly failing"),
        "c": ("known", "failed", "newly failing"),
        "d": ("failed", "passed", "fixed"),
        "e": ("known", "passed", "fixed"),
        "f": ("failed", "known", "newly excused"),
        "g": ("failed", "unsupported", "no longer judged"),
        "h": ("failed", None, "no longer judged"),
        "i": ("failed", "failed", None),
        "j": (None, "passed", None),
        "k": ("unsupported", None, None),
    }
    old, new = (
        [
            Result(**result(name, told[side], target=target))
            for name, told in story.items()
            if told[side]
        ]
        for side, target in enumerate(("old", "new"))
    )
    found = {change.latest.id: change.what for change in changes(old, new)}
    assert found == {name: told[2] for name, told in story.items() if told[2]}


def test_markdown_names_the_baseline(tmp_path, capsys):
    path = write_report(tmp_path / "r.json", [result("a")])
    status, text = command(capsys, "report", path, "--baseline", FORMAT_1 / "shard1.json")
    assert status == 0 and "shard1.json (mine 1.2, seed 0)." in text


def test_causes_ignore_numbers_and_shapes_but_not_words():
    def raised(op, text):
        message = f"{op} float32 [3] on mine: ValueError: {text}\n  case: here"
        return Result(**result(text, "failed", op=op, kind="exception", message=message))

    results = [
        raised("A", "bad (2, 3) at 0x7f"),
        raised("B", "bad (5,) at 0xa1"),
        raised("A", "no"),
    ]
    assert [(x.ops, len(x.results)) for x in group_by_cause(results)] == [("A, B", 2), ("A", 1)]


def test_the_summary_keeps_wrong_results_apart_from_refusals():
    def failure(name, op, kind, text):
        return Result(**result(name, "failed", op=op, kind=kind, message=f"{op} on mine: {text}"))

    results = [
        *(failure(f"r{n}", "A", "exception", "/src/ops/a.cpp:12: no kernel") for n in range(3)),
        *(failure(op, op, "dtype", "got dtype float32, expected float16") for op in "BC"),
        failure("v", "D", "value", "1 of 9 elements is wrong"),
    ]
    assert list(summarize(results))[1:] == [
        "  wrong results: 3 samples, of 2 causes",
        "    B, C, 2 samples: wrong dtype: float32 for float16, as in B",
        "    D, 1 sample: wrong values, as in v",
        "  refusals with an exception: 3 samples, of 1 cause",
        "    A, 3 samples: a.cpp:12: no kernel, as in r0",
    ]


def picture(actual):
    want = Expected(np.zeros(actual.shape), DType.FLOAT32, tolerance=Tolerance("close", atol=1.0))
    return picture_of(Pair((), actual.astype(np.float32), want))["rows"]


def test_the_picture_shows_where_and_how_wrong():
    assert picture(np.array([[[0, 1, 5]], [[500, 5e6, np.nan]]])) == ["..1", "234"]
    assert picture(np.array(5.0)) == ["1"]
    large = np.zeros((700, 1000))
    large[-1, -1] = large[350, 0] = 5
    rows = picture(large)
    assert len("".join(rows)) <= 1024 and "".join(rows).count("1") == 2
    assert rows[-1][-1] == rows[len(rows) // 2][0] == "1"


def test_a_few_failures_print_whole(pytester):
    write_project(pytester.path)
    outcome = run(pytester)
    outcome.stdout.fnmatch_lines(["*_ sizes-2x17 _*", "*rerun:*", "*_ sizes-2x20 _*", "*rerun:*"])
    drawn = [x["picture"] for x in outcome.results if x["status"] == "failed"]
    assert drawn[0] == {"shape": [2, 17], "rows": ["." * 16 + "3"] * 2}


def test_a_thousand_failures_of_one_cause_print_once_and_none_is_lost(pytester):
    cases = f"cases: [{{name: a, op: Neg, shapes: {[[n] for n in range(17, 1017)]}}}]"
    counter = """
    def pytest_terminal_summary(terminalreporter):
        terminalreporter.line(f"another plugin sees {len(terminalreporter.stats['failed'])}")
    """
    ordinary = "def test_own(): assert 'own' == 'test'"
    write_project(pytester.path, neg__cases__yaml=cases, conftest__py=counter, test_a__py=ordinary)
    outcome = run(pytester, "-q", "--junitxml=junit.xml")
    outcome.assert_outcomes(failed=1001, passed=8, skipped=8)
    text = outcome.stdout.str()
    assert len(outcome.stdout.lines) < 70 and "assert 'own' == 'test'" in text
    assert "Neg on mine, 1,000 samples: wrong values" in text and "another plugin sees 1001" in text
    failures = [each.text for each in ElementTree.parse("junit.xml").iter("failure")]
    assert len(set(failures)) == 1001 and not any("For example" in each for each in failures)
    assert len(json.loads(Path(".pytest_cache/v/cache/lastfailed").read_bytes())) == 1001


def test_users_text_stays_text_in_junit_xml(pytester):
    kernels = f"""
    import opconform
    target = opconform.Target("<mine>")
    @target.kernel("Neg")
    def neg(x):
        raise ValueError({MARKUP!r} + "]]>\\x00\\x1b")
    """
    write_project(pytester.path, kernels__py=kernels)
    run(pytester, "--junitxml=junit.xml")
    failures = list(ElementTree.parse("junit.xml").iter("failure"))
    assert len(failures) == 4 and all("<b>x</b> | *a*" in x.text and not len(x) for x in failures)
