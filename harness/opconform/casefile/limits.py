"""Limits on what a case file may ask for. docs/limits.md states them."""

FILE_BYTES = 16 * 2**20
NESTING = 64
EXPANDED_VALUES = 1_000_000  # added by aliases to a file, or by variables to one key of a sample
SAMPLES_PER_FILE = 250_000
RANK = 32
SAMPLE_BYTES = 2**30  # the default; adjustable


def byte_count(text: str) -> int:
    """From `1000000`, `512M` or `4G`."""
    shift = {"K": 10, "M": 20, "G": 30}.get(text[-1:].upper(), 0)
    size = float(text[:-1] if shift else text) * 2**shift
    if not 1 <= size < 2**63:
        raise ValueError(text)
    return int(size)
