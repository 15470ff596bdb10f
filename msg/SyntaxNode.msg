# One node of a temporal-logic formula.
uint8 TRUE = 0
uint8 FALSE = 1
uint8 PLACE = 2
uint8 NOT = 3
uint8 AND = 4
uint8 OR = 5
uint8 IMPLIES = 6
uint8 IFF = 7
uint8 NEXT = 8
uint8 EVENTUALLY = 9
uint8 ALWAYS = 10
uint8 UNTIL = 11
uint8 WEAK_UNTIL = 12
uint8 RELEASE = 13
uint8 STRONG_RELEASE = 14
uint8 kind

uint32[] children  # indices into the tree's nodes, each greater than this node's own
string place  # the proposition of a PLACE
float64[<=2] window  # from and to, in seconds; empty if the operator is unbounded
