# Rows joined by straight lines, in the map frame. The four arrays have one length.
float64[] t  # seconds
float64[] x  # metres
float64[] y  # metres
float64[] yaw  # radians
int32 loop_from -1  # the row that a patrol returns to; -1 if the robot stays put at the end
