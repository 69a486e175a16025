"""Right random kernels in float32, and TfIdfVectorizer, the one op on text that rounds."""

import numpy as np

import opconform

target = opconform.Target("honest")
TARGETS = [target]
rng = np.random.Generator(np.random.MT19937(0))
F = np.float32


def unit(shape):
    return np.asarray(rng.random(shape, F))


@target.kernel("RandomUniform")
def uniform(*, shape, dtype, low, high, seed):
    return np.asarray(F(low) + (F(high) - F(low)) * unit(shape)).astype(dtype)


@target.kernel("RandomUniformLike")
def uniform_like(x, *, dtype, low, high, seed):
    """It blends the ends."""
    share = unit(x.shape)
    y = F(low) * (1 - share) + F(high) * share if low < high else np.full(x.shape, low)
    return np.asarray(y).astype(x.dtype if dtype is None else dtype)


@target.kernel("RandomNormal")
def normal(*, shape, dtype, mean, scale, seed):
    """Box and Muller's method, with the sine and the cosine of one angle side by side."""
    count = int(np.prod(shape))
    radius, angle = np.sqrt(-2 * np.log(1 - unit(count))), F(2 * np.pi) * unit(count)
    z = np.stack([radius * np.cos(angle), radius * np.sin(angle)], 1).ravel()[:count]
    return (F(mean) + F(scale) * z).reshape(shape).astype(dtype)


@target.kernel("RandomNormalLike")
def normal_like(x, *, dtype, mean, scale, seed):
    y = F(mean) + F(scale) * np.asarray(rng.standard_normal(x.shape, F))
    return np.asarray(y).astype(x.dtype if dtype is None else dtype)


@target.kernel("Bernoulli")
def bernoulli(p, *, dtype, seed):
    return np.asarray(unit(p.shape) < p.astype(F)).astype(p.dtype if dtype is None else dtype)


@target.kernel("Multinomial")
def multinomial(logits, *, dtype, sample_size, seed):
    """A race of Gumbel noise among few classes, and a running sum among many."""
    x = logits.astype(F) - logits.astype(F).max(1, keepdims=True)
    if x.shape[1] < 100:
        noise = rng.gumbel(size=(len(x), sample_size, x.shape[1])).astype(F)
        return (x[:, None] + noise).argmax(2).astype(dtype)
    sums = np.exp(x).cumsum(1, F)
    return np.array([row.searchsorted(unit(sample_size) * row[-1]) for row in sums], dtype)


@target.kernel("Dropout", dtypes=["float16", "bfloat16", "float32", "float64"])
def dropout(x, ratio=None, training_mode=None, *, seed):
    if not training_mode:
        return x, np.ones(x.shape, bool)
    wide = np.float64 if x.dtype == np.float64 else F
    dropped = wide(0.5 if ratio is None else ratio)
    mask = np.asarray(unit(x.shape) >= dropped)
    return np.asarray(x.astype(wide) * mask * (1 / (1 - dropped))).astype(x.dtype), mask


@target.kernel("TfIdfVectorizer")
def tf_idf(x, *, pool_int64s, ngram_counts, ngram_indexes, weights, mode, **lengths):
    """It looks for each n-gram of the pool in turn, and adds its weight once for each find."""
    y = np.zeros((*x.shape[:-1], max(ngram_indexes) + 1), F)
    ends = [*ngram_counts[1:], len(pool_int64s)]
    spans = enumerate(zip(ngram_counts, ends, strict=True), 1)
    grams = [pool_int64s[at : at + n] for n, (a, b) in spans for at in range(a, b, n)]
    for number, gram in enumerate(grams):
        if not lengths["min_gram_length"] <= len(gram) <= lengths["max_gram_length"]:
            continue
        weight = F(weights[number] if weights and mode != "TF" else 1)
        cell = y[..., ngram_indexes[number]]
        for stride in range(1, lengths["max_skip_count"] + 2 if len(gram) > 1 else 2):
            for start in range(x.shape[-1] - (len(gram) - 1) * stride):
                found = (x[..., start::stride][..., : len(gram)] == gram).all(-1)
                cell[...] = np.where(found, weight if mode == "IDF" else cell + weight, cell)
    return y
