"""The ops: for each, its signature, its true value and its error bound. NumPy only."""
