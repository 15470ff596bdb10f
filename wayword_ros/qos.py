"""The kinds of topic."""

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

# The latest value, also for whoever joins later.
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# Never replayed to a restarted node; deep, so that a flood doesn't push out a "stop".
EVENTS = QoSProfile(depth=1000)
# Best effort hears publishers of either reliability.
SENSOR = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
# Reliable reaches subscribers of either reliability; only the newest is worth anything.
STREAM = QoSProfile(depth=1)
