"""Builds the formula from tagged tokens, and refuses whatever doesn't fit together."""
