"""The manual's examples run, and print what it says.

A block with `title="NAME"` is a file. In a `console` block, a line after `$ ` is a command, and
the lines below it are among those that it prints, with `...` for any text. The command must exit 1
if those lines show a failure, and 0 otherwise.
"""

import importlib.util
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "examples/README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.*?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
PACKAGES = {
    "onnxruntime": "onnxruntime",
    "torch": "torch",
    "triton": "triton",
    "xnnpack": "executorch",
}
FAILURE = re.compile(r"wrong|the run does not pass|\d mistakes?$")


def read(page):
    return page.read_text("utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ' title="' in read(page)], ids=lambda page: page.name
)
def test_examples(page, tmp_path):
    for target, package in PACKAGES.items():
        is_used = re.search(f"(target=|import ){target}", read(page))
        if is_used and not importlib.util.find_spec(package):
            pytest.skip(f"{package} is not installed")
    if "import interpreter" in read(page):
        shutil.copy(ROOT / "examples/triton/interpreter.py", tmp_path)
    for language, title, body in BLOCK.findall(read(page)):
        if title:
            (tmp_path / title).write_text(body, "utf-8")
        for step in body.split("$ ")[1:] if language == "console" else ():
            check_command(*step.splitlines(), folder=tmp_path)


def check_command(command, *shown, folder):
    words = shlex.split(command)
    words = words[1:] if words[0] == "python" else ["-m", *words]
    run = subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, text=True)
    printed = run.stdout + run.stderr
    assert run.returncode == any(map(FAILURE.search, shown)), printed
    for line in shown:
        pattern = ".*".join(map(re.escape, line.split("...")))
        assert re.search(f"^{pattern}$", printed, re.MULTILINE), printed


def test_the_tutorials_fix_gives_the_files_of_its_example():
    blocks = BLOCK.findall(read(ROOT / "docs/triton-tutorial.md"))
    [(bug, fix)] = [body.splitlines() for language, _, body in blocks if language == "diff"]
    files = {title: body.replace(bug[1:], fix[1:]) for _, title, body in blocks if title}
    assert len(files) == 3
    assert files == {title: read(ROOT / "examples/triton" / title) for title in files}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [*PAGES, *sorted(ROOT.glob("docs/bounds/*.md"))], ids=lambda page: page.name
)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https:)([\w./-]*)#?([\w-]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_links_to_every_page():
    linked = set(re.findall(r"\]\(([\w./-]+)", read(ROOT / "README.md")))
    assert {page.relative_to(ROOT).as_posix() for page in PAGES} - linked == {"README.md"}


def test_the_readmes_percentages_are_those_of_the_audit():
    percentages = re.findall(r"[\d.]+%", read(ROOT / "README.md"))
    assert percentages
    assert set(percentages) <= set(re.findall(r"[\d.]+%", read(ROOT / "docs" / "audit.md")))


def test_the_table_of_ops_is_current():
    lines = runpy.run_path(str(ROOT / "docs" / "make_ops_page.py"))["lines"]
    assert read(ROOT / "docs" / "ops.md") == "\n".join(lines()) + "\n"


def test_every_option_is_in_the_manual(pytester):
    options = set(
        re.findall(r"--opconform-[\w-]+\b", pytester.runpytest_subprocess("-h").stdout.str())
    )
    assert options <= set(re.findall(r"--opconform-[\w-]+", read(ROOT / "docs" / "running.md")))
