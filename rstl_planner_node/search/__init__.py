"""Search over a labelled grid and an automaton. It knows nothing of footprints or smoothing."""
