"""Formulas in prefix notation, such as `F & a F b`, as CleanUp and Lang2LTL are published."""

from wayword_core.formula import Formula, Op, all_of, any_of, place

_UNARY = {"!": Op.NOT, "F": Op.EVENTUALLY, "G": Op.ALWAYS, "X": Op.NEXT}
_BINARY = {
    "&": Op.AND,
    "|": Op.OR,
    "i": Op.IMPLIES,
    "e": Op.IFF,
    "U": Op.UNTIL,
    "W": Op.WEAK_UNTIL,
    "V": Op.RELEASE,
    "M": Op.STRONG_RELEASE,
}


def parse_prefix(text: str) -> Formula | None:
    """None unless the operands add up. No text is both this and infix with another meaning."""
    tokens = text.split()
    binary = sum(token in _BINARY for token in tokens)
    atoms = sum(token not in _BINARY and token not in _UNARY for token in tokens)
    x_is_a_place = atoms != binary + 1  # as it is in CleanUp
    stack: list[Formula] = []
    for token in reversed(tokens):
        if token in _BINARY and len(stack) > 1:
            op, operands = _BINARY[token], (stack.pop(), stack.pop())
            join = {Op.AND: all_of, Op.OR: any_of}.get(op)
            stack.append(join(operands) if join else Formula(op, operands))
        elif token in _UNARY and stack and not (token == "X" and x_is_a_place):
            stack.append(Formula(_UNARY[token], (stack.pop(),)))
        elif token == "X" or (token.isidentifier() and token not in _UNARY | _BINARY):
            stack.append(place(token))
        else:
            return None
    return stack[0] if len(stack) == 1 else None
