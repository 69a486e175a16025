"""Limits on what a case file may ask for. docs/limits.md states them."""

FILE_BYTES = 16 * 2**20
NESTING = 64
# Added to a file by aliases or by `from`, or to one key of a sample by variables.
EXPANDED_VALUES = 1_000_000
SAMPLES_PER_FILE = 250_000
RANK = 32
ATTR_ELEMENTS = 2**24  # of a tensor in an attr, which is made when the file is read
OUTPUTS = 1_000_000
FROM_DEPTH = 16  # files that one case is taken through
EXPRESSION_LENGTH = 256
EXPRESSION_NESTING = 16
EXPRESSION_BITS = 64  # no number in an expression, nor any step's result, is past 2**64 either way
SAMPLE_BYTES = 2**30  # the default; adjustable


def byte_count(text: str) -> int:
    """Read a number of bytes, such as `1000000`, `512M` or `4G`."""
    shift = {"K": 10, "M": 20, "G": 30}.get(text[-1:].upper(), 0)
    size = float(text[:-1] if shift else text) * 2**shift
    if not 1 <= size < 2**63:
        raise ValueError(text)
    return int(size)
