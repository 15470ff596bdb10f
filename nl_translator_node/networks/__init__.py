"""The PyTorch networks. The shipped model runs from its exported graph and never imports them."""
