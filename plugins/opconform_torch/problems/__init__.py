"""The PyTorch side of `opconform check`: loads a problem, and a solution in its worker."""
