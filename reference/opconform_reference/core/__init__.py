"""What every reference is built from: dtypes, `Op`, outputs, error bounds and open values."""
