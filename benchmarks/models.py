"""Runs `opconform model` on real models, and counts false alarms and missed faults.

    python benchmarks/models.py FOLDER [MODEL ...]

The models are downloaded from Hugging Face, and converted, into FOLDER.
"""

import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import onnx

from opconform.casefile.loader import load_samples
from opconform.compare.outputs import Mismatch
from opconform.execute.in_process import InProcess
from opconform.target.loading import TargetSpec
from opconform.trial.materialized import MaterializedSample
from opconform_targets.onnx.models import judge_model
from opconform_targets.onnx.models.judging import Judge


def download(name: str) -> Callable[[Path], None]:
    def make(path: Path) -> None:
        from huggingface_hub import hf_hub_download

        path.symlink_to(hf_hub_download("Xenova/all-MiniLM-L6-v2", f"onnx/{name}.onnx"))

    return make


def export(path: Path, model: Any, inputs: dict[str, Any], **options: Any) -> None:
    import torch

    class Logits(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, *values: Any) -> Any:
            return self.model(**dict(zip(inputs, values, strict=True))).logits

    torch.onnx.export(Logits().eval(), (*inputs.values(),), path, input_names=[*inputs], **options)


def resnet(path: Path) -> None:
    import torch
    import transformers

    model = transformers.AutoModelForImageClassification.from_pretrained("microsoft/resnet-50")
    inputs, axes = {"pixel_values": torch.randn(2, 3, 224, 224)}, {"pixel_values": {0: "batch"}}
    export(path, model, inputs, dynamic_axes=axes, dynamo=False, opset_version=13)


def decoder(path: Path) -> None:
    import torch
    import transformers

    name, ids = "distilbert/distilgpt2", torch.randint(1000, (2, 8))
    model = transformers.AutoModelForCausalLM.from_pretrained(name, use_cache=False)
    inputs = {"input_ids": ids, "attention_mask": torch.ones_like(ids)}
    shapes = (({0: "batch", 1: "sequence"},) * 2,)
    export(path, model, inputs, dynamic_shapes=shapes, dynamo=True, external_data=True)


def decoder_with_a_cache(path: Path) -> None:
    import torch
    import transformers

    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    config, parts = model.config, ("key", "value")

    class Step(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, ids: Any, mask: Any, past: Any) -> Any:
            cache = transformers.DynamicCache(zip(past[::2], past[1::2], strict=True))
            logits = self.model(ids, mask, past_key_values=cache).logits
            return logits, *(x for layer in cache.layers for x in (layer.keys, layer.values))

    names = [f"past_key_values.{n}.{x}" for n in range(config.num_hidden_layers) for x in parts]
    past = [torch.randn(2, config.num_key_value_heads, 5, config.head_dim) for _ in names]
    shapes = (
        {0: "batch", 1: "sequence_length"},
        {0: "batch", 1: "total_sequence_length"},
        [{0: "batch", 2: "past_sequence_length"}] * len(names),
    )
    example = torch.randint(1000, (2, 3)), torch.ones(2, 8, dtype=torch.int64), past
    names = ["input_ids", "attention_mask", *names]
    torch.onnx.export(Step().eval(), example, path, input_names=names, dynamic_shapes=shapes)


def in_half(path: Path) -> None:
    from onnxruntime.transformers.float16 import convert_float_to_float16

    model = onnx.load(made(path.parent, "minilm"))
    onnx.save(convert_float_to_float16(model, keep_io_types=True), path)


def fused(path: Path) -> None:
    from onnxruntime.transformers.optimizer import optimize_model

    source = str(made(path.parent, "minilm"))
    optimize_model(source, "bert", 12, 384, opt_level=0).save_model_to_file(str(path))


def in_four_bits(path: Path) -> None:
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    quantizer = MatMulNBitsQuantizer(onnx.load(made(path.parent, "minilm")), block_size=32)
    quantizer.process()
    quantizer.model.save_model_to_file(str(path))


def with_static_quantization(path: Path) -> None:
    from onnxruntime.quantization import quantize_static

    images = np.random.default_rng(0).uniform(-1, 1, (1, 3, 224, 224)).astype(np.float32)
    reader = mock.Mock(get_next=mock.Mock(side_effect=[{"pixel_values": images}, None]))
    quantize_static(made(path.parent, "resnet50"), path, reader, per_channel=True)


MAKERS = {
    "minilm": download("model"),
    "minilm_q": download("model_quantized"),
    "minilm_16": in_half,
    "minilm_opt": fused,
    "minilm_q4": in_four_bits,
    "resnet50": resnet,
    "resnet50_qdq": with_static_quantization,
    "distilgpt2": decoder,
    "smollm2": decoder_with_a_cache,
}


def made(folder: Path, name: str) -> Path:
    if not (path := folder / f"{name}.onnx").exists():
        MAKERS[name](path)
    return path


def as_a_user(path: Path, target: str) -> str:
    """Return the command's status, its counts of nodes, and its time."""
    words = [sys.executable, "-m", "opconform", "model", str(path), "--target", target]
    start = time.perf_counter()
    lines = subprocess.run(words, capture_output=True, text=True).stdout.splitlines()
    counts = next(line for line in lines if line.startswith("  of "))
    return f"{lines[0].partition(':')[0]},{counts[1:]}; {time.perf_counter() - start:.0f} s"


def sharpness(path: Path) -> str:
    """Make each float32 node's result 0.1% too large in turn, and count those that then fail."""
    judge_node, seen = Judge.node, Counter[bool]()

    def also_wrong(judge: Judge, node: Any, sample: MaterializedSample, values: Any) -> Any:
        match, result = judge_node(judge, node, sample, values), values[node.writes[0]]
        if result.dtype == np.float32 and result.any():
            wrong = {name: values[name] for name in node.writes}
            with np.errstate(over="ignore"):
                wrong[node.writes[0]] = np.asarray(result * np.float32(1.001))
            try:
                judge_node(judge, node, sample, wrong)
                seen[False] += 1
                print(f"    missed: {node.name} ({node.op_type})")
            except Mismatch:
                seen[True] += 1
        return match

    (case := path.with_suffix(".cases.yaml")).write_text(
        f"cases: [{{name: m, model: {path.name}}}]"
    )
    executor = InProcess(TargetSpec("onnxruntime", Path.cwd()).load())
    with mock.patch.object(Judge, "node", also_wrong):
        judge_model(MaterializedSample(load_samples(case)[0]), executor, lambda stage: None)
    return f"{seen[True]} of {seen.total()} nodes fail if they are 0.1% off"


if __name__ == "__main__":
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    (models := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for each in sys.argv[2:] or MAKERS:
        print(each)
        for runtime in ("onnxruntime", "openvino"):
            print(f"  {runtime}: {as_a_user(made(models, each), runtime)}", flush=True)
        print(f"  {sharpness(made(models, each))}", flush=True)
