"""Measurements of the translator; `docs/translation-results.md` has the figures."""
