"""`check` and `record`: cases that are written in Python, from a function's own arguments."""
