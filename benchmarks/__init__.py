"""Measurements against the papers and the peers."""
