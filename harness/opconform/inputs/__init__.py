"""Makes a sample's input arrays from its fills and its seed."""
