"""The built-in targets: one adapter per runtime, with its known failures."""
