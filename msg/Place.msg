string name
string[] aliases
float64[] x  # the corners of its outline, in metres
float64[] y
PlanarPose[<=1] pose  # where a visit should end
float64 max_speed  # m/s; 0 if it has no limit of its own
float64 sigma  # metres; the standard deviation of its position
