"""The declarations for tensor cores, on real ones, and fused attention at a model's sizes."""

import functools

import pytest

import opconform

pytestmark = pytest.mark.gpu

FLOAT8 = "float8_e4m3fn"


@pytest.fixture
def product(torch):
    """Multiplies matrices with one chain of `tl.dot` for each tile, and returns float32."""
    triton, tl = map(pytest.importorskip, ["triton", "triton.language"])
    if torch.cuda.get_device_capability() < (8, 9):
        pytest.skip("this GPU has no float8")

    @triton.jit(do_not_specialize=["m", "n", "k"])
    def tile(a, b, y, m, n, k, precision: tl.constexpr):
        rows = (tl.program_id(0) * 64 + tl.arange(0, 64))[:, None]
        columns = (tl.program_id(1) * 64 + tl.arange(0, 64))[None, :]
        total = tl.zeros((64, 64), tl.float32)
        for start in range(0, k, 32):
            inner = start + tl.arange(0, 32)
            across, down = inner[None, :], inner[:, None]
            left = tl.load(a + rows * k + across, (rows < m) & (across < k), 0.0)
            right = tl.load(b + down * n + columns, (down < k) & (columns < n), 0.0)
            total = tl.dot(left, right, total, input_precision=precision)
        tl.store(y + rows * n + columns, total, (rows < m) & (columns < n))

    def product(a, b, precision="ieee"):
        if a.ndim != 2 or b.ndim != 2 or a.dtype != b.dtype:
            raise opconform.Unsupported("it multiplies two matrices of one dtype")
        (m, k), n = a.shape, b.shape[1]
        y = torch.zeros(m, n, device=a.device)
        if y.numel() and k:
            grid = triton.cdiv(m, 64), triton.cdiv(n, 64)
            tile[grid](a.contiguous(), b.contiguous(), y, m, n, k, precision)
        return y

    return product


MODES = [("float16", None), ("bfloat16", None), *(("float32", x) for x in (None, "tf32", "tf32x3"))]


@pytest.mark.parametrize(("dtype", "compute"), MODES)
def test_the_bundled_products(product, bundled_failures, dtype, compute):
    def failures(**declared):
        target = opconform.Target("dot", arrays="torch", device="cuda", **declared)
        target.kernel("MatMul", dtypes=[dtype])(
            lambda a, b: product(a, b, compute or "ieee").to(a.dtype)
        )
        return bundled_failures(target)

    assert failures(compute=compute) == []
    assert compute != "tf32" or failures()


@pytest.mark.parametrize(("dtype", "compute"), MODES)
def test_a_large_product_against_pytorch(torch, product, dtype, compute):
    def kernel(a, b, terms=None):
        return product(a[:, :terms], b[:terms], compute or "ieee").to(a.dtype)

    options = {"dtype": getattr(torch, dtype), "device": "cuda"}
    example = torch.randn(2048, 4096, **options), torch.randn(4096, 2048, **options)
    print(opconform.check(kernel, torch.mm, example, compute=compute))
    with pytest.raises(AssertionError, match="elements are wrong"):
        opconform.check(functools.partial(kernel, terms=-1), torch.mm, example, compute=compute)


def test_float8_needs_its_declaration(torch, product, bundled_failures):
    def kernel(a, a_scale, b, b_scale, *, block_size, a_block_rows, b_block_rows, output_dtype):
        a_scale = a_scale.float().repeat_interleave(a_block_rows, 0)[: len(a)]
        b_scale = b_scale.float().repeat_interleave(b_block_rows, 0)[: len(b)]
        y = a_scale.new_zeros(len(a), len(b))
        for block in range(a_scale.shape[1]):
            part = slice(block * block_size, (block + 1) * block_size)
            y += product(a[:, part], b[:, part].T) * a_scale[:, block, None] * b_scale[:, block]
        return y.to(output_dtype or torch.float32)

    def failures(**declared):
        target = opconform.Target("dot", arrays="torch", device="cuda", **declared)
        target.kernel("BlockScaledMatMul", dtypes=[FLOAT8])(kernel)
        return bundled_failures(target)

    assert failures(accumulate="fp22") == []
    assert failures()


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize("backend", ["FLASH_ATTENTION", "EFFICIENT_ATTENTION", "CUDNN_ATTENTION"])
def test_fused_attention(torch, backend, dtype):
    from torch.nn.attention import SDPBackend, sdpa_kernel

    def reference(q, k, v):
        scores = q @ k.transpose(-1, -2) * q.shape[-1] ** -0.5
        is_later = torch.ones_like(scores, dtype=torch.bool).triu(1)
        return scores.masked_fill(is_later, -torch.inf).softmax(-1) @ v

    def kernel(q, k, v, *, factor=1.0):
        with sdpa_kernel(getattr(SDPBackend, backend)):
            attend = torch.nn.functional.scaled_dot_product_attention
            return attend(q, k, v, is_causal=True, scale=factor * q.shape[-1] ** -0.5)

    options = {"dtype": getattr(torch, dtype), "device": "cuda", "requires_grad": True}
    example = [torch.randn(1, 8, 1024, 128, **options) for _ in range(3)]
    print(opconform.check(lambda *x: kernel(*x), reference, example))
    with pytest.raises(AssertionError, match="elements are wrong"):
        opconform.check(lambda *x: kernel(*x, factor=1.2), reference, example, vary=False)
