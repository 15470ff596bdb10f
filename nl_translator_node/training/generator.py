"""Makes labelled commands from the corpus: good and spoilt, garbled as people garble them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random

from nl_translator_node.roles import DURATION_ROLES, OBJECTIONS, PLACE_ROLES, Role
from nl_translator_node.tokens import PLACE, Token
from nl_translator_node.training.fit_tagger import Tagged
from nl_translator_node.training.grammar import Grammar, Line
from nl_translator_node.training.markup import SLOT, Pairs, as_tagged, read_markup
from nl_translator_node.vocabulary import UNSEEN, dictionary
from nl_translator_node.words import PUNCTUATION

_SPOILERS = {role.value: "spoilt" for role in PLACE_ROLES} | {
    role.value: "vague_time" for role in DURATION_ROLES
}
_OBJECTION_TAGS = frozenset(role.value for role in OBJECTIONS)
_STRANGER = "zzz"  # the corpus writes this for "any word that the corpus lacks"
_FILLERS = ("um", "uh", "er", "erm", "please", "just", "uhh")
_DETERMINERS = ("your", "our", "a")
_SLIPS = {
    "to": ("too", "<number>", "t"),
    "then": ("than", "den", "ten"),
    "through": ("thru", "threw", "though", "trough"),
    "go": ("got", "goes", "going"),
    "and": ("an", "n", "nd"),
    "you": ("u", "ya"),
    "your": ("ur", "youre"),
    "wait": ("weight",),
    "for": ("<number>", "fro"),
    "from": ("form",),
    "there": ("their",),
    "dont": ("don t", "do nt", "do not"),
    "cant": ("can t", "cannot", "can not"),
    "youve": ("you ve", "you have"),
    "isnt": ("isn t", "is not"),
    "into": ("in to",),
    "without": ("with out",),
    "until": ("till", "til"),
    "the": ("", "teh", "da"),
}


class Generator:
    """`usage` is that of `harmless_usage`; without it, no word is mistaken for a name.

    Without `strangers`, words from outside the corpus are all UNSEEN.
    """

    def __init__(
        self,
        sections: dict[str, list[Line]],
        seed: int,
        fold: int | None = None,
        held_out: bool = False,
        usage: Mapping[str, float] | None = None,
        strangers: bool = True,
    ) -> None:
        self._random = Random(seed)
        self._grammar = Grammar(sections, self._random, fold, held_out)
        self._ordinary = [word for word in usage or () if word.isalpha()]
        self._ordinary_weights = list(accumulate((usage or {})[w] ** 0.4 for w in self._ordinary))
        known = {
            word for lines in sections.values() for line in lines for word in line.text.split()
        }
        self._strangers = [word for word in dictionary().rows if word not in known]
        if not strangers:
            self._strangers = [UNSEEN]

    def sample(self, count: int) -> list[Tagged]:
        return [as_tagged(self._garbled(read_markup(self._text()))) for _ in range(count)]

    def _text(self) -> str:
        """Spoiling a good command gives near-misses, from which the model learns the most."""
        text = self._grammar.draw("command")
        chance = self._random.random()
        slots = [slot for slot in SLOT.finditer(text) if slot[1] in _SPOILERS]
        slots = [s for s in slots if text.count("[", 0, s.start()) == text.count("]", 0, s.start())]
        if chance > 0.17 or not slots:
            return text
        slot = self._random.choice(slots)
        if chance < 0.11:
            spoilt = self._grammar.draw(_SPOILERS[slot[1]], slot[1])
        else:
            spoilt = f"{slot[0]} {self._grammar.draw('aside')} "
        return text[: slot.start()] + spoilt + text[slot.end() :]

    def _garbled(self, pairs: Pairs) -> Pairs:
        random = self._random.random
        unpunctuated, sloppy = random() < 0.25, random() < 0.15
        garbled: Pairs = []
        for token, role in pairs:
            word = token.word
            if word in PUNCTUATION:
                is_first = not garbled or garbled[-1][0].word in PUNCTUATION
                if word in ",." and (unpunctuated or is_first or random() < 0.08):
                    continue
                garbled.append((Token(",") if word == "." and random() < 0.1 else token, role))
            elif word == _STRANGER:
                garbled.append((self._stranger(), role))
            elif sloppy and word in _SLIPS and random() < 0.15:
                garbled += [(Token(w, w), role) for w in self._random.choice(_SLIPS[word]).split()]
            elif word == "s" and garbled and garbled[-1][0].word.isalpha() and random() < 0.2:
                joined = garbled.pop()[0].word + "s"  # typed without its apostrophe
                garbled.append((Token(joined, joined), role))
            elif word == PLACE and random() < 0.01:
                garbled += [(Token(self._random.choice(_DETERMINERS)), Role.NONE), (token, role)]
            elif self._ordinary and random() < (0.05 if word == PLACE else 0.01):
                garbled += self._mistakable(token, role)
            else:
                garbled.append((token, role))
            if sloppy and role is Role.NONE and random() < 0.03:
                extra = self._random.choice([*_FILLERS, *[word] * (word in ("to", "the", "and"))])
                garbled.append((Token(extra, extra), role))
        if random() < 0.025:
            garbled.insert(self._random.randint(0, len(garbled)), (self._stranger(), Role.UNCLEAR))
        return garbled

    def _stranger(self) -> Token:
        word = UNSEEN if self._random.random() < 0.25 else self._random.choice(self._strangers)
        return Token(word, word)

    def _mistakable(self, token: Token, role: Role) -> Pairs:
        """A name that is also an ordinary word, or an ordinary word that is also a name."""
        if token.seconds is not None:
            return [(token._replace(optional=True), role)]
        if token.word != PLACE:
            return [(token._replace(optional=token.word.isalpha()), role)]
        word = self._random.choices(self._ordinary, cum_weights=self._ordinary_weights)[0]
        article = [(Token("the", "the"), Role.NONE)] * (self._random.random() < 0.5)
        return [*article, (token._replace(word=word, optional=True), role)]


def harmless_usage(sentences: Sequence[Tagged]) -> dict[str, float]:
    """How often each ordinary word occurs per command, in those that are to be obeyed."""
    good = [sentence for sentence in sentences if _OBJECTION_TAGS.isdisjoint(sentence.labels)]
    counts = Counter(token.word for each in good for token in each.tokens if token.word.isalpha())
    return {word: float(f"{count / len(good):.2g}") for word, count in counts.most_common()}
