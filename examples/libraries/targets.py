"""Other people's C, as the system has it installed: OpenBLAS, SLEEF and libm."""

from ctypes.util import find_library

import opconform

ROW_MAJOR, AS_IT_IS, TRANSPOSED = 101, 111, 112
SGEMM = """
void cblas_sgemm(enum CBLAS_ORDER order, enum CBLAS_TRANSPOSE trans_a, enum CBLAS_TRANSPOSE trans_b,
                 int m, int n, int k, float alpha, const float *a, int lda,
                 const float *b, int ldb, float beta, float *c, int ldc);
"""
FUNCTIONS = ["exp", "log", "sin", "cos", "tanh", "erf"]


def installed(name):
    if not (library := find_library(name)):
        raise OSError(f"lib{name} is not installed")
    return library


def openblas():
    def arguments(a, b, c=None, *, transA, transB, alpha, beta, out):
        m, n = out.shape
        k = a.shape[0 if transA else 1]
        flags = [TRANSPOSED if each else AS_IT_IS for each in (transA, transB)]
        lda, ldb, ldc = (max(1, each.shape[1]) for each in (a, b, out))
        beta, c = (0.0, out) if c is None else (beta, out.holding(c))
        return ROW_MAJOR, *flags, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc

    target = opconform.Target("openblas")
    target.c_kernel("Gemm", installed("openblas"), SGEMM, arguments)
    return target


def sleef():
    target, library = opconform.Target("sleef"), installed("sleef")
    for name in FUNCTIONS:
        target.c_kernel(name.title(), library, f"float Sleef_{name}f_u10(float)")
    return target


def libm():
    target, library = opconform.Target("libm"), installed("m")
    for name in FUNCTIONS:
        target.c_kernel(name.title(), library, f"float {name}f(float)")
        target.c_kernel(name.title(), library, f"double {name}(double)")
    target.c_kernel("Pow", library, "float powf(float base, float exponent)")
    return target
