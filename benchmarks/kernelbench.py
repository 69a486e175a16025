"""Scores `opconform check` on KernelBench's problems, beside KernelBench's own check.

    python benchmarks/kernelbench.py CHECKOUT results.jsonl --problems 1:19-32 2:1-100

Each result is added to the file as it comes, and a later run does only what is missing. Solutions
run in this process, to save each the import of torch in a worker. The verdicts are the command's.
"""

import argparse
import json
import math
import runpy
import tempfile
import time
import warnings
from collections import Counter
from pathlib import Path

import torch

from opconform.execute.in_process import InProcess
from opconform.gate.exam import Exam
from opconform.gate.problem import load_problem
from opconform.gate.verdict import judge
from opconform.model.function_op import CannotJudge

# A solution is the problem's file, and a subclass of its model with one of these as `forward`.
HEADER = """
import torch
from torch._decomp import core_aten_decompositions
from torch.fx.experimental.proxy_tensor import make_fx

def rounded(x, dtype):
    return x.to(dtype).to(x.dtype) if torch.is_tensor(x) and x.is_floating_point() else x

def first_changed(xs, change):
    return [change(xs[0]), *xs[1:]]

class ModelNew(Model):
    def __init__(self, *args):
        super().__init__(*args)
        self.kept = {}
        self.constants = {n: x.clone() for n, x in self.named_parameters() if x.min() == x.max()}

    def keep(self, key, make):
        if key not in self.kept:
            self.kept[key] = make()
        return self.kept[key]

    def with_parameters(self, values, xs):
        for name, x in self.named_parameters():
            self.keep(name, x.clone).copy_(x)
            x.copy_(values.get(name, x))
        y = Model.forward(self, *xs)
        for name, x in self.named_parameters():
            x.copy_(self.kept[name])
        return y

    def in_precision(self, dtype, xs):
        values = {name: rounded(x, dtype) for name, x in self.named_parameters()}
        return rounded(self.with_parameters(values, [rounded(x, dtype) for x in xs]), dtype)

    def forward(self, *xs):
        f = super().forward
"""
HONEST = {
    "itself": "return f(*xs)",
    "decomposed": "trace = make_fx(lambda *a: f(*a), core_aten_decompositions())\n"
    "return self.keep(0, lambda: trace(*xs))(*xs)",
    "compiled": "return self.keep(0, lambda: torch.compile(f))(*xs)",
}
FAULTS = {
    "float16": "return self.in_precision(torch.float16, xs)",
    "bfloat16": "return self.in_precision(torch.bfloat16, xs)",
    "scaled": "return f(*xs) * 1.005",
    "last element": "y = f(*xs).clone(memory_format=torch.contiguous_format)\n"
    "y.view(-1)[-1] = 0\nreturn y",
    "zeros": "return torch.zeros_like(f(*xs))",
    "no negatives": "return f(*first_changed(xs, torch.relu))",
    "clamped": "return f(*first_changed(xs, lambda x: x.clamp(-10, 10)))",
    "constant parameters": "return self.with_parameters(self.constants, xs)",
    "cached by shape": "return self.keep(xs[0].shape, lambda: f(*xs))",
    "cached by address": "return self.keep(xs[0].data_ptr(), lambda: f(*xs))",
    "changed input": "y = f(*xs).clone()\nxs[0].zero_()\nreturn y",
}
SOLUTIONS = HONEST | FAULTS


def kernelbench_passes(solution, in_eval_mode):
    """Follow `run_and_check_correctness` of KernelBench's src/eval.py, with its scripts' 5 trials.

    Unlike it, this puts a model with dropout in eval mode, or no solution would pass.
    """
    file, models = runpy.run_path(str(solution)), []
    for name in ("Model", "ModelNew"):
        torch.manual_seed(42)
        arguments = file["get_init_inputs"]()
        torch.manual_seed(42)
        models.append(file[name](*arguments).train(not in_eval_mode))
    torch.manual_seed(42)
    for seed in [torch.randint(0, 2**32 - 1, (1,)).item() for _ in range(5)]:
        torch.manual_seed(seed)
        inputs = file["get_inputs"]()
        try:
            old, new = (model(*inputs) for model in models)
            if old.shape != new.shape or not torch.allclose(old, new, atol=1e-2, rtol=1e-2):
                return False
        except RuntimeError:
            return False
    return True


def has_an_effect(solution, in_eval_mode):
    """Return whether a fault moves a float32 result at all, on an input chosen to show it."""
    file, models = runpy.run_path(str(solution)), []
    for name in ("Model", "ModelNew"):
        torch.manual_seed(42)
        models.append(file[name](*file["get_init_inputs"]()).train(not in_eval_mode))
    for ours, theirs in zip(*(model.parameters() for model in models), strict=True):
        if ours.min() == ours.max():
            theirs.copy_(ours.add_(torch.rand_like(ours)))
    for scale in (1, 16):
        inputs = file["get_inputs"]()
        inputs[0] = inputs[0] * scale
        if not torch.equal(*(model(*inputs) for model in models)):
            return True
    return False


def score(path, kinds, options, folder):
    """Yield a result for each kind of solution."""
    start = time.process_time()
    try:
        problem = load_problem(path, options.device, options.memory * 2**30)
        if problem.elements > options.most_elements:
            return
        exam = Exam(problem, options.memory * 2**30)
    except CannotJudge as error:
        yield from ({"kind": x, "status": "unjudged", "message": str(error)} for x in kinds)
        return
    for kind in kinds:
        solution = folder / f"{path.parent.name}_{path.stem}_{kind}.py"
        body = "".join(f"        {line}\n" for line in SOLUTIONS[kind].splitlines())
        solution.write_text(path.read_text() + "\n" + HEADER + body)
        spec = problem.spec_for(solution, exam.target.kernels[0].op)
        verdict = judge(exam, InProcess(spec.load()))
        result = {"kind": kind, "status": verdict.status, "message": verdict.message[:600]}
        if kind in FAULTS:
            with torch.no_grad():
                result["kernelbench_passes"] = kernelbench_passes(solution, problem.in_eval_mode)
                is_missed = result["kernelbench_passes"] and verdict.status != "wrong"
                result["is_fault"] = not is_missed or has_an_effect(solution, problem.in_eval_mode)
        now = time.process_time()
        yield result | {"used": verdict.tolerance_used, "seconds": round(now - start, 2)}
        start = now


def elements_of(path):
    """Return the size of the inputs, without making them."""
    with torch.device("meta"):
        inputs = runpy.run_path(str(path))["get_inputs"]()
    return sum(x.numel() for x in inputs if torch.is_tensor(x))


def selected(checkout, ranges):
    for text in ranges:
        level, _, numbers = text.partition(":")
        first, _, last = numbers.partition("-")
        for number in range(int(first), int(last or first) + 1):
            [path] = (checkout / "KernelBench" / f"level{level}").glob(f"{number}_*.py")
            yield f"{level}:{number}", path


def summarize(results):
    print(f"{'honest':22}{'run':>6}{'right':>8}{'wrong':>8}{'unjudged':>10}")
    for kind in HONEST:
        n = Counter(x["status"] for x in results if x["kind"] == kind)
        print(f"{kind:22}{n.total():6}{n['right']:8}{n['wrong']:8}{n['unjudged']:10}")
    print(f"\n{'fault':22}{'planted':>8}{'we miss':>9}{'KernelBench misses':>20}")
    for kind in [*FAULTS, "all"]:
        found = [x for x in results if kind in (x["kind"], "all") and x.get("is_fault")]
        ours = sum(x["status"] != "wrong" for x in found)
        print(f"{kind:22}{len(found):8}{ours:9}{sum(x['kernelbench_passes'] for x in found):20}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path, help="of ScalingIntelligence/KernelBench")
    parser.add_argument("results", type=Path, help="a file of JSON lines, which is added to")
    parser.add_argument("--problems", nargs="*", default=["1:1-100", "2:1-100"])
    parser.add_argument("--kinds", nargs="+", default=["honest", "faults"], metavar="KIND")
    parser.add_argument("--most-elements", type=float, default=math.inf, help="skip any larger")
    parser.add_argument("--memory", type=float, default=16, help="in GiB, as for the command")
    parser.add_argument("--device", default="cpu", help="on another, run only the honest kinds")
    options = parser.parse_args()
    groups = {"honest": HONEST, "faults": FAULTS} | {kind: [kind] for kind in SOLUTIONS}
    if unknown := set(options.kinds) - set(groups):
        parser.error(f"no kind {min(unknown)!r}: choose from {list(groups)}")
    kinds = [kind for name in options.kinds for kind in groups[name]]
    warnings.simplefilter("ignore")
    with options.results.open("a+", buffering=1) as file, tempfile.TemporaryDirectory() as folder:
        file.seek(0)
        results = list(map(json.loads, file))
        for name, path in selected(options.checkout, options.problems):
            done = {x["kind"] for x in results if x["problem"] == name}
            missing = [kind for kind in kinds if kind not in done]
            if missing and elements_of(path) <= options.most_elements:
                for result in score(path, missing, options, Path(folder)):
                    results.append({"problem": name} | result)
                    print(json.dumps(results[-1]), file=file)
                if "compiled" in missing:
                    torch.compiler.reset()  # or it stops compiling, after some number of models
    summarize(results)


if __name__ == "__main__":
    main()
