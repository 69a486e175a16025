"""Writes case files, for reproducers, imports and the audit's advice."""
