"""Writes ops.md, beside this file, from the registry and the bundled cases."""

from collections.abc import Iterator
from pathlib import Path

from opconform.bundled import bundled_files, load_bundled
from opconform.commands.list_ import signature
from opconform.model.registry import Registry
from opconform_reference.core import dtypes

GROUPS = {
    "all": dtypes.ALL,
    "floats": dtypes.FLOATS | dtypes.BF16,
    "fp8": dtypes.FP8,
    "integers": dtypes.INTEGERS,
    "signed": dtypes.SIGNED,
    "unsigned": dtypes.UNSIGNED,
}

INTRODUCTION = """\
# Bundled ops

<!-- Written by make_ops_page.py. -->

The suite has {ops} ops, in {quick:,} quick samples and {full:,} more in the full tier.
Of all those, {graphs:,} are graphs.

Ops are ONNX's, apart from [`Reverse` and `NormalizeReduction`](coming-from.md),
[`BlockScaledMatMul`](quantized.md#block-scaled-products), and
[ONNX Runtime's own](onnxruntime-ops.md) in the family `microsoft`.
The tables give a kernel's parameters and the data operand's dtypes, for the op's newest version.
"floats" are float16, bfloat16, float32 and float64.
"""


def short(names: frozenset[str]) -> str:
    parts = []
    for group, members in GROUPS.items():
        if members <= names:
            parts.append(group)
            names -= members
    return ", ".join([*parts, *sorted(names)])


def lines() -> Iterator[str]:
    registry = Registry()  # without any op that this process has added
    registry.load()
    samples = [sample for path in bundled_files() for sample in load_bundled(path, tier="full")]
    quick = [sample.op_name for sample in samples if sample.case.tier == "quick"]
    yield INTRODUCTION.format(
        ops=len(registry.names()),
        quick=len(quick),
        full=len(samples) - len(quick),
        graphs=sum(sample.graph is not None for sample in samples),
    ).rstrip()
    newest = [registry.versions(name)[-1] for name in registry.names()]
    for family in sorted({op.family for op in newest}):
        yield f"\n## {family}\n\n| op | parameters | versions | dtypes | quick samples |"
        yield "|---|---|---|---|--:|"
        for op in (op for op in newest if op.family == family):
            since = ", ".join(str(each.since) for each in registry.versions(op.name))
            cells = [op.name, f"`{signature(op)}`", since, short(op.dtypes), quick.count(op.name)]
            yield f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    Path(__file__).with_name("ops.md").write_text("\n".join(lines()) + "\n", "utf-8")
