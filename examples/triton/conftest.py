import torch

if not torch.cuda.is_available():
    import interpreter  # noqa: F401
