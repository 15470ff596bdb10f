# What the gridworld shows its agent, at the start of an episode and after each step.
uint64 episode  # never reused, even by a restarted node
uint32 step  # actions taken so far
string instruction

# The last four frames, oldest first, flattened from [frame, plane, x, y].
# The planes are one-hot: red, blue, green, agent.
uint8 size
float32[] frames

bool ended  # no action is expected
bool succeeded
