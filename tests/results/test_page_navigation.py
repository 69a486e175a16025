"""Moving about the HTML report: with Back, on a phone and by keyboard, and reading its colours."""

import pytest

from opconform.model.result import STATUSES
from small_project import result

DTYPES = ["float64", "float32", "float16", "bfloat16", "int8", "int16", "int32", "int64", "uint8"]
# Two targets fail. Both sort after one that passes, and they fail only in their last column.
WIDE = [
    result(f"t/{op}-{dtype}", status, op=op, dtype=dtype, target=target, message="Wrong!")
    for op in [f"OperatorWithALongName{number}" for number in range(40)]
    for target in ("good", "poor", "worse")
    for dtype in DTYPES
    for status in ["failed" if target != "good" and dtype == "uint8" else "passed"]
]
PLACE = '[scrollY, one(".board").scrollLeft, one(".board").scrollTop]'
FOCUSED = "document.activeElement.title || document.activeElement.textContent"
# Returns each text's contrast by WCAG 2, with the backgrounds behind it laid over one another.
CONTRASTS = """
const pen = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
const luminance = (colours) => {
  for (pen.fillStyle of colours) pen.fillRect(0, 0, 1, 1);
  const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((x) => x / 255)
    .map((x) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
};
const behind = (x) => (x ? [...behind(x.parentElement), getComputedStyle(x).backgroundColor] : []);
const contrast = (x, part) => {
  const ratio = luminance(behind(x)) / luminance([getComputedStyle(x, part).color]);
  return [Math.max(ratio, 1 / ratio), `${x.localName} ${x.className}`];
};
const hasText = (x) => [...x.childNodes].some((node) => node.data?.trim());
[...all("body :not(script)").filter(hasText).map((x) => contrast(x)),
  contrast(one("nav input"), "::placeholder")]
"""


@pytest.mark.parametrize("width", [1400, 390])
def test_back_returns_to_the_same_place_on_the_scoreboard(browse, width):
    page = browse(WIDE, width=width)
    cell = "OperatorWithALongName38 uint8 on worse: 1 failed"
    page(f'one("[title=\'{cell}\']").scrollIntoView({{block: "center", inline: "center"}})')
    before = page(f"frame().then(() => {PLACE})")
    page.click(f"[title='{cell}']")
    assert len(page.texts(".board button")) == 1
    page.click(".board button")  # The same filters again are no further step.
    page.go(-1)
    assert len(page.texts(".board button")) == len(WIDE)
    assert page(PLACE) == before and page(FOCUSED) == cell
    assert page("isSeen(document.activeElement)")
    page.go(1)
    assert len(page.texts(".board button")) == 1 and page('one("[name=target]").value') == "worse"


def test_back_undoes_clear_and_a_whole_search(browse):
    page = browse(WIDE[:30], fragment="#target=poor")
    page.search("u")
    page.search("uint")
    page.click("nav button")
    page.go(-1)
    assert page('[location.hash, one("nav input").value]') == ["#text=uint&target=poor", "uint"]
    page.go(-1)
    assert page('[location.hash, one("nav input").value]') == ["#target=poor", ""]


def test_on_a_phone_the_names_and_the_failing_targets_stay_in_view(browse):
    page = browse(WIDE, width=390)
    assert page("[innerWidth, document.documentElement.scrollWidth]") == [390, 390]
    assert page.texts("th[scope=colgroup]") == ["poor", "worse", "good"]
    assert page.texts(".card h2")[0].startswith("poor")
    page('one("#scoreboard").scrollIntoView()')
    assert page('[one(".board button.failed"), ...all(".failing button")].every(isSeen)')
    assert page.texts(".failing button") == ["poor: 40 failed", "worse: 40 failed"]
    page('one(".board").scrollLeft = 10000')
    assert page('[one("tbody th"), all("thead span").at(-1)].every(isSeen)')
    page.click(".failing button", "worse")
    assert page("location.hash") == "#target=worse&status=failed"


def test_on_a_phone_a_tap_brings_the_failure_into_view(browse):
    baseline = [{**each, "status": "passed"} for each in WIDE]
    page = browse(WIDE, baseline=baseline, width=390, height=600)
    page.click(".board button.failed")
    assert page('[one("#failures h2"), one("#failures pre")].every(isSeen)')
    page.open_everything()
    assert page("document.documentElement.scrollWidth") == 390
    page.go(-1)
    page.click(".board button.passed")
    assert page('isSeen(one("#samples summary"))')


def test_the_failures_are_a_few_keys_away(browse):
    page = browse(WIDE)
    page.press("Tab")
    assert page(FOCUSED) == "Skip to the failures" and page("isSeen(document.activeElement)")
    page.press("Enter", "Tab")
    assert page('document.activeElement === one("#failures summary")')
    # Without skipping, six filters, two failing targets and the table lie between.
    page('one(".skip").focus()')
    page.press(*["Tab"] * 10)
    assert page('document.activeElement === one("#failures summary")')


def test_arrow_keys_reach_every_cell_and_enter_opens_it(browse):
    lone = result("t/lone", op="Zero", dtype="int8", target="good")
    page = browse([*WIDE[:54], lone])
    page('one(".failing button:last-child").focus()')
    for keys, cell in [
        (["Tab"], "Name0 uint8 on poor"),
        (["ArrowRight", "ArrowDown"], "Name1 float64 on worse"),
        (["ArrowDown", "ArrowDown"], "Zero int8 on good"),
        (["ArrowUp", "End"], "Name1 uint8 on good"),
        (["Home", "ArrowRight", "ArrowRight", "ArrowLeft"], "Name1 float32 on poor"),
    ]:
        page.press(*keys)
        assert cell in page(FOCUSED)
    page.press("Enter")
    assert page(FOCUSED) == "Samples" and len(page.texts("#samples summary")) == 1


@pytest.mark.parametrize("width", [1400, 720, 390])
def test_the_focus_is_never_hidden(browse, width):
    page = browse(WIDE, width=width, height=500)
    page('one("#failures .more").focus()')
    page.press("Enter")
    assert page('document.activeElement === all("#failures > * > * > * > summary")[20]')
    for _ in range(25):
        page.press("Tab", shift=True)
        assert page("isSeen(document.activeElement)"), page(FOCUSED)
    page('all(".board button").at(-1).focus()')
    for key in ["ArrowUp"] * 20 + ["ArrowLeft"] * 10 + ["Home"]:
        page.press(key)
        assert page("isSeen(document.activeElement)"), page(FOCUSED)


def test_all_text_has_a_contrast_of_at_least_4_5(browse):
    about = {"message": "Oops\n  rerun: pytest 'a::b'", "tolerance_used": 0.5}
    results = [result(status, status, op=status, **about) for status in STATUSES]
    results.append(result("other", target="other"))
    page = browse(results, baseline=[result("gone")])
    page.open_everything()
    for scheme in ("light", "dark"):
        page.set_scheme(scheme)
        contrasts = page(CONTRASTS)
        assert {f"span badge {x}" for x in (*STATUSES, "absent")} <= {x for _, x in contrasts}
        assert min(contrasts)[0] >= 4.5, (scheme, min(contrasts))
