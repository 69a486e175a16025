"""Publicly reported kernel bugs fail on their triggers, and the mended kernels pass."""

import functools

import pytest
import torch

import opconform
from data.reported_kernels import PROBLEMS


def check(problem, which, arguments, settings):
    def kernel(*args, **kwargs):
        result = problem[which](*args, **kwargs)
        if problem["trigger_grad"]:
            result.register_hook(lambda given: problem["trigger_grad"](given).copy_(given))
        return result

    for each in arguments:
        each.requires_grad_(problem["backward"] and each.is_floating_point())
    return opconform.check(kernel, problem["reference"], arguments, settings, vary=False)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16], ids=str)
@pytest.mark.parametrize("name", PROBLEMS)
def test_the_honest_kernel_passes_its_example(name, dtype):
    assert check(PROBLEMS[name], "honest", PROBLEMS[name]["example"](dtype), {}).passed == 1


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_trigger_fails_only_the_buggy_kernel(name):
    problem = PROBLEMS[name]
    run = functools.partial(check, problem, settings=problem["trigger_settings"])
    assert run("honest", problem["trigger"]()).passed == 1
    with pytest.raises(AssertionError, match="is wrong"):
        run("buggy", problem["trigger"]())
