import itertools

import pytest

from opconform import Registry


def loaded(*opsets):
    registry = Registry()
    for opset in opsets:
        registry.load(opset=opset, on_duplicate="skip")
    return registry


def contents(registry):
    return {(op.domain, op.name, op.since) for op in registry}


def test_starts_empty():
    registry = Registry()
    assert registry.loaded_opset == -1
    assert registry.lookup("Add") is None


def test_loading_everything():
    registry = loaded(None)
    assert registry.loaded_opset == 0
    since = [registry.lookup("Add", opset).since for opset in (1, 5, 6, 7, 12, 13, 14, 24)]
    assert since == [1, 1, 6, 7, 7, 13, 14, 14]
    assert registry.lookup("Add").since == 14
    assert registry.lookup("Acos", 6) is None
    assert registry.lookup("Trilu", 13) is None


def test_loading_one_opset():
    registry = loaded(13)
    assert registry.loaded_opset == 13
    assert registry.lookup("Add").since == 13
    assert registry.lookup("Add", 12) is None
    assert registry.lookup("Trilu") is None
    assert registry.lookup("Acos").since == 7
    assert registry.lookup("ZipMap", domain="ai.onnx.ml").since == 1


def test_repeated_loads_give_the_union_in_any_order():
    assert loaded(11, 14).lookup("Add", 13).since == 7
    union = contents(loaded(11)) | contents(loaded(14)) | contents(loaded(18))
    for order in itertools.permutations([11, 14, 18]):
        assert contents(loaded(*order)) == union


def test_a_duplicate_is_refused_and_changes_nothing():
    registry = loaded(11)
    before = contents(registry)
    with pytest.raises(ValueError, match="already registered"):
        registry.load(opset=14)
    with pytest.raises(ValueError, match="already registered"):
        registry.register(registry.lookup("Add"))
    assert (contents(registry), registry.loaded_opset) == (before, 11)


def test_deregistering_one_version():
    registry = loaded(None)
    newest = registry.lookup("Add")
    registry.deregister("Add", 14)
    assert registry.lookup("Add").since == 13
    with pytest.raises(KeyError):
        registry.deregister("Add", 14)
    registry.register(newest)
    assert registry.lookup("Add") is newest
    assert loaded(None).lookup("Add").since == 14


def test_unloading():
    registry = loaded(13)
    registry.unload()
    assert (registry.loaded_opset, contents(registry)) == (-1, set())


def test_domains():
    registry = loaded(None)
    assert registry.lookup("ZipMap").domain == "ai.onnx.ml"
    assert registry.lookup("ZipMap", domain="") is None
    assert registry.lookup("Add", domain="ai.onnx").since == 14


@pytest.mark.parametrize("arguments", [{"opset": 30}, {"opset": -1}, {"on_duplicate": "maybe"}])
def test_bad_arguments(arguments):
    with pytest.raises(ValueError, match="must be"):
        Registry().load(**arguments)
