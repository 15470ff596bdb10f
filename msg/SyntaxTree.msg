# What a command means.
string text  # what was said
string formula  # the tree as text; read in its place where `nodes` is empty
SyntaxNode[] nodes  # the root first
string readback  # the meaning in English
float64 confidence  # 0 to 1

uint8 MISSION = 0
uint8 RULE = 1  # a standing rule
uint8 LIFT = 2  # the formula is the rule to lift
uint8 EXTEND = 3  # the formula is to follow the running mission
uint8 intent
