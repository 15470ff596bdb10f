# A plan. `chosen` has no rows where there is none.
Trajectory chosen  # verified
Trajectory[] alternatives  # for display only
float64 log_odds  # the RSTL score of `chosen`
string note  # anything that the operator should hear
