"""Prints a digest of each bundled sample's inputs, and one of its expected outputs and limits.

A change that must keep them proves it with a diff of two runs:

    python tests/fingerprint.py [FAMILY...] > before.txt
"""

import hashlib
import sys

import numpy as np

from opconform import bundled
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core.outputs import map_tensors


def digest(arrays):
    summed = hashlib.blake2b(digest_size=8)
    for array in arrays:
        if array is not None:
            summed.update(f"{array.dtype}{array.shape}".encode() + array.tobytes())
    return summed.hexdigest()


def arrays_of(expected):
    # A bound may be computed in another order, so only its first digits count.
    error = None if expected.error is None else np.log2(expected.error).astype(np.float16)
    is_open = expected.advisory and expected.advisory.mask(expected.value.shape)
    return [expected.rounded(), error, is_open]


def main(families):
    for path in bundled.bundled_files():
        if not families or path.parent.name in families:
            for sample in bundled.load_bundled(path, tier="full"):
                materialized, outputs = MaterializedSample(sample), []
                if not sample.error:
                    map_tensors(
                        lambda x, found=outputs: found.extend(arrays_of(x)), materialized.required()
                    )
                print(sample.id, digest(materialized.inputs), digest(outputs))


if __name__ == "__main__":
    with np.errstate(all="ignore"):
        main(sys.argv[1:])
