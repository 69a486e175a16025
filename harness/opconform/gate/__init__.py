"""The gate for generated kernels: judges many solutions of one problem, and trusts none."""
