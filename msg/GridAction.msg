# An agent's answer to the GridObservation with the same episode and step.
uint64 episode
uint32 step

uint8 UP = 0  # y + 1
uint8 DOWN = 1
uint8 LEFT = 2  # x - 1
uint8 RIGHT = 3
uint8 action

string refusal  # if not empty, why the agent won't act; this ends the episode
