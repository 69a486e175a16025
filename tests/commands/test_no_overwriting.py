"""No command replaces a file that it did not write. A report may replace a report."""

import json

import pytest

from small_project import NEG, command, result, run, write_project, write_report

MINE = ["Notes of my own.\n", '{"format": 1, "name": "settings"}', "## opconform: my notes\n"]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("victim", ["neg.cases.yaml", "kernels.py", "__init__.py", "link.json"])
def test_the_report_does_not_replace_a_file_of_the_project(pytester, victim):
    write_project(pytester.path)
    (pytester.path / "__init__.py").touch()
    (pytester.path / "link.json").symlink_to("neg.cases.yaml")
    before = (pytester.path / victim).read_bytes()
    outcome = pytester.runpytest_inprocess("--opconform-report", victim)
    assert outcome.ret == pytest.ExitCode.USAGE_ERROR
    assert "is not a JSON report" in outcome.stderr.str()
    assert "passed" not in outcome.stdout.str()
    assert (pytester.path / victim).read_bytes() == before


def test_the_report_does_not_replace_a_file_that_appears_during_the_run(pytester):
    test = "import pathlib\ndef test(): pathlib.Path('r.json').write_text('[1]')"
    write_project(pytester.path, neg__cases__yaml=None, test_it__py=test)
    outcome = pytester.runpytest_inprocess("--opconform-report=r.json")
    assert outcome.ret == pytest.ExitCode.USAGE_ERROR
    assert (pytester.path / "r.json").read_text() == "[1]"


def test_a_report_replaces_a_report_or_an_empty_file(pytester):
    write_project(pytester.path, neg__cases__yaml=None)
    first = run(pytester)
    text = first.path.read_text()
    for old in (text, text[:200], json.dumps(first.report, indent=2, sort_keys=True), ""):
        first.path.write_text(old)
        assert run(pytester).report == first.report


@pytest.mark.parametrize("text", MINE)
@pytest.mark.parametrize(
    ("name", "output"),
    [("merge", "a.json"), ("report", "a.html"), ("report", "a.md"), ("draft-known", "a.yaml")],
)
def test_a_command_refuses_before_it_reads_anything(tmp_path, capsys, name, output, text):
    (tmp_path / output).write_text(text)
    status, said = command(capsys, name, tmp_path / "missing.json", "-o", tmp_path / output)
    assert status == 2 and f"{output} exists" in said
    assert files_in(tmp_path) == {tmp_path / output: text.encode()}


@pytest.mark.parametrize(
    ("name", "output"), [("merge", "a.json"), ("report", "a.html"), ("report", "a.md")]
)
def test_a_command_replaces_its_own_report(tmp_path, capsys, name, output):
    for target in ("earlier", "later"):
        report = write_report(tmp_path / "r.json", [result("t/a", target=target)], seed=-1)
        assert command(capsys, name, report, "-o", tmp_path / output)[0] == 0
    assert "later" in (tmp_path / output).read_text("utf-8")


@pytest.mark.parametrize("name", ["kernels.py", "softmax.cases.yaml", "opconform.schema.json"])
def test_init_writes_nothing_beside_a_file_that_it_would_replace(tmp_path, capsys, name):
    (tmp_path / name).write_text(MINE[0])
    assert command(capsys, "init", tmp_path)[0] == 2
    assert files_in(tmp_path) == {tmp_path / name: MINE[0].encode()}


def test_the_commands_that_only_print_write_nothing(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "neg.cases.yaml").write_text(NEG)
    before = files_in(tmp_path)
    for words in (["schema"], ["audit", "."], ["list", "."], ["validate", "."]):
        assert command(capsys, *words)[0] in (0, 1)
    assert files_in(tmp_path) == before


def test_a_reproducer_that_was_edited_is_kept(pytester):
    write_project(pytester.path, relu__cases__yaml=None)

    def save():
        results = run(pytester, "--opconform-reproduce=saved").results
        [folder] = [x["reproducer"]["folder"] for x in results if "reproducer" in x]
        return pytester.path / "saved" / folder / "reproducer.cases.yaml"

    first = save()
    text = first.read_text()
    assert save() == first
    first.write_text(text + "# My notes.\n")
    second = save()
    assert (first.read_text(), second.read_text()) == (text + "# My notes.\n", text)
