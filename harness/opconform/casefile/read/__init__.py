"""Reads one combination of a case into a `Sample`."""
