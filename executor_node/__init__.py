"""The mission: rules, following, monitoring, replanning and stopping. No torch, numba or Spot."""
