"""Control phrases: what is obeyed at once, without the translator. They are matched whole."""

import re
from enum import Enum


class Control(Enum):
    """In order of caution: of several said together, the first counts."""

    STOP = "stop"
    PAUSE = "pause"
    NO = "no"
    STATUS = "status"
    LIST_RULES = "list rules"
    LIST_PLACES = "list places"
    HELP = "help"
    CLEAR_RULES = "clear rules"
    CONTINUE = "continue"
    YES = "yes"


_WORDINGS = {
    Control.STOP: """stop, stop it, stop that, stop this, stop there, stop here, stop moving,
        stop driving, stop everything, stop the robot, stop the mission, stop where you are,
        stop what you are doing, stop what youre doing, stop right there, stop right here,
        stop right where you are, emergency stop, e stop, estop, full stop, all stop,
        come to a stop, halt, freeze, brake, whoa, woah, abort, abort mission, abort the mission,
        abort that, cancel, cancel it, cancel that, cancel this, cancel everything, cancel mission,
        cancel the mission, cancel the command, cancel that command, never mind, nevermind,
        forget it, forget that, scratch that, thats enough, enough, stand down, dont move,
        do not move, stand still, stay still, stay put, stay here, stay there,
        stay where you are,
        quit, quit it, quit moving, stop going, stop moving around, freeze right there""",
    Control.PAUSE: """pause, pause it, pause that, pause here, pause the mission, wait, wait here,
        wait there, wait up, hold, hold on, hold it, hold up, hold still, hold position, hang on,
        one moment, one second, a moment, a second, a sec, a minute, a bit, look out, watch out""",
    Control.NO: """no, nope, negative, wrong, thats wrong, that is wrong, incorrect, not that,
        dont, do not, dont do that, dont do it, do not do that""",
    Control.STATUS: """status, report, status report, what are you doing, whats your status,
        what is your status, where are you, where are you going, whats left, what is left,
        what remains, whats happening, what is happening, whats going on""",
    Control.LIST_RULES: """rules, list rules, list the rules, list your rules, show rules,
        show the rules, show me the rules, show your rules, what are the rules,
        what are your rules, what rules do you have, list the standing rules, list standing rules,
        what are the standing rules, what are your standing rules""",
    Control.LIST_PLACES: """places, list places, list the places, show places, where can you go,
        where can i send you, what places do you know, which places do you know,
        what are the places, what places are there""",
    Control.HELP: "help, what can you do, what can i say, how does this work",
    Control.CLEAR_RULES: """clear rules, clear the rules, clear all rules, clear all the rules,
        lift all rules, lift all the rules, forget all rules, forget all the rules""",
    Control.CONTINUE: """continue, continue the mission, resume, resume the mission, unpause,
        carry on, go on, keep going, proceed""",
    Control.YES: """yes, yeah, yep, yup, sure, correct, thats right, that is right, thats correct,
        confirm, confirmed, affirmative, do it, go ahead""",
}
_PADDING = """please, pls, now, right now, right away, at once, immediately, for now, for, just,
    robot, hey, oh, ah, um, uh, ok, okay, and, so, thanks, thank you, i said, can you, could you,
    will you, would you, you can, you may, you need to, i need you to, i want you to,
    you have to, you must, for me, this second, right this second, this instant, already"""
_PHRASES: dict[tuple[str, ...], Control | None] = {
    tuple(phrase.split()): control
    for control, phrases in [*_WORDINGS.items(), (None, _PADDING)]
    for phrase in phrases.split(",")
}
_LONGEST = max(map(len, _PHRASES))
_READ_AT_MOST = 2000  # characters
_LONGEST_NAMING = 300

# A false alarm costs only a pause, so this errs towards hearing an objection.
_OBJECTION = re.compile(
    r"^(?:no|nope|not|wait|hold|hang|forget|careful|watch|avoid)\b"
    r"|^(?:keep|stay|get) (?:out|off|away)\b"
    r"|\b(?:whoa|halt|freeze|quit|cancel|abort|wrong|off limits|forbidden|out of bounds)\b"
    r"|(?<!bus )\bstop\b(?! (?:by|at|in|off|over)\b)"
    r"|\b(?:dont|do not|never|must not|mustnt|shouldnt)\b(?! forget)"
)
_CALLING_OFF = re.compile(r"(?:stop|quit|cancel|abort|halt|cease) \w+ing\b")
_POLITE = (
    r"(?:(?:ok|okay|hey|robot|please|now|lets|let's|can you|could you)[ ,]+)*"
    r"{}(?:[ ,]+please)?[ .!?]*"
)
_KINDS = "place|spot|area|room|zone|location|point|position|region"
_NAMING = re.compile(
    _POLITE.format(
        rf"(?:(?:call|name|label|mark|save|remember) (?:this|here|that(?= (?:{_KINDS})))"
        rf"(?: (?P<kind>{_KINDS}))?(?: as)?|(?:this|that)(?: (?:{_KINDS}))? is (?:called|named))"
        r"[ ,]+(?:the )?(?P<name>.+?)"
    ),
    re.IGNORECASE,
)
_FORGETTING = re.compile(
    _POLITE.format(r"forget (?:about )?(?:the (?:place (?:called )?)?)?(?P<name>.+?)"),
    re.IGNORECASE,
)
_QUOTES = "\"'\u201c\u201d\u2018\u2019"


def control_phrase(text: str) -> Control | None:
    """What the whole text asks for, if it holds only control phrases and politeness.

    "Please stop now" is one; "stop by the lab" and "go to the bus stop" are not.
    """
    said, rest = _leading_phrases(text, {None, *Control})
    if rest or len(text) > _READ_AT_MOST:
        return None
    first = next((control for control in Control if control in said), None)
    # Two requests in one breath can't both be met, and neither may be dropped.
    is_single = len(said - {None, Control.YES}) <= 1
    return first if is_single or first in (Control.STOP, Control.PAUSE, Control.NO) else None


def name_to_give(text: str) -> str:
    """The X of "call this place X"; empty for any other text."""
    match = _NAMING.fullmatch(_one_line(text))
    if match is None:
        return ""
    name = match["name"].strip(_QUOTES)
    is_label = match["kind"] and re.fullmatch(r"\d+\w?|\w", name)  # "call this room 5"
    return f"{match['kind']} {name}" if is_label else name


def name_to_forget(text: str) -> str:
    """The X of "forget X", which may or may not be a place; empty for any other text."""
    match = _FORGETTING.fullmatch(_one_line(text))
    return match["name"] if match else ""


def sounds_like_objection(text: str) -> bool:
    """Whether someone saying this may well want the robot not to carry on."""
    return bool(_OBJECTION.search(_without_opening_padding(text)))


def calls_something_off(text: str) -> bool:
    """ "Stop going to the lab" may be a rule, but is never an order to go there."""
    return bool(_CALLING_OFF.match(_without_opening_padding(text)))


def _without_opening_padding(text: str) -> str:
    return " ".join(_leading_phrases(text, {None})[1])


def _leading_phrases(
    text: str, kinds: set[Control | None]
) -> tuple[set[Control | None], list[str]]:
    """The kinds of phrase that the text opens with (None is padding), and the words after them."""
    words, said = _words(text[:_READ_AT_MOST]), set()
    while words:
        openings = (tuple(words[:count]) for count in range(_LONGEST, 0, -1))
        phrase = next((o for o in openings if o in _PHRASES and _PHRASES[o] in kinds), None)
        if phrase is None:
            break
        said.add(_PHRASES[phrase])
        del words[: len(phrase)]
    return said, words


def _one_line(text: str) -> str:
    return " ".join(text.split()) if len(text) <= _LONGEST_NAMING else ""


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['\u2019]", "", text.casefold()))
