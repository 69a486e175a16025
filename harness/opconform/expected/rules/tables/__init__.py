"""Each module has `KINDS`, which maps the names of ops, with spaces between them, to a `Kind`."""
