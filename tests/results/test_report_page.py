"""What the HTML report shows, and how its filters work, in headless Chromium."""

from pathlib import Path

import pytest

from small_project import result

FORMAT_1 = Path(__file__).parents[1] / "data" / "format1"
CELLS = 'all(".board button").map((cell) => `${cell.className}: ${cell.title}`)'
LISTED = "#samples summary code"
DRAWN = {"op": "Neg", "picture": {"shape": [2, 3], "rows": ["...", "..3"]}, "message": "Wrong!"}
RESULTS = [
    result("t/a", tolerance_used=0.95),
    result("t/b", "unsupported", dtype="float16", message="no half"),
    result("t/c", "failed", **DRAWN),
    result("t/d", "failed", **DRAWN),
    result("t/a", target="other", tolerance_used=0.1),
    result("t/c", "known", target="other", op="Neg", kind="value", message="We know.\nWrong!"),
]
BASELINE = [result("t/a", "failed"), result("t/c"), *RESULTS[3:], result("t/gone")]


def test_a_models_nodes_are_shown_in_order(browse):
    nodes = [
        ["<b>first</b>", "MatMul", "passed", 0.25, ""],
        ["second", "Softmax", "failed", None, "3 of 9 elements are wrong"],
        ["third", "Mine", "unsupported", None, "opconform has no op Mine"],
    ]
    page = browse([result("t/m", "failed", op="m.onnx", nodes=nodes)])
    assert page('all(".node-chart i").map((bar) => bar.style.height)') == ["25%", "100%", "100%"]
    assert page.texts(".node code") == ["second", "third"]
    page.click("#models details details:last-child summary")
    assert page.texts(".node")[2] == "25%1MatMul<b>first</b>"


def test_the_sections_and_the_filters(browse):
    page = browse(RESULTS, baseline=BASELINE, fragment="#target=other")
    assert page.texts(LISTED) == ["t/a", "t/c"]
    page.click("nav button")
    assert page.texts("h1") == ["2 samples failed"]
    assert page(CELLS) == [
        "failed: Neg float32 on mine: 2 failed",
        "known: Neg float32 on other: 1 known",
        "passed: Relu float32 on mine: 1 passed",
        "unsupported: Relu float16 on mine: 1 unsupported",
        "passed: Relu float32 on other: 1 passed",
    ]
    causes = page.texts("#failures > div > div > details > summary, #excused summary")
    assert causes == ["2 failedNegwrong valuesmine · f32", "1 knownNegWe know.other · f32"]
    changes = page.texts("#changes h3, #changes code")
    assert changes == ["1 newly failing", "t/c", "1 fixed", "t/a", "1 no longer judged", "t/gone"]
    assert page.texts("#headroom summary")[0] == "95%t/amine"
    assert page.texts("#unsupported summary") == ["1no halfmine"]
    corners_are_red = """
        const canvas = one("#failures canvas");
        const isRed = (x, y) => canvas.getContext("2d").getImageData(x, y, 1, 1).data[0] > 200;
        [isRed(2, 2), isRed(canvas.width - 4, canvas.height - 4)]
    """
    assert page(corners_are_red) == [False, True]
    page.click(".board button.failed")
    assert page.texts(LISTED) == ["t/c", "t/d"]
    assert page("location.hash") == "#target=mine&op=Neg&dtype=float32"
    assert page('performance.getEntriesByType("resource").length') == 0


def test_users_text_stays_text(browse):
    text = "</script><!--<script><u>{data}\"'&amp; \u2028 ü"
    about = dict.fromkeys(("op", "dtype", "target", "message"), text)
    reproducer = dict.fromkeys(("summary", "folder", "case"), text)
    results = [
        result(text, "failed", kind="exception", reproducer=reproducer, **about),
        result(text, "unsupported", **about),
        result("__proto__", op="constructor", target="__proto__"),
    ]
    page = browse(results, baseline=results[1:], head={"other_failures": [text]})
    page.open_everything()
    assert page.texts("u") == [] and text in page.texts("#changes .hint")[0]
    shown = page.texts("#failures pre:not(.command *), .board th[scope=row], .note")
    assert set(shown) == {text, "constructor", f"also failed: {text}"}
    page('location.hash = "op=<u>x"; frame().then(frame)')
    assert page.texts("u") == [] and "<u>x" in page.texts("#nothing")[0]


def test_the_page_of_100_000_samples_stays_small(browse):
    statuses = ["passed"] * 7 + ["failed", "unsupported", "known"]
    results = [
        result(f"t/case-{n}", statuses[n % 10], op=f"Op{n % 131}", tolerance_used=n / 1e5)
        for n in range(100_000)
    ]
    page = browse(results, head={"complete": False})
    assert page('all("*").length') < 3000
    assert page.texts("h1") == ["10,000 samples failed, in an incomplete run"]
    page.click("#samples .more")
    assert len(page.texts(LISTED)) == 110


def test_inconclusive_samples_are_shown_as_no_passes(browse):
    results = [
        result("t/a"),
        result("t/b", "inconclusive", message="all zeros would be too"),
        result("t/c", "inconclusive", op="Neg"),
        result("t/d", op="Abs", vacuous=True),  # as the first release recorded it
    ]
    page = browse(results)
    assert page(CELLS) == [
        "passed: Abs float32 on mine: 1 passed",
        "inconclusive: Neg float32 on mine: 1 inconclusive",
        "passed partly: Relu float32 on mine: 1 passed, 1 inconclusive",
    ]
    assert page.texts("#inconclusive summary code") == ["t/b", "t/c", "t/d"]
    assert page.texts(".card .badge") == ["2 passed", "2 inconclusive"]
    assert page.texts("h1") == ["2 samples judged, and none failed"]
    assert browse(results[1:3]).texts("h1") == ["The run does not pass"]


def test_a_report_without_samples_opens(browse):
    page = browse([])
    assert page.texts(".note") == ["Nothing was selected, so the run does not pass."]
    assert page.texts("section") == []


@pytest.mark.parametrize("name", ["op", "target", "dtype", "status"])
def test_a_link_to_what_the_report_lacks_matches_nothing(browse, name):
    page = browse(RESULTS, baseline=BASELINE, fragment=f"#{name}=Conv&text=wrong")
    assert page.texts("summary") == []
    assert page.texts("h2:not(.card *)") == ["No samples match the filters", "Since the baseline"]
    assert page.texts("#nothing p")[0] == f"This report has no sample with the {name} “Conv”."
    assert page.texts("#changes p")[1] == "No changes match the filters. The whole report has 3."
    page.search("t/")
    assert page(f'[one("[name={name}]").value, all("summary").length]') == ["Conv", 0]
    page.click("nav button")
    assert len(page.texts(LISTED)) == 6 and "Conv" not in page.texts("option")


def test_what_a_filter_hides_is_not_said_to_be_absent(browse):
    page = browse(RESULTS, baseline=BASELINE, fragment="#target=other")
    assert page.texts("#changes p")[1] == "No changes match the filters. The whole report has 3."
    assert page.texts("#failures p") == ["No failures match the filters. The whole report has 2."]
    assert browse(RESULTS, baseline=RESULTS).texts("#changes p")[1] == "Nothing has changed."


def test_the_headline_the_cells_and_the_filter_all_count_errors_as_failed(browse):
    results = [result("t/a"), result("t/b", "failed"), result("t/c", "error", message="No file.")]
    page = browse(results, fragment="#status=failed")
    assert page.texts("h1") == ["2 samples failed"]
    assert page.texts("h1 + p")[0].startswith("That includes 1 error,")
    assert page.texts(LISTED) == ["t/b", "t/c"] and page.texts(".board button") == ["2"]
    assert browse(results, fragment="#status=error").texts(LISTED) == ["t/c"]


def test_search_finds_causes_targets_dtypes_and_messages(browse):
    page = browse(RESULTS)
    found = {
        "wrong values": ["t/c", "t/d"],
        "other": ["t/a", "t/c"],
        "other neg": ["t/c"],
        "float16": ["t/b"],
        "HALF": ["t/b"],
        "undefined": [],
    }
    for text, ids in found.items():
        page.search(text)
        assert page.texts(LISTED) == ids, text


def test_the_first_releases_reports_open_and_the_baseline_is_named(browse):
    page = browse(FORMAT_1 / "shard2.json", baseline=FORMAT_1 / "shard1.json")
    named = f"The baseline is {FORMAT_1 / 'shard1.json'} (mine 1.2, seed 0)."
    assert page.texts("#changes > .hint") == [named]
    page.click("#failures summary", "Reproducer")
    assert page.texts("#failures .command pre") == [
        "pytest neg.cases.yaml::sizes-2x17 --opconform-target=kernels.py:target",
        "pytest reproducers/mine-neg-sizes-2x17-becf8cd8 --opconform-target=kernels.py:target",
    ]
