from pathlib import Path

import pytest

from opconform.execute.in_process import InProcess
from opconform.target.loading import TargetSpec
from opconform.trial.materialized import MaterializedSample

onnx = pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")


@pytest.fixture
def judged(load):
    """The result of a model on a target or a target's name, and each node's status."""
    from opconform_targets.onnx.models import judge_model

    def judged(model, target="onnxruntime", keys="", **saving):
        onnx.save(model, "m.onnx", **saving)
        if isinstance(target, str):
            target = TargetSpec(target, Path.cwd()).load()
        [sample] = load(f"cases: [{{name: m, model: m.onnx, {keys}}}]")
        result, _ = judge_model(MaterializedSample(sample), InProcess(target), lambda stage: None)
        return result, {name: status for name, _, status, *_ in result.nodes or ()}

    return judged
