"""C functions as kernels, against a library that is compiled here."""

from pathlib import Path

import pytest

import opconform
from opconform.target.c.prototype import read_prototype

SOURCE = """
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void neg(const float *x, float *y, size_t n) { while (n--) y[n] = -x[n]; }
void neg_in_place(float *x, int n) { while (n--) x[n] = -x[n]; }
void neg_bits(const uint16_t *x, uint16_t *y, size_t n) { while (n--) y[n] = x[n] ^ 0x8000; }
bool neg_or_false(const float *x, float *y, size_t n) { neg(x, y, n); return n != 2; }
double minus(double a, double b) { return a - b; }
float total(const float *x, size_t n) { return n ? x[0] + total(x + 1, n - 1) : 0; }

void leaky(const float *x, float *y, const size_t *shape, const ptrdiff_t *strides, float alpha) {
  for (ptrdiff_t i = 0; i < shape[0]; i++)
    for (ptrdiff_t j = 0; j < shape[1]; j++) {
      float v = x[i * strides[0] + j * strides[1]];
      *y++ = v < 0 ? alpha * v : v;
    }
}

void halves(const float *x, float *first, float *second, size_t n) {
  for (size_t i = 0; i < n; i++) first[i] = x[i], second[i] = x[n + i];
}

// Hardmax of a vector. Each wrong axis meets another fate.
int hardmax(const float *x, float *y, int n, int axis) {
  for (int i = 0; i < n; i++) y[i] = 0;
  if (axis > 0 && axis < 4) return axis;
  int best = 0;
  for (int i = 0; i < n; i++) best = x[i] > x[best] ? i : best;
  y[best] = 1;
  return 0;
}
"""
NEG = "void neg(const float *x, float *y, size_t n)"
HARDMAX = "int hardmax(const float *x, float *y, int n, int axis)"
STATUS = {1: "refused", 2: "unsupported"}


def elementwise(x, *, out):
    return x, out, x.size


@pytest.fixture(scope="module")
def library(compile_c):
    return compile_c(SOURCE)


@pytest.fixture
def bound(library, results):
    """The results of one case on one C function."""

    def bound(op, case, *declaration, arrays="numpy", **options):
        target = opconform.Target("c", arrays=arrays)
        target.c_kernel(op, library, *declaration, **options)
        return results(f"{{op: {op}, cases: [{{name: a, {case}}}]}}", target)

    return bound


def kinds(results):
    return [result.kind or result.status for result in results]


def test_the_prototype_gives_the_dtypes(bound):
    case = "shapes: [[2, 3], [0], []], dtypes: [float32, float64]"
    found = {(x.dtype, x.status) for x in bound("Neg", case, NEG, elementwise)}
    assert found == {("float32", "passed"), ("float64", "unsupported")}
    assert kinds(bound("Abs", "shapes: [[9]]", NEG, elementwise)) == ["value"]


def test_a_tensor_never_goes_to_a_pointer_of_another_type(bound):
    case = "shapes: [[3]], dtypes: [float16]"
    [result] = bound("Neg", case, NEG, elementwise, dtypes=["float16"])
    assert result.status == "unsupported"
    assert "`const float *x` where this has float16" in result.message


@pytest.mark.parametrize("element", ["uint16_t", "void", "struct my_half"])
def test_halves_pass_as_their_bits(bound, element):
    prototype = f"void neg_bits(const {element} *x, {element} *y, size_t n)"
    halves = ["float16", "bfloat16"]
    results = bound(
        "Neg", f"shapes: [[5]], dtypes: {halves}", prototype, elementwise, dtypes=halves
    )
    assert kinds(results) == ["passed"] * 2


def test_shapes_strides_and_attrs(bound):
    results = bound(
        "LeakyRelu",
        "shapes: [[3, 5]], attrs: {alpha: 0.3}, "
        "layouts: [transposed, strided, reversed, unaligned]",
        "void leaky(const float *, float *, const size_t[], const ptrdiff_t strides[2], float)",
        lambda x, alpha, out: (x, out, x.shape, x.strides, alpha),
        layouts=True,
    )
    assert kinds(results) == ["passed"] * 4


def test_out_may_stand_anywhere_among_the_parameters(bound):
    assert kinds(bound("Neg", "shapes: [[3]]", NEG, lambda out, x: (x, out, x.size))) == ["passed"]
    arguments = lambda x, out, axis: (x, out, x.size, axis)  # noqa: E731
    assert kinds(bound("Hardmax", "shapes: [[4]]", HARDMAX, arguments)) == ["passed"]


def test_several_outputs(bound):
    results = bound(
        "Split",
        "shapes: [[6]], attrs: {num_outputs: 2}",
        "void halves(const float *x, float *first, float *second, size_t n)",
        lambda x, *, num_outputs, out: (x, *out, out[0].size),
    )
    assert kinds(results) == ["passed"]


def test_in_place(bound):
    declaration = "Neg", "shapes: [[3]]", "void neg_in_place(float *x, int n)"
    assert kinds(bound(*declaration, lambda x, out: (out.holding(x), x.size))) == ["passed"]
    assert kinds(bound(*declaration, lambda x, out: (x, x.size))) == ["memory"]


def test_a_function_of_numbers_is_applied_to_each_element(bound):
    case = "inputs: [{shape: [3, 1]}, {shape: $shape}], shapes: [[4], [0]], dtypes: [float64]"
    assert kinds(bound("Sub", case, "double minus(double, double)")) == ["passed"] * 2


def test_the_return_value_may_be_the_result(bound):
    prototype = "float total(const float *x, size_t n)"
    case = "shapes: [[2, 3]], axes: [[0, 1], [0]]"
    results = bound("ReduceSum", case, prototype, lambda x, axes: (x, x.size))
    assert kinds(results) == ["passed", "unsupported"]


def test_torch_tensors_pass_as_pointers(bound):
    pytest.importorskip("torch")
    assert kinds(bound("Neg", "shapes: [[7]]", NEG, elementwise, arrays="torch")) == ["passed"]


def test_status_codes_on_valid_input(bound):
    def result_of(code):
        arguments = lambda x, out: (x, out, x.size, code)  # noqa: E731
        return bound("Hardmax", "shapes: [[4]]", HARDMAX, arguments, status=STATUS)[0]

    results = [result_of(code) for code in range(4)]
    assert kinds(results) == ["passed", "exception", "unsupported", "exception"]
    assert "hardmax returned status 3" in results[3].message


def test_only_a_refusing_status_passes_invalid_input(bound):
    def kinds_of(arguments, **options):
        case = "shapes: [[4]], matrix: {n: [1, 2, 3, 4]}, attrs: {axis: $n}, expect: error"
        return kinds(bound("Hardmax", case, HARDMAX, arguments, **options))

    def checked_in_python(x, axis, out):
        return x, out, x.around(axis)[1], axis

    def direct(x, axis, out):
        return x, out, x.size, axis

    assert kinds_of(direct, status=STATUS) == ["passed", "unsupported", "accepted", "accepted"]
    assert kinds_of(direct) == kinds_of(checked_in_python, status=STATUS) == ["unsupported"] * 4


def test_the_same_holds_for_a_function_that_works_in_place(bound):
    case = "shapes: [[4]], matrix: {n: [1, 2, 3, 4]}, attrs: {axis: $n}, expect: error"

    def kinds_of(arguments):
        return kinds(bound("Hardmax", case, HARDMAX, arguments, status=STATUS, mutates={"x": 0}))

    direct = kinds_of(lambda x, axis: (x, x, x.size, axis))
    assert direct == ["passed", "unsupported", "accepted", "accepted"]
    assert kinds_of(lambda x, axis: (x, x, x.around(axis)[1], axis)) == ["unsupported"] * 4


def test_true_means_ok(bound):
    prototype = "bool neg_or_false(const float *x, float *y, size_t n)"
    results = bound("Neg", "shapes: [[1], [2]]", prototype, elementwise)
    assert kinds(results) == ["passed", "exception"]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (lambda x, out: (x, out), "error", "2 values for its 3 parameters"),
        (lambda x, out: (x, x.size, out), "error", "`float *y` takes a tensor"),
        (lambda x, out: (x, out, 1.5), "error", "`size_t n` can't take 1.5"),
        (lambda x, out: (x, out, x.length), "error", "test_c_kernels.py"),
        (lambda x, out: (x, out, -1), "unsupported", "`size_t n` can't hold -1"),
        (lambda x, out: (x, out, x.around((0, 2))), "unsupported", "neighbouring axes"),
    ],
)
def test_wrong_arguments_never_reach_c(bound, arguments, status, words):
    [result] = bound("Neg", "shapes: [[2, 3, 4]]", NEG, arguments)
    assert result.status == status
    assert words in result.message


@pytest.mark.parametrize(
    ("prototype", "arguments", "options", "words"),
    [
        ("neg", elementwise, {}, "not a plain C prototype"),
        ("void neg(float *x, ...)", elementwise, {}, "not a plain C prototype"),
        ("void nag(float *x)", elementwise, {}, "exports no nag"),
        ("void neg(float *x, size_T n)", elementwise, {}, "did you mean 'size_t'"),
        ("void neg(long double x)", elementwise, {}, "unknown C type"),
        ("void neg(float **x)", elementwise, {}, "pointer to pointers"),
        ("void neg(void *x, void *y, size_t n)", elementwise, {}, "so dtypes must"),
        (NEG, None, {}, "needs a function that gives its arguments"),
        (NEG, lambda x: (x,), {}, "must name `out`"),
        (NEG, lambda x, *, axis, out: (), {}, "unknown Neg attr 'axis'"),
        (NEG, elementwise, {"status": STATUS}, "must return an integer"),
        (HARDMAX, elementwise, {"status": {1: "refuse"}}, "did you mean 'refused'"),
        (HARDMAX, elementwise, {"status": {"refused": 1}}, "maps codes to meanings"),
        (NEG, elementwise, {"over_read": -1}, "over_read must be"),
    ],
)
def test_mistakes_are_found_at_declaration(library, prototype, arguments, options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        opconform.Target("c").c_kernel("Neg", library, prototype, arguments, **options)


def test_a_path_is_relative_to_the_working_folder(library, monkeypatch):
    target = opconform.Target("c")
    with pytest.raises(OSError, match=library.name):
        target.c_kernel("Neg", Path(library.name), NEG, elementwise)
    monkeypatch.chdir(library.parent)
    target.c_kernel("Neg", Path(library.name), NEG, elementwise)
    assert target.offers("Neg")


def test_prototypes_as_headers_spell_them():
    prototype = read_prototype("""
        extern "C" enum status
        f(unsigned n, long long int, short unsigned int k,  // sizes
          signed char const* restrict a /* [n] */, const enum order o, float *const y);
    """)
    assert (prototype.symbol, prototype.result.dtype) == ("f", "int32")
    dtypes = [each.dtype for each in prototype.parameters]
    assert dtypes == ["uint32", "int64", "uint16", "int8", "int32", "float32"]
    assert [each.pointer for each in prototype.parameters] == [False] * 3 + [True, False, True]
