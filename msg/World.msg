# The executor's live world.
uint64 revision  # rises with every change, also across restarts
nav_msgs/OccupancyGrid map
nav_msgs/OccupancyGrid[<=1] keepout
Place[] places
Correction[] corrections
PlanarPose start

# The robot, in metres, radians and seconds.
float64 radius
float64 max_speed
float64 max_turn_rate
float64 max_acceleration
float64 max_turn_acceleration
