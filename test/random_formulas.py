"""Seeded random formulas and words for property tests."""

from wayword_core.formula import Formula, Op, Window, place

PLACES = "abc"
UNARY = [Op.NOT, Op.EVENTUALLY, Op.ALWAYS]
BINARY = [Op.AND, Op.OR, Op.IMPLIES, Op.IFF, Op.UNTIL, Op.WEAK_UNTIL, Op.RELEASE, Op.STRONG_RELEASE]


def random_formula(rng, depth=3, timed=False):
    if depth == 0 or rng.random() < 0.15:
        return place(rng.choice(PLACES))
    op = rng.choice(UNARY * 2 + BINARY)
    args = tuple(random_formula(rng, depth - 1, timed) for _ in range(1 if op in UNARY else 2))
    window = None
    if timed and op in (Op.EVENTUALLY, Op.ALWAYS, Op.UNTIL) and rng.random() < 0.6:
        low = rng.choice([0, 0, 1, 2])
        window = Window(low, low + rng.randrange(4))
    return Formula(op, args, window=window)


def random_word(rng, length):
    return [frozenset(name for name in PLACES if rng.random() < 0.45) for _ in range(length)]


def spot_accepts(formula, prefix, cycle):
    """Spot's verdict on the prefix followed by the cycle for ever."""
    import spot

    def letter(labels):
        return "&".join(name if name in labels else f"!{name}" for name in PLACES)

    text = "".join(f"{letter(x)};" for x in prefix) + f"cycle{{{';'.join(map(letter, cycle))}}}"
    automaton = spot.translate(str(formula), "low")
    return bool(automaton.intersects(spot.parse_word(text).as_automaton()))
