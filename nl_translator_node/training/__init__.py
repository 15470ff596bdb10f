"""The corpus, fitting and scoring. Inference never imports this."""

# Before PyTorch, which would load the system's C++ library, too old for conda-forge's Spot.
import spot  # noqa: F401
