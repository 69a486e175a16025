"""The implementation under test: `Target`, its kernels or its runtime, and how it is loaded."""
