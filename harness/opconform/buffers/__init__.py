"""The memory that a kernel sees: layouts, canaries, guard pages and other libraries' arrays."""
