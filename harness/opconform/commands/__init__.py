"""The subcommands of `opconform`.

Each module is one, unless its name starts with `_`: its docstring is the help, and it has
`add_arguments(parser)` and `run(options)`, which returns the exit status.
"""


class UsageError(Exception):
    """Printed without a traceback; the exit status is 2."""
