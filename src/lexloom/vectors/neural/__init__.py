"""The methods that train on PyTorch, written once for any device."""
