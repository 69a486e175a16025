"""The closing summary: a few lines for each target."""

from collections import Counter
from collections.abc import Iterator, Sequence

from opconform.results.result import JUDGED, STATUSES, Result
from opconform.wording import count, shorten

_REASONS_SHOWN = 3


def summarize(results: Sequence[Result]) -> Iterator[str]:
    for target in sorted({result.target for result in results}):
        own = [result for result in results if result.target == target]
        statuses = Counter(result.status for result in own)
        counts = ", ".join(f"{statuses[name]} {name}" for name in STATUSES if statuses[name])
        ops = {result.op for result in own if result.status in JUDGED and "+" not in result.op}
        yield f"{target}: {counts} ({count(len(ops), 'op')} judged)"
        nearest = max(own, key=lambda result: result.tolerance_used or 0.0)
        if nearest.tolerance_used:
            yield f"  most tolerance used: {nearest.tolerance_used:.0%}, by {nearest.id}"
        if vacuous := [result.id for result in own if result.vacuous]:
            yield f"  {len(vacuous)} vacuous, such as {vacuous[0]}: all zeros would pass"
        reasons = Counter(result.message for result in own if result.status == "unsupported")
        for reason, times in reasons.most_common(_REASONS_SHOWN):
            yield f"  {times} unsupported: {shorten(reason.splitlines()[0], 100)}"
        if len(reasons) > _REASONS_SHOWN:
            yield f"  and {count(len(reasons) - _REASONS_SHOWN, 'other reason')}: -rs lists them"
