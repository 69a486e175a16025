"""Right kernels, however they sum and round, raise no alarm."""

import pytest

from honest_runs import FAMILIES, honest_results


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("family", FAMILIES)
def test_no_false_alarm(family, seed):
    results = list(honest_results(family, seed))
    assert [each.message for each in results if each.status in ("failed", "error")] == []
    assert sum(each.status == "passed" for each in results) > 100
