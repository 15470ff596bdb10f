import pytest

from nl_translator_node.durations import read_duration
from nl_translator_node.words import split_words


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Go to the CAFÉ!!", "go to the cafe ."),
        ("don\u2019t", "dont"),
        ("the lab's closed", "the lab s closed"),
        ("lab2, x-ray & room #07", "lab 2 , x ray and room 7"),
        ("twenty-one", "21"),
        ("one hundred and four", "104"),
        ("one oh one", "101"),
        ("two fourteen", "214"),
        ("one, two and three", "1 , 2 and 3"),
        ("second 2nd", "2th 2th"),
        ("a -> b", "a > b"),
    ],
)
def test_spellings_of_the_same_words_get_the_same_keys(text, keys):
    assert " ".join(word.key for word in split_words(text)) == keys


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("30 seconds", 30),
        ("30s", 30),
        ("forty-five secs", 45),
        ("1.5 min", 90),
        (".5 minutes", 30),
        ("a minute", 60),
        ("half a minute", 30),
        ("a minute and a half", 90),
        ("two and a half minutes", 150),
        ("2 minutes and 30 seconds", 150),
        ("1 minute 15", 75),
        ("a quarter of an hour", 900),
        ("one point five hours", 5400),
        (" a hundred and twenty seconds", 120),
    ],
)
def test_a_duration_is_read_whole(text, seconds):
    words = split_words(text)
    assert read_duration(words, 0) == (seconds, len(words))


@pytest.mark.parametrize(
    "text", ["30", "one's", "1,5 minutes", "a few seconds", "5 m", "1:30 minutes", "-5 seconds"]
)
def test_what_is_vague_or_ambiguous_is_no_duration(text):
    assert read_duration(split_words(text), 0) is None
