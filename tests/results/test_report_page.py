"""The HTML report, in headless Chromium."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from small_project import command, result, write_report

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --virtual-time-budget=20000 --dump-dom"""
# Runs after the page's own script, and leaves what it saw where --dump-dom shows it.
DRIVER = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((each) => each.textContent);
const pause = () => new Promise((resume) => setTimeout(resume, 300));
const seen = {};
(async () => { %s })().catch((error) => (seen.error = `${error}`)).then(() => {
  document.body.replaceChildren(document.createElement("output"));
  document.body.firstChild.textContent = JSON.stringify(seen);
});
</script>"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


@pytest.fixture
def browse(tmp_path, capsys):
    def browse(results, script, *, baseline=None, fragment="", **more):
        page, report = tmp_path / "page.html", write_report(tmp_path / "r.json", results, **more)
        old = ["--baseline", write_report(tmp_path / "old.json", baseline)] if baseline else []
        assert command(capsys, "report", report, "-o", page, *old) == (0, "")
        page.write_text(page.read_text("utf-8") + DRIVER % script, "utf-8")
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        profile = f"--user-data-dir={tmp_path / 'profile'}"
        words = [CHROMIUM, *FLAGS.split(), *as_root, profile, page.as_uri() + fragment]
        dom = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=300).stdout
        seen = json.loads(html.unescape(re.search("<output>(.*)</output>", dom)[1]))
        assert "error" not in seen
        return seen

    return browse


def test_the_sections_and_the_filters(browse):
    drawn = {"op": "Neg", "picture": {"shape": [2, 3], "rows": ["...", "..3"]}, "message": "Wrong!"}
    results = [
        result("t/a", tolerance_used=0.95),
        result("t/b", "unsupported", dtype="float16", message="no half"),
        result("t/c", "failed", **drawn),
        result("t/d", "failed", **drawn),
        result("t/a", target="other", tolerance_used=0.1),
        result("t/c", "known", target="other", op="Neg", kind="value", message="We know.\nWrong!"),
    ]
    baseline = [result("t/a", "failed"), result("t/c"), *results[3:], result("t/gone")]
    script = """
        seen.linked = texts("#samples summary code");
        all("nav button")[0].click();
        seen.headline = texts("h1");
        seen.cells = all(".board button").map((cell) => `${cell.className}: ${cell.title}`);
        seen.causes = texts("#failures > div > div > details > summary, #excused summary");
        seen.changes = texts("#changes h3, #changes code");
        seen.nearest = texts("#headroom summary")[0];
        seen.unsupported = texts("#unsupported summary");
        const canvas = all("#failures canvas")[0];
        const isRed = (x, y) => canvas.getContext("2d").getImageData(x, y, 1, 1).data[0] > 200;
        seen.red = [isRed(2, 2), isRed(canvas.width - 4, canvas.height - 4)];
        all(".board button.failed")[0].click();
        seen.clicked = [texts("#samples summary code"), location.hash];
        all("nav button")[0].click();
        const search = Object.assign(all("nav input")[0], {value: "HALF"});
        search.dispatchEvent(new Event("input"));
        await pause();
        seen.searched = texts("#samples summary code");
        seen.requests = performance.getEntriesByType("resource").length;
    """
    assert browse(results, script, baseline=baseline, fragment="#target=other") == {
        "linked": ["t/a", "t/c"],
        "headline": ["2 samples failed"],
        "cells": [
            "failed: Neg float32 on mine: 2 failed",
            "known: Neg float32 on other: 1 known",
            "passed: Relu float32 on mine: 1 passed",
            "unsupported: Relu float16 on mine: 1 unsupported",
            "passed: Relu float32 on other: 1 passed",
        ],
        "causes": ["2 failedNegwrong valuesmine · f32", "1 knownNegWe know.other · f32"],
        "changes": ["1 newly failing", "t/c", "1 fixed", "t/a", "1 no longer judged", "t/gone"],
        "nearest": "95%t/amine",
        "unsupported": ["1no halfmine"],
        "red": [False, True],
        "clicked": [["t/c", "t/d"], "#target=mine&op=Neg&dtype=float32"],
        "searched": ["t/b"],
        "requests": 0,
    }


def test_users_text_stays_text(browse):
    text = "</script><!--<script><u>{data}\"'&amp; \u2028 ü"
    about = dict.fromkeys(("op", "dtype", "target", "message"), text)
    reproducer = dict.fromkeys(("summary", "folder", "case"), text)
    results = [
        result(text, "failed", kind="exception", reproducer=reproducer, **about),
        result(text, "unsupported", **about),
        result("__proto__", op="constructor", target="__proto__"),
    ]
    script = """
        for (const depth of [1, 2, 3]) {
            all("details").forEach((each) => (each.open = true));
            await pause();
        }
        seen.markup = all("u").length;
        seen.texts = texts("#failures pre, .board th[scope=row], .note");
    """
    seen = browse(results, script, other_failures=[text])
    assert seen["markup"] == 0
    assert set(seen["texts"]) == {text, "constructor", f"also failed: {text}"}


def test_the_page_of_100_000_samples_stays_small(browse):
    statuses = ["passed"] * 7 + ["failed", "unsupported", "known"]
    results = [
        result(f"t/case-{n}", statuses[n % 10], op=f"Op{n % 131}", tolerance_used=n / 1e5)
        for n in range(100_000)
    ]
    script = """
        seen.elements = all("*").length;
        seen.headline = texts("h1")[0];
        all("#samples .more")[0].click();
        seen.listed = all("#samples details").length;
    """
    seen = browse(results, script, complete=False)
    assert seen["elements"] < 3000 and seen["listed"] == 110
    assert seen["headline"] == "10,000 samples failed, in an incomplete run"


def test_inconclusive_samples_are_shown_as_no_passes(browse):
    results = [
        result("t/a"),
        result("t/b", "inconclusive", message="all zeros would be too"),
        result("t/c", "inconclusive", op="Neg"),
        result("t/d", op="Abs", vacuous=True),  # as the first release recorded it
    ]
    script = """
        seen.cells = all(".board button").map((cell) => `${cell.className}: ${cell.title}`);
        seen.listed = texts("#inconclusive summary code");
        seen.badges = texts(".card .badge");
        seen.headline = texts("h1")[0];
    """
    assert browse(results, script) == {
        "cells": [
            "passed: Abs float32 on mine: 1 passed",
            "inconclusive: Neg float32 on mine: 1 inconclusive",
            "passed partly: Relu float32 on mine: 1 passed, 1 inconclusive",
        ],
        "listed": ["t/b", "t/c", "t/d"],
        "badges": ["2 passed", "2 inconclusive"],
        "headline": "2 samples judged, and none failed",
    }
    assert browse(results[1:3], script)["headline"] == "The run does not pass"
