import pytest
import torch

from opconform.checking.python_case import PythonCase
from opconform.varying.variations import Options, Variations


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture
def variations_of():
    """The variations of an example, which no kernel is run on."""

    def variations_of(reference, *args, keep=(), **options):
        case = PythonCase(reference, reference, args, {})
        return Variations(case.specimen(keep=keep), Options(**options))

    return variations_of


@pytest.fixture
def inputs_of(variations_of):
    """The arrays and settings of an example's first variations."""

    def inputs_of(reference, *args, number=40, **options):
        found = filter(None, map(variations_of(reference, *args, **options).get, range(number)))
        inputs = [(*each.specimen.arrays, *each.specimen.sample.attrs.values()) for each in found]
        assert len(inputs) > number / 2
        return inputs

    return inputs_of
