"""Which versions of an op a kernel without `since` or `until` gets."""

import numpy as np
import pytest

import opconform
from opconform.model.registry import default_registry
from opconform.target.kernel import KernelRequirements
from opconform_reference.core.dtypes import usual

OTHER_MEANINGS = (
    "Clip-6 Pad-2 OneHot-9 BatchNormalization-7 Resize-10 Softmax-1 Attention-25 BitShift-28 "
    "Mod-28 SpaceToDepth-28 Gemm-29 ScatterElements-29 ScatterND-29 MeanVarianceNormalization-29"
)
SAME_MEANINGS = "Conv-1 Gemm-7 Slice-1 MaxPool-1 ReduceSum-1 Celu-28 Cast-28 GatherND-29"


def refusal(label):
    name, _, since = label.partition("-")
    registry, target = default_registry(), opconform.Target("mine")
    target.kernel(name)(lambda *inputs, **attrs: np.zeros(()))
    op = registry.lookup(name, int(since))
    assert op.label == label
    attrs = {key: attr.default for key, attr in op.attrs.items()}
    call = KernelRequirements(op, op.since, usual(op.dtypes), attrs, ["contiguous"])
    return target.kernels[0].refusal(call, registry)


@pytest.mark.parametrize("label", OTHER_MEANINGS.split())
def test_it_gets_no_version_that_means_something_else(label):
    assert "kernel for opset" in refusal(label)[1]


@pytest.mark.parametrize("label", SAME_MEANINGS.split())
def test_it_gets_the_versions_that_mean_the_same(label):
    assert refusal(label) is None
