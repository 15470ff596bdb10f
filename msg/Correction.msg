# A wording that a user has taught.
string text
string formula
string intent  # mission, rule, lift or extend
