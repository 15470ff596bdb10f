import pytest

from nl_translator_node.places import AmbiguousPlace, PlaceMatcher
from nl_translator_node.tokens import to_tokens
from nl_translator_node.vocabulary import dictionary
from nl_translator_node.words import split_words
from wayword_core.world import proposition_of

NAMES = [
    ["Lab 1"],
    ["Lab 2"],
    ["north corridor"],
    ["east corridor"],
    ["Dr. Li's Café"],
    ["living room", "lounge"],
    ["kitchen"],
    ["kitchen store"],
    ["first aid room"],
    ["bus stop"],
    ["research and development"],
    ["advanced materials testing hall"],
    ["ballroom"],
    ["3rd floor"],
    ["Room 101"],
    ["nephrology"],
    ["loading dock"],
    ["会议室"],
]
MATCHER = PlaceMatcher({proposition_of(names[0]): names for names in NAMES}, dictionary().rows)


def found(text):
    words = split_words(text)
    tokens = to_tokens(words, MATCHER.find(words), {})
    return [MATCHER.proposition(token.mention, token.said) for token in tokens if token.mention]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("the LOUNGE", "living_room"),
        ("livingroom", "living_room"),
        ("the living area", "living_room"),
        ("dr lis cafe", "dr_lis_cafe"),
        ("Doctor Li\u2019s Café", "dr_lis_cafe"),
        ("Dr. Li's Café", "dr_lis_cafe"),
        ("the kitchn", "kitchen"),
        ("the nroth coridor", "north_corridor"),
        ("lab two", "lab_2"),
        ("lab number 2", "lab_2"),
        ("labs 1 and 2", "lab_1 lab_2"),
        ("the north and east corridors", "north_corridor east_corridor"),
        ("third floor", "3rd_floor"),
        ("room one oh one", "room_101"),
        ("the materials testing hall", "advanced_materials_testing_hall"),
        ("advanced materials stress testing hall", "advanced_materials_testing_hall"),
        ("kitchen store then kitchen", "kitchen_store kitchen"),
        ("first the first aid room", "first_aid_room"),
        ("stop at the bus stop", "bus_stop"),
        ("research & development and the kitchen", "research_and_development kitchen"),
        ("the kitchen's closed", "kitchen"),
        ("lab 1 (lab)", "lab_1"),
        ("go to 会议室", "会议室"),
    ],
)
def test_names_are_found_as_people_write_them(text, places):
    words = split_words(text)
    tokens = to_tokens(words, MATCHER.find(words), {"first": 0.1, "stop": 0.1})
    named = [MATCHER.proposition(token.mention, token.said) for token in tokens if token.mention]
    assert named == places.split()


@pytest.mark.parametrize(
    "text", ["lab 3", "lab 12", "the bathroom", "neurology", "room 102", "unloading dock"]
)
def test_a_near_name_is_never_taken_for_a_known_one(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "candidates"),
    [
        ("the lab", ("Lab 1", "Lab 2")),
        ("the south corridor", ("north corridor", "east corridor")),
        ("the dock", ("loading dock",)),
    ],
)
def test_part_of_a_name_asks_which(text, candidates):
    with pytest.raises(AmbiguousPlace) as refusal:
        found(text)
    assert refusal.value.candidates == candidates
    assert all(name in refusal.value.reason for name in candidates)


def test_an_unknown_name_lists_the_nearest():
    assert "nearest known names: ballroom" in MATCHER.unknown("bathroom").reason
