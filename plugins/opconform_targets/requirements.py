"""The runtimes are optional: says how to get one that is missing."""

import importlib.metadata
import importlib.util

from opconform.target.loading import TargetError


def installed_version(package: str, *also_needed: str) -> str:
    """Return a runtime's version, found without importing it."""
    missing = [name for name in (package, *also_needed) if not importlib.util.find_spec(name)]
    if missing:
        raise TargetError(f"{missing[0]} is not installed: pip install {' '.join(missing)}")
    # A build for a device may have a name of its own, such as onnxruntime-gpu.
    builds = (
        each.version
        for each in importlib.metadata.Distribution.discover()
        if (each.name or "").lower().partition("-")[0] == package
    )
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:
        return next(builds, "unknown")
