"""The faults that any op can have. Each leaves alone a call that it has no hold on."""
