"""Judging outputs against what is expected of them."""
