"""Casts and quantized arithmetic."""
