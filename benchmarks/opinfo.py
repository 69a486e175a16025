"""Uses each entry of PyTorch's OpInfo database as a reference.

Eager PyTorch must pass in float32, float16 and bfloat16, forward and backward. The same operator
with its result, or only its gradients, made 1% too large must fail in float32.

    python benchmarks/opinfo.py [--samples N] [--dtypes D ...] [--device D] [--verbose] [NAME ...]

PyTorch's test helpers need the `expecttest` package.
"""

import argparse
import collections
import warnings

import torch
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils._pytree import tree_leaves, tree_map_only

import opconform

DTYPES = ("float32", "float16", "bfloat16")
# These return memory that nothing has written, or run only on CUDA.
UNDEFINED = ("empty", "new_empty", "jiterator", "resize_", "resize_as_")
EXCUSED = "failed, but would pass with a declared precision"


def is_float(x):
    return isinstance(x, torch.Tensor) and (x.is_floating_point() or x.is_complex())


def one_percent_off(function, in_gradients):
    def spoil(y):
        if not is_float(y):
            return y
        if not in_gradients:
            return y * 1.01
        if y.requires_grad:
            y = y.clone()
            y.register_hook(lambda gradient: gradient * 1.01)
        return y

    return lambda *args, **kwargs: tree_map_only(torch.Tensor, spoil, function(*args, **kwargs))


def outcome(kernel, reference, sample):
    """Return "passed", "failed", "random" or "not judged", with the summary or the message."""
    try:
        arguments = (sample.input, *sample.args), sample.kwargs
        return "passed", opconform.check(kernel, reference, *arguments, vary=False)
    except AssertionError as error:
        return "failed", str(error)
    except opconform.CannotJudge as error:
        return "random" if "random operator" in str(error) else "not judged", str(error)


def samples_of(entry, dtype, count, device):
    """Return samples from all over the entry's list."""
    torch.manual_seed(0)
    has_backward = entry.supports_autograd and dtype in entry.supported_backward_dtypes(device)
    every = list(entry.sample_inputs(device, dtype, requires_grad=has_backward))
    return every[:: max(len(every) // count, 1)][:count]


def has_something_to_spoil(entry, sample, in_gradients):
    arguments = [x for x in tree_leaves([sample.input, sample.args]) if is_float(x)]
    results = tree_leaves(entry.op(sample.input, *sample.args, **sample.kwargs))
    results = [y for y in results if is_float(y) and y.layout == torch.strided]
    if in_gradients:
        results = [y for y in results if y.requires_grad]
        inputs = [x for x in arguments if x.requires_grad]
        if not (results and inputs):
            return False
        upstream = [torch.randn_like(y) for y in results]
        results = torch.autograd.grad(results, inputs, upstream, allow_unused=True)
    return any(y is not None and (y.abs().nan_to_num(0, 0) > 1e-5).any() for y in results)


def judge_entry(entry, name, options, tally):
    def reference(*args, **kwargs):
        return entry.op(*args, **kwargs)

    dtype, verbose = getattr(torch, name), options.verbose
    samples = samples_of(entry, dtype, options.samples, options.device)
    outcomes = [outcome(entry.op, reference, sample) for sample in samples]
    kinds = {kind for kind, _ in outcomes}
    if "random" in kinds or not samples:
        return
    status = next(kind for kind in ("failed", "not judged", "passed") if kind in kinds)
    if status == "failed" and all("would pass with" in y for x, y in outcomes if x == status):
        tally[name, EXCUSED].append(entry.full_name)
    tally[name, status].append(entry.full_name)
    if status != "passed":
        message = next(text for kind, text in outcomes if kind == status)
        print(f"{entry.full_name} {name}: {status}: {message if verbose else message[:100]}")
    elif any(summary.estimates for _, summary in outcomes):
        tally[name, "of those, with an estimate"].append(entry.full_name)
        if verbose:
            print(f"{entry.full_name} {name}: {next(x for _, y in outcomes for x in y.estimates)}")
    if name != "float32" or status != "passed":
        return
    for part, in_gradients in (("result", False), ("gradients", True)):
        wrong = one_percent_off(entry.op, in_gradients)
        spoilt = [each for each in samples if has_something_to_spoil(entry, each, in_gradients)]
        if spoilt:
            is_caught = any(outcome(wrong, reference, each)[0] == "failed" for each in spoilt)
            tally[f"1% off in the {part}", "caught" if is_caught else "missed"].append(
                entry.full_name
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--samples", type=int, default=10)
    parser.add_argument("--dtypes", nargs="+", default=DTYPES)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--shard", nargs=2, type=int, default=[1, 1], metavar=("I", "OF"))
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    tally = collections.defaultdict(list)
    # cuDNN uses TF32 by default, and cuBLAS adds some partial sums in a half type.
    torch.backends.cudnn.set_flags(_allow_tf32=False)
    torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = False
    torch.backends.cuda.matmul.allow_bf16_reduced_precision_reduction = False
    for entry in op_db[options.shard[0] - 1 :: options.shard[1]]:
        if entry.name.startswith(UNDEFINED) or (options.names and entry.name not in options.names):
            continue
        for name in options.dtypes:
            if getattr(torch, name) in entry.supported_dtypes(options.device):
                judge_entry(entry, name, options, tally)
    for (group, status), names in sorted(tally.items()):
        listed = (
            f": {', '.join(names)}" if status in ("failed", "not judged", "missed", EXCUSED) else ""
        )
        print(f"{group}, {status}: {len(names)}{listed}")


if __name__ == "__main__":
    main()
