"""The HTML report's reproducers and commands, which these tests copy and run in a shell."""

import json
import subprocess

from opconform.results.shell import quote
from small_project import result, run, write_project

AWKWARD = "a b'c\"d $(echo e) `echo f`; & * \\ <u> ü"
KNOWN = "known: [{match: neg/sizes-2x20, kind: value, reason: The tail is not written.}]"


def copied(page, label):
    """Click the Copy button of the failures' command with this label, and return the clipboard."""
    page(f"""
        all(".chosen").forEach((each) => each.classList.remove("chosen"));
        all(":is(#failures, #excused) .command")
            .find((each) => each.textContent.startsWith({json.dumps(label)}))
            .classList.add("chosen")
    """)
    page.click(".chosen button")
    text = page("Navigator.prototype.__lookupGetter__('clipboard').call(navigator).readText()")
    assert page.texts(".chosen :is(pre, button)") == [text, "Copied"]
    return text


def words_of(command):
    """Return the arguments that a shell would give to pytest."""
    script = f"pytest() {{ printf '%s\\0' \"$@\"; }}; {command}"
    return subprocess.check_output(["sh", "-c", script], encoding="utf-8").split("\0")[:-1]


def failure(name, rerun="pytest 'a.cases.yaml::a'", **more):
    return result(name, "failed", message=f"Oops\n  rerun: {rerun}", **more)


def test_every_red_cell_shows_the_reproducer_that_was_saved_for_its_op(browse):
    def raised(name, op, dtype="float32", **reproducer):
        return failure(name, op=op, dtype=dtype, kind="exception", reproducer=reproducer or None)

    results = [
        raised("t/a", "Abs", summary="none, as the sample did not fail a second time"),
        raised("t/abs", "Abs", summary="1 input element", folder="abs"),
        raised("t/n", "Neg"),
        raised("t/n16", "Neg", "float16"),
        raised("t/neg", "Neg", summary="2 input elements", folder="neg"),
        raised("t/r", "Relu"),
    ]
    page = browse(results)
    assert page.texts("#failures > .hint") == ["6 samples, 1 cause"]
    assert page.texts("#failures details details summary")[0].endswith("in abs")
    offers = {
        "Abs float32": "Reproducer: 1 input element, in abs",
        "Neg float32": "Reproducer: 2 input elements, in neg",
        "Relu float32": "Get a reproducer",
        "Neg float16": "Reproducer: 2 input elements, in neg",
    }
    for cell, offer in offers.items():
        page.click("nav button")
        page.click(f".board button[title^='{cell}']")
        assert page.texts("#failures details details summary")[0] == offer
    page.click("#failures summary", "Reproducer")
    assert "It was made from t/neg (float32)" in page.texts("#failures")[0]


def test_the_copied_commands_get_a_reproducer_and_run_it(browse, pytester):
    settings = "[pytest]\nopconform_isolate = no\nopconform_known = known.yaml\n"
    write_project(pytester.path, pytest__ini=settings, known__yaml=KNOWN, relu__cases__yaml=None)
    (pytester.path / "kernels.py").rename(pytester.path / "it's mine.py")
    first = run(pytester, "--opconform-target=it's mine.py:target")
    for status in ("failed", "known"):
        page = browse(first.path, fragment=f"#op=Neg&status={status}")
        page.click("summary", "Get a reproducer")
        second = run(pytester, *words_of(copied(page, "Shrink")), report="second.json")
        [made] = second.results
        assert (pytester.path / "reproducers" / made["reproducer"]["folder"]).is_dir()

    (pytester.path / "reproducers").rename(pytester.path / "-from CI")
    page = browse(second.path)
    page.click("summary", "Reproducer")
    page.type("#failures input", "-from CI")
    [again] = run(pytester, *words_of(copied(page, "Run the reproducer"))).results
    assert (again["status"], again["kind"], again["target"]) == ("failed", "value", "mine")
    assert made["reproducer"]["folder"] in again["id"]


def test_users_text_stays_one_word_of_a_command(browse):
    test, target = f"{AWKWARD}.cases.yaml::a", f"--opconform-target={AWKWARD}"
    rerun = f"pytest {quote(test)} --opconform-target={quote(AWKWARD)} --opconform-seed=3"
    page = browse([failure("t/a", rerun, reproducer={"summary": "small", "folder": AWKWARD})])
    options = [target, "--opconform-seed=3"]
    assert words_of(copied(page, "Run this sample")) == [test, *options]
    page.click("summary", "Reproducer")
    page.type("#failures input", AWKWARD)
    assert words_of(copied(page, "Run the reproducer")) == [f"{AWKWARD}/{AWKWARD}", *options]


def test_a_command_keeps_the_limits_of_its_run(browse):
    limits = "--opconform-timeout=2.5 --opconform-compile-time=0 --opconform-max-bytes=4G"
    page = browse([failure("t/a", f"pytest 'a::b' {limits}")])
    assert copied(page, "Run this sample") == f"pytest a::b {limits}"


def test_a_message_that_only_looks_like_a_command_gets_no_copy_button(browse):
    lines = ["echo a::b", "pytest a::b; echo c", "pytest a::b -p c", "pytest 'a\x1b::b'"]
    results = [result(x, "error", message=f"Oops\n  rerun: {x}") for x in lines]
    page = browse(results)
    page.open_everything()
    assert page.texts(".command") == []
    assert page.texts("#samples pre") == [each["message"] for each in results]


def test_commands_are_quoted_for_windows_there(browse):
    rerun = r'pytest "my cases\a.cases.yaml::a" --opconform-target=src\k.py:t'
    saved = {"summary": "small", "folder": "a"}
    page = browse([failure("t/a", rerun, reproducer=saved)], platform="Win32")
    expected = r'pytest "my cases\a.cases.yaml::a" --opconform-target="src\k.py:t"'
    assert page.texts(".command pre") == [expected]
    page.click("summary", "Reproducer")
    page.type("#failures input", "$(echo a)")
    assert page.texts(".command pre") == [expected]
    assert "can't be quoted for your shell" in page.texts("#failures")[0]


def test_copy_works_where_the_page_has_no_clipboard_object(browse):
    page = browse([failure("t/a", "pytest 'plain.cases.yaml::http'")])
    page('Object.defineProperty(navigator, "clipboard", {value: undefined}); null')
    assert copied(page, "Run this sample") == "pytest plain.cases.yaml::http"
