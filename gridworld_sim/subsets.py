"""The paper's three languages. Light enough for the command line to import."""

from enum import Enum


class Subset(str, Enum):
    """Each holds the comma sentences; the last two add sentences that end with their connector."""

    COMMA = "comma"
    BUT_FIRST = "but-first"
    BUT_BEFORE = "but-before"
