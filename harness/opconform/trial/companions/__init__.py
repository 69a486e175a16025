"""Second inputs for samples with long sums, on which one lost term shows."""
