string state  # starting, idle, confirming, planning, driving, waiting or paused
string problem  # why the robot can't drive; empty if it can

# The running mission, or else the last one.
uint64 mission_number  # 0 before the first
string text
string readback
string formula
string remaining  # a formula; "true" once nothing remains
string remaining_readback
PlanarPose[<=1] here  # where the robot stood when it was told

string[] rules  # the standing rules, in English
string rules_formula  # what remains of them all

PlanarPose[] corners  # clicked, for a place that is yet to be named
