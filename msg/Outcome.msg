# How a request ended.
uint8 OK = 0
uint8 REFUSED = 1  # not understood, or beyond the robot
uint8 INFEASIBLE = 2  # no route exists
uint8 TIMEOUT = 3  # gave up looking, or a node did not answer
uint8 FAILED = 4  # while driving
uint8 STOPPED = 5  # by "stop", "no", a cancel or a shutdown
uint8 REPLACED = 6  # by a later command
uint8 WRONG_WORLD = 7  # services only: the server does not have the revision asked for
uint8 code

string reason  # why not OK, for a person

# Where a name fits several places: their names, and for each the command that would mean it.
string[] choices
string[] rewordings
