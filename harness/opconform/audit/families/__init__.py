"""Faults that only one family of ops can have. Every module here is loaded."""
