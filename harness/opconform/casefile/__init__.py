"""Case files: YAML, to located values, to cases, to samples."""
