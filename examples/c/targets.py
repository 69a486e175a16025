"""A softmax and a SIMD sum in C, and their buggy twins."""

from pathlib import Path

import opconform


def bind(name, **options):
    library = Path(__file__).with_name(f"lib{name}.so")
    target = opconform.Target(name, **options)
    target.c_kernel(
        "Softmax",
        library,
        "void softmax(const float *x, float *y, size_t outer, size_t n, size_t inner)",
        lambda x, *, axis, out: (x, out, *x.around(axis)),
    )
    target.c_kernel(
        "ReduceSum",
        library,
        "int sum(const float *x, float *y, size_t outer, size_t n, size_t inner)",
        lambda x, *, axes, keepdims, out: (x, out, *x.around(axes)),
        status={1: "unsupported"},
    )
    return target


def kernels():
    return bind("kernels", guard_pages=True)


def buggy():
    return bind("buggy")
