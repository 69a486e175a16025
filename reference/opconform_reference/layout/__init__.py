"""Ops that move data."""
