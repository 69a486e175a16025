"""Shrinks a failure, and saves it as a case file that stands alone."""
