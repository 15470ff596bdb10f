"""A quick syntactic test that one formula entails another. It may miss, but is never wrong."""

from functools import lru_cache

from wayword_core.formula.tree import Formula, Op, Window

_PROMISES = (Op.EVENTUALLY, Op.UNTIL)  # their last operand holds at some moment of the window
_GUARANTEES = (Op.ALWAYS, Op.RELEASE)  # a wider window asks more


@lru_cache(maxsize=1 << 16)
def entails(stronger: Formula, weaker: Formula) -> bool:
    """Whether every path that satisfies `stronger` satisfies `weaker`; both in normal form.

    `G p` is deliberately not found to entail `p`, so that a patrol's pending visits stay visible.
    """
    if stronger == weaker or weaker.op is Op.TRUE or stronger.op is Op.FALSE:
        return True
    if stronger.places.isdisjoint(weaker.places):
        return False
    if stronger.op is Op.OR:
        return all(entails(arg, weaker) for arg in stronger.args)
    if weaker.op is Op.AND:
        return all(entails(stronger, arg) for arg in weaker.args)
    if stronger.op is Op.AND and any(entails(arg, weaker) for arg in stronger.args):
        return True
    if weaker.op is Op.OR:
        return any(entails(stronger, arg) for arg in weaker.args)
    if weaker.op is Op.EVENTUALLY:
        return _entails_eventually(stronger, weaker)
    return stronger.op is weaker.op and _entails_alike(stronger, weaker)


def _entails_eventually(stronger: Formula, weaker: Formula) -> bool:
    goal = weaker.args[0]
    if stronger.op in _PROMISES:
        promised = stronger.args[-1]
        if weaker.window is None and entails(promised, weaker):
            return True
        if _inside(stronger.bounds, weaker.bounds) and entails(promised, goal):
            return True
    return weaker.bounds.low == 0 and entails(stronger, goal)


def _entails_alike(stronger: Formula, weaker: Formula) -> bool:
    if stronger.op in (Op.PLACE, Op.NOT):
        return False
    narrow, wide = (weaker, stronger) if stronger.op in _GUARANTEES else (stronger, weaker)
    return _inside(narrow.bounds, wide.bounds) and all(map(entails, stronger.args, weaker.args))


def _inside(narrow: Window, wide: Window) -> bool:
    return wide.low <= narrow.low and narrow.high <= wide.high
