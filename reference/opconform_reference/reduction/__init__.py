"""Ops that reduce, scan or rank along axes."""
