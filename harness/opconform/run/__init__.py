"""Running one sample on one target."""
