# In the map frame.
float64 x  # metres
float64 y  # metres
float64 yaw  # radians
