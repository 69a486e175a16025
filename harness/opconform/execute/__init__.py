"""Calls a target on guarded arrays, and reports what it returned or how it failed."""
