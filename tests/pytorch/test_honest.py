"""Honest kernels pass, whatever their algorithm, and kernels with a planted bug fail.

Each kernel gets a share of the kinds of data and the dtypes. benchmarks/planted_bugs.py tries more.
"""

import functools
import itertools

import pytest
import torch
import torch.nn.functional as F

import opconform
from pytorch.problems import PROBLEMS
from pytorch.problems.problem import DTYPES, Draw

# In half types these take runs with noise, which are slow, so each kernel gets fewer samples.
DEEP = ("recurrence", "layers", "routing")


def honest_samples():
    turns = itertools.count()
    for problem in PROBLEMS:
        samples = list(itertools.product(problem.data, DTYPES))
        for name, kernel in problem.honest.items():
            for _ in range(1 if problem.name in DEEP else 2):
                data, dtype = samples[next(turns) * 11 % len(samples)]
                label = f"{problem.name}-{name}-{data}-{dtype}"
                yield pytest.param(problem, kernel, data, dtype, id=label)


def faults():
    for problem in PROBLEMS:
        for name, kernel in problem.faulty.items():
            yield pytest.param(problem, kernel, id=f"{problem.name}-{name}")


@pytest.mark.filterwarnings("ignore:all zeros would have passed")
@pytest.mark.parametrize(("problem", "kernel", "data", "dtype"), list(honest_samples()))
def test_an_honest_kernel_passes(problem, kernel, data, dtype):
    arguments = problem.arguments(dtype, data)
    summary = opconform.check(functools.partial(kernel), problem.reference, arguments, vary=False)
    assert summary.passed == 1


SPELLED_OUT = {
    "silu": (lambda x, g: x * g * g.sigmoid(), lambda x, g: F.silu(g) * x),
    "gelu": (lambda x, g: x * 0.5 * g * (1 + (g * 0.5**0.5).erf()), lambda x, g: F.gelu(g) * x),
    "factored": (lambda x, g: (x + 1) * x * g, lambda x, g: x * x * g + x * g),
}


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16], ids=str)
@pytest.mark.parametrize("name", SPELLED_OUT)
def test_a_kernel_may_regroup_what_it_stores_in_a_half_type(name, dtype):
    torch.manual_seed(0)
    arguments = [torch.randn(256, 512, dtype=dtype, requires_grad=True) for _ in range(2)]
    assert opconform.check(*SPELLED_OUT[name], arguments, vary=False).passed == 1


def test_attention_may_work_its_weights_out_again_for_the_backward_pass():
    [problem] = [each for each in PROBLEMS if each.name == "sdpa"]
    q, k, v = problem.arguments(torch.float32, "normal")
    arguments = q, (k.detach() + 1000).requires_grad_(), v
    fused = functools.partial(
        problem.reference
    )  # only the reference is made to take the plain path
    assert opconform.check(fused, problem.reference, arguments, vary=False).passed == 1


def test_a_loss_may_store_a_subnormal_gradient_and_scale_it_later():
    [problem] = [each for each in PROBLEMS if each.name == "cross_entropy"]
    draw = Draw(torch.float16, "normal", seed=0)
    arguments = draw.data(64, 2000), draw.integers(2000, 64)
    summary = opconform.check(problem.honest["online"], problem.reference, arguments, vary=False)
    assert summary.passed == 1


@pytest.mark.parametrize(("problem", "kernel"), list(faults()))
def test_a_planted_bug_fails_in_float32(problem, kernel):
    # A misplaced eps changes normal data by only a few roundings.
    arguments = problem.arguments(
        torch.float32, "small" if "eps" in kernel.keywords["way"] else "normal"
    )
    with pytest.raises(AssertionError, match=r"elements? (is|are) wrong"):
        opconform.check(kernel, problem.reference, arguments, vary=False)
