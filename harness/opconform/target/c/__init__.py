"""Turns a function of a shared library into a kernel."""
