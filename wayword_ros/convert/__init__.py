"""Converts between ROS messages and the types of wayword_core."""
