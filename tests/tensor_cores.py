"""Kernels whose products run on the mmasim package's models of tensor cores.

As a script, it runs the bundled cases on them: `python tests/tensor_cores.py [NAME ...]`. A NAME is
the start of a target's name, such as `hopper` or `ampere-tf32x3`. Any failure is a false alarm.
With the NAME `bugs`, it tries the audit's wrong kernels under each declaration instead.
"""

import math
import sys
from collections import Counter

import numpy as np
import torch
from mmasim.amd import MFMA
from mmasim.nv_ptx import MMA, WGMMA, MMABlockScale

import opconform
from honest import product as honest
from opconform.audit.catalog import faults_for
from opconform.audit.probe import Probe, is_binding
from opconform.buffers.libraries import to_numpy
from opconform.bundled import bundled_files, load_bundled
from opconform.execute.in_process import InProcess
from opconform.trial.companions.recipes import companion_of
from opconform.trial.judge import judge
from opconform.trial.materialized import MaterializedSample
from opconform.trial.verdict import run_sample
from opconform_reference.core.context import Precision
from opconform_reference.core.packing import pack

FLOAT8 = "float8_e4m3fn"
PRODUCTS = ("MatMul", "Conv", "Attention")


def dot_products(unit, dtype, a, b):
    """Return a @ b for float32 arrays, whose values the unit reads in `dtype`."""
    padding = (0, -a.shape[-1] % unit.k)
    a, b = (
        torch.nn.functional.pad(torch.tensor(np.ascontiguousarray(x)), padding)
        for x in (a[..., :, None, :], b.swapaxes(-1, -2)[..., None, :, :])
    )
    y = torch.zeros(torch.broadcast_shapes(a.shape[:-1], b.shape[:-1]))
    if not (y.numel() and a.shape[-1]):
        return y.numpy()
    a, b = torch.broadcast_tensors(a.to(getattr(torch, dtype)), b.to(getattr(torch, dtype)))
    return unit.dpa(a, b, y).numpy()


def high_part(x):
    return (np.ascontiguousarray(x).view(np.uint32) & 0xFFFFE000).view(np.float32)


def product_on(unit, dtype, is_split):
    def product(a, b, start=0):
        y = dot_products(unit, dtype, a, b)
        if is_split:  # the unit truncates to the high parts itself
            a_low, b_low = a - high_part(a), b - high_part(b)
            small = dot_products(unit, dtype, a_low, b) + dot_products(unit, dtype, a, b_low)
            y = y + np.where(np.isnan(small), 0, small)
        return y + np.asarray(start, np.float32)

    return product


def attend_with(product):
    def attend(q, k, v, bias, scale, softcap, precision):
        """As FlashAttention does it: the weights go to the tensor cores in the data's dtype."""
        scores = product(honest.wide(q), honest.wide(k).swapaxes(2, 3)) * np.float32(scale)
        capped = softcap * np.tanh(scores / softcap) if softcap else scores
        top = (capped + bias).max(-1, keepdims=True, initial=-np.inf)
        weights = np.exp(capped + bias - np.where(top == -np.inf, 0, top))
        total = weights.sum(-1, keepdims=True)
        total = np.where(total == 0, 1, total)
        y = product(honest.stored(weights, q.dtype), honest.wide(v)) / total
        return y, (scores, capped, capped + bias, weights / total)

    return attend


def target_on(name, unit, dtype, **declared):
    target = opconform.Target(name, **declared)
    product = product_on(unit, dtype, declared.get("compute") == "tf32x3")
    target.kernel("MatMul", dtypes=[dtype])(honest.matmul_by(product))
    target.kernel("Conv", dtypes=[dtype])(honest.conv_by(product))
    target.kernel("Attention", dtypes=[dtype])(honest.attention_by(attend_with(product)))
    return target


def float8_target(name, unit, **declared):
    """Each block's sum is scaled and added in float32."""

    def kernel(a, a_scale, b, b_scale, *, block_size, a_block_rows, b_block_rows, output_dtype):
        if b.dtype != a.dtype:
            raise opconform.Unsupported("the codes must have one dtype")
        a, b, a_scale, b_scale = (x.astype(np.float32) for x in (a, b, a_scale, b_scale))
        a_scale = a_scale[np.arange(len(a)) // a_block_rows]
        b_scale = b_scale[np.arange(len(b)) // b_block_rows]
        y = np.zeros((len(a), len(b)), np.float32)
        for block in range(a_scale.shape[1]):
            part = slice(block * block_size, (block + 1) * block_size)
            sums = dot_products(unit, FLOAT8, a[:, part], b[:, part].T)
            y += sums * a_scale[:, block, None] * b_scale[:, block]
        return y.astype(output_dtype or np.float32)

    target = opconform.Target(name, **declared)
    target.kernel("BlockScaledMatMul", dtypes=[FLOAT8])(kernel)
    return target


def float4_target():
    """Blackwell's instructions for MXFP4 and NVFP4, which take packed codes and their scales."""
    instructions = {
        (32, "float8_e8m0fnu"): "m16n8k64.kind::mxf4.block32.f32.e2m1.e2m1.f32.ue8m0",
        (16, FLOAT8): "m16n8k64.kind::mxf4nvf4.block16.f32.e2m1.e2m1.f32.ue4m3",
    }

    def kernel(a, a_scale, b, b_scale, tensor_scale=1, *, block_size, output_dtype):
        name = instructions.get((block_size, a_scale.dtype.name))
        if not (name and a.size and b.dtype == a.dtype):
            raise opconform.Unsupported("no such instruction")
        extra = -a.shape[1] % 64
        a, b = (torch.tensor(pack(np.pad(x, [(0, 0), (0, extra)]))) for x in (a, b))
        padding = (0, a.shape[1] * 2 // block_size - a_scale.shape[1])
        a_scale, b_scale = (
            torch.nn.functional.pad(torch.tensor(x.view(np.uint8)), padding).view(
                getattr(torch, x.dtype.name)
            )
            for x in (a_scale, b_scale)
        )
        unit = MMABlockScale("RTX Blackwell", name)
        y = unit(a, b.T, torch.zeros(len(a), len(b)), a_scale, b_scale.T)
        return (to_numpy(y) * tensor_scale).astype(output_dtype or np.float32)

    target = opconform.Target("blackwell-float4")
    target.kernel("BlockScaledMatMul", dtypes=["float4_e2m1fn"])(kernel)
    return target


def all_targets():
    yield target_on("volta-float16", MMA("Volta", "m8n8k4.f32.f16.f16.f32"), "float16")
    for name in ("Ampere", "Hopper", "Blackwell", "CDNA3"):
        for dtype, own in (("float16", "f16"), ("bfloat16", "bf16")):
            if name == "CDNA3":
                unit = MFMA(name, f"f32_16x16x16_{own}")
            else:
                unit = MMA(name, f"m16n8k16.f32.{own}.{own}.f32")
            yield target_on(f"{name.lower()}-{dtype}", unit, dtype)
        if name == "CDNA3":
            unit = MFMA(name, "f32_16x16x8_xf32")
        else:
            unit = MMA(name, "m16n8k8.f32.tf32.tf32.f32")
        for compute in ("tf32", "tf32x3"):
            yield target_on(f"{name.lower()}-{compute}", unit, "float32", compute=compute)
    ada = MMA("Ada Lovelace", "m16n8k32.f32.e4m3.e4m3.f32")
    yield float8_target("ada-float8", ada, accumulate="fp22")
    yield float8_target("hopper-float8", HOPPER_FLOAT8, accumulate="fp22")
    yield float4_target()


HOPPER_FLOAT8 = WGMMA("Hopper", "m64n8k32.f32.e4m3.e4m3")
TARGETS = {target.name: target for target in all_targets()}


def results_on(target, most_elements=math.inf):
    """The results of the quick samples that have valid input."""
    executor = InProcess(target)
    dtypes = {dtype for kernel in target.kernels for dtype in kernel.dtypes}
    for path in bundled_files({kernel.op for kernel in target.kernels}, graphs=False):
        for sample in load_bundled(path):
            size = sum(math.prod(each.shape) for each in sample.inputs if each)
            if not sample.error and sample.dtype in dtypes and size <= most_elements:
                yield run_sample(MaterializedSample(sample), executor)


class DeclaredProbe(Probe):
    def __init__(self, sample, precision):
        super().__init__(sample)
        self.precision = precision

    def _judge(self, outputs):
        judge(outputs, self.call, self.materialized.expected(self.precision, len(outputs)))


def bugs_caught(op, dtype, precision):
    files = bundled_files([op], graphs=False)
    samples = [x for path in files for x in load_bundled(path) if is_binding(x)]
    alive = faults_for(samples)
    everything = {fault.bug for fault in alive}
    for sample in sorted((x for x in samples if x.dtype == dtype), key=lambda x: sum(x.sizes)):
        companion = companion_of(sample, precision)
        for each in [sample, companion.sample] if companion else [sample]:
            probe = DeclaredProbe(each, precision)
            alive = [fault for fault in alive if not probe.catches(fault.kernel)]
    return everything - {fault.bug for fault in alive}


def show_planted_bugs():
    declarations = {op: [{"compute": "tf32x3"}, {"compute": "tf32"}] for op in PRODUCTS}
    for op, each in {**declarations, "BlockScaledMatMul": [{"accumulate": "fp22"}]}.items():
        dtype = "float32" if op in PRODUCTS else FLOAT8
        plain = bugs_caught(op, dtype, Precision())
        for declared in each:
            excused = sorted(plain - bugs_caught(op, dtype, Precision(**declared)))
            print(f"{op}, {declared}: {len(plain) - len(excused)} of {len(plain)}; not {excused}")


def main(names):
    if names == ["bugs"]:
        return show_planted_bugs()
    alarms = 0
    for target in (x for name, x in TARGETS.items() if name.startswith(tuple(names) or "")):
        results = list(results_on(target))
        for result in (x for x in results if x.status in ("failed", "error")):
            alarms += 1
            print(f"{result.id}: {result.message}")
        used = max(result.tolerance_used or 0 for result in results)
        statuses = Counter(result.status for result in results)
        print(f"{target.name}: {dict(statuses)}; at most {used:.0%} of a limit", flush=True)
    print(f"{alarms} false alarms")
    return bool(alarms)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
