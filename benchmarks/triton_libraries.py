"""Checks kernels that other people wrote: Liger's, fla's, and torch.compile's.

    python benchmarks/triton_libraries.py [--dtypes D ...] [--data KIND] [--vary] [NAME ...]

A NAME is the start of a kernel's name, such as `liger` or `fla.chunk_gla`. Without a GPU, the
Triton kernels run in Triton's interpreter. docs/pytorch-limits.md has the results.
"""

import argparse
import collections
import functools
import importlib
import sys
import warnings
from pathlib import Path

import torch
import torch.nn.functional as F

import opconform

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT / "tests"), str(ROOT / "examples" / "triton")]
HAS_GPU = torch.cuda.is_available()
if not HAS_GPU:
    importlib.import_module("interpreter")
from pytorch.problems import PROBLEMS, attention, norms  # noqa: E402
from pytorch.problems.problem import DATA, Draw, in_float32  # noqa: E402

EPS = norms.EPS
LOOPING = ("fla.ops.common.chunk_h", "fla.ops.common.chunk_delta_h")  # these need `LoopIndex`


class LoopIndex(int):
    """In a compiled kernel a loop's index is a tensor, and fla calls its `to`."""

    def to(self, dtype):
        return sys.modules["triton.language"].full([], int(self), dtype)


def liger(module, name, *settings):
    function = getattr(
        importlib.import_module(f"liger_kernel.ops.{module}"), f"Liger{name}Function"
    )
    return lambda *args: function.apply(*args, *settings)


def first(function):
    return lambda *args: function(*args)[0]


def rope(q, k, cos, sin):
    return [x * cos + torch.cat((-x[..., 8:], x[..., :8]), -1) * sin for x in (q, k)]


def poly_norm(x, weight, bias):
    return sum(weight[n] * F.rms_norm(x ** (3 - n), (200,), eps=EPS) for n in range(3)) + bias


def sparsemax(x):
    ordered, ranks = x.sort(descending=True).values, torch.arange(1, x.shape[-1] + 1)
    return (x - ((ordered.cumsum(-1) - 1) / ranks).amax(-1, keepdim=True)).relu()


def jensen_shannon(log_q, log_p):
    log_mean = ((log_p.exp() + log_q.exp()) / 2).log()
    return sum((x.exp() * (x - log_mean)).sum() for x in (log_p, log_q)) / 2 / len(log_p)


def liger_kernels(draw):
    """Yield the name, the kernel, the reference and the arguments of each."""
    x, y, w, b = draw.data(8, 200), draw.data(8, 200), draw.weight(200), draw.weight(200)
    target, p = attention.targets(draw, 8, 200), y.detach().softmax(-1)
    log_q = x.detach().log_softmax(-1).requires_grad_()
    for mode in ("llama", "gemma"):
        kernel = liger("rms_norm", "RMSNorm", EPS, 0.0, mode, False)
        yield f"rms_norm_{mode}", kernel, norms.llama_rms_norm, (x, w)
    yield (
        "fused_add_rms_norm",
        liger("fused_add_rms_norm", "FusedAddRMSNorm", EPS),
        lambda x, y, w: (norms.llama_rms_norm(x + y, w), x + y),
        (x, y, w),
    )
    yield "layer_norm", liger("layer_norm", "LayerNorm", EPS), norms.torch_layer_norm, (x, w, b)
    groups = draw.data(3, 6, 20), draw.weight(6), draw.weight(6)
    if HAS_GPU or draw.dtype != torch.bfloat16:  # the interpreter has no atomic addition for it
        yield (
            "group_norm",
            liger("group_norm", "GroupNorm", 6, 2, EPS),
            norms.torch_group_norm,
            groups,
        )
    factors = draw.weight(3), draw.weight()
    kernel = liger("poly_norm", "PolyNorm", EPS, False)
    yield "poly_norm", kernel, in_float32(poly_norm), (x, *factors)
    yield "swiglu", liger("swiglu", "SiLUMul"), lambda a, b: F.silu(a) * b, (x, y)
    yield "geglu", liger("geglu", "GELUMul"), lambda a, b: F.gelu(a, approximate="tanh") * b, (x, y)
    yield "relu_squared", liger("relu_squared", "ReLUSquared"), lambda x: x.relu() ** 2, (x,)
    yield "softmax", liger("softmax", "Softmax"), lambda x: x.softmax(-1), (x,)
    yield "sparsemax", liger("sparsemax", "Sparsemax", -1), in_float32(sparsemax), (x,)
    turns = draw.normal(1, 5, 8).repeat(1, 1, 2).to(draw.dtype)
    heads = draw.data(1, 4, 5, 16), draw.data(1, 2, 5, 16)
    yield "rope", liger("rope", "Rope"), rope, (*heads, turns.cos(), turns.sin())
    yield (
        "cross_entropy",
        first(liger("cross_entropy", "CrossEntropy", None, -100, 0.0, 0.1)),
        lambda x, target: F.cross_entropy(x, target, label_smoothing=0.1),
        (x, target),
    )
    yield (
        "fused_linear_cross_entropy",
        first(liger("fused_linear_cross_entropy", "FusedLinearCrossEntropy")),
        lambda x, w, target: F.cross_entropy((x @ w.T).float(), target),
        (draw.data(8, 32), draw.weight(200, 32, scale=0.2), target),
    )
    yield (
        "kl_div",
        liger("kl_div", "KLDivLoss"),
        lambda log_q, p: F.kl_div(log_q.float(), p.float(), reduction="batchmean"),
        (log_q, p),
    )
    yield "jsd", liger("jsd", "JSD"), in_float32(jensen_shannon), (log_q, p.log())
    yield (
        "tvd",
        liger("tvd", "TVDLoss"),
        lambda q, p: (q - p).float().abs().sum() / 2 / len(p),
        (log_q.detach().exp().requires_grad_(), p),
    )


@in_float32
def linear_attention(q, k, v, decay=None, beta=None):
    """One token at a time, for one head. With `beta`, it is the delta rule."""
    state, out = torch.zeros(k.shape[-1], v.shape[-1]), []
    for t in range(q.shape[1]):
        key, value = k[0, t, 0], v[0, t, 0]
        if decay is not None:
            state = state * decay[0, t, 0].exp().reshape(-1, 1)
        if beta is not None:
            value = (value - key @ state) * beta[0, t, 0]
        state = state + torch.outer(key, value)
        out.append(q[0, t, 0] @ state * k.shape[-1] ** -0.5)
    return torch.stack(out)[None, :, None]


def delta_rule(q, k, v, beta):
    return linear_attention(q, k, v, q.new_zeros(beta.shape), beta)


@in_float32
def gated_sum(x, decay):
    states = [torch.zeros_like(x[:, 0])]
    for t in range(x.shape[1]):
        states.append(states[-1] * decay[:, t].exp() + x[:, t])
    return torch.stack(states[1:], 1)


def causal_attention(*heads):
    return attention.sdpa(*(x[0].transpose(0, 1) for x in heads)).transpose(0, 1)[None]


def fla(path):
    module, _, name = f"fla.{path}".rpartition(".")
    function = getattr(importlib.import_module(module), name)
    for each in [x for key, x in sys.modules.items() if key.startswith(LOOPING) and not HAS_GPU]:
        each.range = lambda *limits: map(LoopIndex, range(*limits))
    return function


def fla_kernels(draw):
    def derived(function, *shape):
        return function(draw.normal(*shape)).to(draw.dtype).requires_grad_()

    tokens = 1, 72, 1  # more than one chunk of 64
    q, k, v = (draw.data(*tokens, 16) for _ in range(3))
    unit = derived(functools.partial(F.normalize, dim=-1), *tokens, 16)
    decays, decay = (derived(lambda x: F.logsigmoid(x) / 4, *tokens, *n) for n in ([16], []))
    beta = derived(torch.sigmoid, *tokens)
    for path, reference, arguments in (
        ("gla.chunk_gla", linear_attention, (q, k, v, decays)),
        ("gla.fused_recurrent_gla", linear_attention, (q, k, v, decays)),
        ("simple_gla.chunk_simple_gla", linear_attention, (q, k, v, decay)),
        ("delta_rule.chunk_delta_rule", delta_rule, (q, unit, v, beta)),
        ("delta_rule.fused_recurrent_delta_rule", delta_rule, (q, unit, v, beta)),
        ("gated_delta_rule.chunk_gated_delta_rule", linear_attention, (q, unit, v, decay, beta)),
        ("hgrn.fused_recurrent_hgrn", gated_sum, (v[:, :, 0], decays[:, :, 0])),
    ):
        if not (path.endswith("chunk_delta_rule") and draw.dtype == torch.float32):  # it refuses
            yield path.partition(".")[2], first(fla(f"ops.{path}")), reference, arguments
    yield "parallel_attn", fla("ops.attn.parallel_attn"), causal_attention, (q, k, v)
    x, y, w, b = draw.data(8, 200), draw.data(8, 200), draw.weight(200), draw.weight(200)
    yield "layer_norm", fla("modules.norm.layernorm.layer_norm"), norms.torch_layer_norm, (x, w, b)
    gated = fla("modules.norm.fused_norm_gate.rms_norm_gated")
    yield (
        "rms_norm_gated",
        lambda x, y, w: gated(x, y, w, None, eps=EPS),
        lambda x, y, w: norms.torch_rms_norm(x, w) * F.silu(y),
        (x, y, w),
    )
    yield (
        "l2norm",
        fla("modules.norm.l2norm.l2norm"),
        lambda x: x * (x.square().sum(-1, keepdim=True) + 1e-6).rsqrt(),
        (x,),
    )


def compiled_kernels(draw):
    for problem in PROBLEMS:
        torch.compiler.reset()
        kernel = torch.compile(problem.reference, dynamic=False)
        yield problem.name, kernel, problem.reference, problem.example(draw)


LIBRARIES = {"liger": liger_kernels, "fla": fla_kernels, "compile": compiled_kernels}
# Liger documents that these write gradients over their inputs.
SCRATCH = {
    "liger.swiglu": (0, 1),
    "liger.geglu": (0, 1),
    "liger.cross_entropy": (0,),
    "liger.rope": (0, 1, "grad"),
}


def outcome(name, kernel, reference, arguments, vary):
    options = {"vary": vary, "scratch": SCRATCH.get(name, ())}
    try:
        summary = opconform.check(kernel, reference, arguments, **options)
    except (AssertionError, opconform.CannotJudge) as error:
        return "failed" if isinstance(error, AssertionError) else "not judged", str(error)
    return "passed", f"used {summary.tolerance_used:.2f}{', estimated' * bool(summary.estimates)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(LIBRARIES))
    parser.add_argument("--dtypes", nargs="+", default=["float32", "float16", "bfloat16"])
    parser.add_argument("--data", choices=DATA, default="normal")
    parser.add_argument("--vary", action="store_true")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    if HAS_GPU:
        torch.set_default_device("cuda")
        torch.backends.cudnn.allow_tf32 = False
    tally = collections.Counter()
    for library in dict.fromkeys(name.partition(".")[0] for name in options.names):
        for dtype in options.dtypes:
            draw = Draw(getattr(torch, dtype), options.data, seed=0)
            for short, *case in LIBRARIES[library](draw):
                if (name := f"{library}.{short}").startswith(tuple(options.names)):
                    status, text = outcome(name, *case, options.vary)
                    tally[library, status] += 1
                    shown = text if options.verbose else " ".join(text.splitlines()[:2])
                    print(f"{name} {dtype}: {status}: {shown}", flush=True)
    for (library, status), count in sorted(tally.items()):
        print(f"{library}, {status}: {count}")


if __name__ == "__main__":
    main()
