"""Spoken commands, in synthetic voices."""
