"""A model's file and its inputs: what is generated, and what is refused."""

from pathlib import Path

import onnx
import pytest
from onnx import TensorProto

from opconform.model.signature import ModelError, signature_of
from opconform.trial.materialized import MaterializedSample
from small_models import VOCABULARY, Builder, encoder

EXTERNAL = {"save_as_external_data": True, "location": "weights.bin"}


def case(keys=""):
    return f"cases: [{{name: m, model: m.onnx, {keys}}}]"


@pytest.fixture
def inputs(load):
    def inputs(model, keys=""):
        onnx.save(model, "m.onnx")
        return [MaterializedSample(sample).named_inputs for sample in load(case(keys))]

    return inputs


def test_generated_inputs_are_valid(inputs):
    [made] = inputs(encoder(), "dims: {sequence: 500}")
    assert made["ids"].shape == made["attention_mask"].shape == (1, 500)
    assert set(made["ids"].ravel()) == set(range(VOCABULARY))
    assert made["attention_mask"].all()


def test_a_given_input_sets_the_dimensions_and_variables_multiply(inputs):
    made = inputs(encoder(), "matrix: {n: [3, 5]}, inputs: [{name: ids, shape: [2, $n]}]")
    assert [each["attention_mask"].shape for each in made] == [(2, 3), (2, 5)]


@pytest.mark.parametrize(("keys", "past", "total"), [("", 0, 16), ("dims: {past_seq: 5}", 5, 21)])
def test_a_decoders_total_length_is_the_past_and_the_new(inputs, keys, past, total):
    b = Builder()
    b.input("mask", TensorProto.FLOAT, ["batch", "total_seq"])
    b.input("cache", TensorProto.FLOAT, ["batch", 2, "past_seq", 4])
    [made] = inputs(b.model(b("Neg", "y", b.input("x", TensorProto.FLOAT, ["batch", "seq"]))), keys)
    assert (made["cache"].shape, made["mask"].shape) == ((1, 2, past, 4), (1, total))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("inputs: [{name: idz}]", "unknown input 'idz': did you mean 'ids'?"),
        ("inputs: [{shape: [2]}]", "each input of a model needs its `name`"),
        ("inputs: [{name: ids}, {name: ids}]", "the input 'ids' is given twice"),
        ("inputs: [{name: ids, values: [1, 2]}]", "takes 'ids' as [batch, sequence], not as [2]"),
        ("inputs: [{name: ids, dtype: int32}]", "takes 'ids' as int64, not as int32"),
        ("inputs: [{name: ids, values: [[0.5]]}]", "0.5 does not fit int64"),
        ("inputs: [{name: ids, values: [[1]]}], dims: {batch: 2}", "as [2, sequence], not as"),
        ("dims: {sequenze: 2}", "unknown dimension 'sequenze': did you mean 'sequence'?"),
        ("dims: {batch: 1000000000}", "are over the limit"),
        ("op: Relu", "a case with a `model` has no `op`"),
        ("tolerance: exact", "a case with a `model` has no `tolerance`"),
        ("dtypes: [float16]", "$dtype has no effect"),
    ],
)
def test_a_mistake_in_the_case_is_located(mistakes, keys, message):
    onnx.save(encoder(), "m.onnx")
    [found] = mistakes(case(keys))
    assert found.startswith("t.cases.yaml:1:")
    assert message in found


def test_dims_need_a_model(mistakes):
    [found] = mistakes("cases: [{name: m, op: Neg, shapes: [[2]], dims: {n: 2}}]")
    assert "`dims` sets the sizes of a `model`" in found


def test_inputs_whose_valid_values_are_unknown_must_be_given(mistakes):
    b = Builder()
    x, shape = b.input("x", TensorProto.FLOAT, [6]), b.input("shape", TensorProto.INT64, [2])
    onnx.save(b.model(b("Reshape", "y", x, shape)), "m.onnx")
    assert "so give these: shape (int64 [2])" in mistakes(case())[0]


def test_external_data_is_read(judged):
    result, _ = judged(encoder(), **EXTERNAL, size_threshold=1000)
    assert Path("weights.bin").stat().st_size > Path("m.onnx").stat().st_size
    assert result.status == "passed", result.message


def test_a_model_and_its_data_may_be_links_into_a_cache(load):
    Path("blobs").mkdir(), Path("snapshot").mkdir()
    onnx.save(encoder(), "blobs/m.onnx", **EXTERNAL)
    for name in ("m.onnx", "weights.bin"):
        Path("snapshot", name).symlink_to(Path("..", "blobs", name))
    assert len(load("cases: [{name: m, model: snapshot/m.onnx}]")) == 1


def cut_short(name):
    Path(name).write_bytes(Path(name).read_bytes()[:1001])


def move_data_to(location):
    model = onnx.load("inner/m.onnx", load_external_data=False)
    model.graph.initializer[0].external_data[0].value = location
    Path("inner/m.onnx").write_bytes(model.SerializeToString())
    Path("outside.bin").write_bytes(Path("inner/weights.bin").read_bytes())
    Path("inner/link.bin").symlink_to("../outside.bin")


@pytest.mark.usefixtures("load")
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda: Path("inner/m.onnx").unlink(), "there is no file"),
        (lambda: cut_short("inner/m.onnx"), "m.onnx is damaged, or is no ONNX model"),
        (lambda: Path("inner/m.onnx").write_bytes(b""), "it has no graph to run"),
        (lambda: Path("inner/weights.bin").unlink(), "'weights.bin', which is missing"),
        (lambda: cut_short("inner/weights.bin"), "lies past the end of 'weights.bin'"),
        (lambda: move_data_to("../outside.bin"), "points outside the model's folder"),
        (lambda: move_data_to(str(Path("outside.bin").resolve())), "points outside"),
        (lambda: move_data_to("link.bin"), "points outside"),
    ],
)
def test_a_damaged_model_is_refused(damage, message):
    Path("inner").mkdir()
    onnx.save(encoder(), "inner/m.onnx", **EXTERNAL)
    damage()
    with pytest.raises(ModelError, match=message):
        signature_of(Path("inner/m.onnx").absolute(), 2**30)


def test_external_data_counts_against_the_size_limit(tmp_path):
    onnx.save(encoder(), tmp_path / "m.onnx", **EXTERNAL)
    with pytest.raises(ModelError, match="over the limit of 20,000"):
        signature_of(tmp_path / "m.onnx", 20_000)


@pytest.mark.parametrize(("read", "message"), [("y", "has a cycle"), ("z", "which nothing makes")])
def test_a_broken_graph_is_refused(mistakes, read, message):
    b = Builder()
    onnx.save(b.model(b("Exp", "y", b("Neg", "n", read))), "m.onnx")
    assert message in mistakes(case())[0]
