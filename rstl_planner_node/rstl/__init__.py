"""Random signal temporal logic: Bernoulli fields, log-odds, and gradient ascent on them."""
