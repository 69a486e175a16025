"""Turns one case into the combinations of its variables."""
