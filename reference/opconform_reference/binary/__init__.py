"""Element-by-element ops of several broadcast operands."""
