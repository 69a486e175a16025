"""Making a sample's arrays."""
