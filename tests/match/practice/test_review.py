from voicegame.match.practice.review import Weak, weak_words
from voicegame.match.practice.scores import Attempt


def right(word, seconds):
    return Attempt(word, word, True, seconds)


def test_the_most_missed_come_first_and_then_the_slowest():
    attempts = [right(word, 1.0) for word in "abcdefg"] + [right("slow", 2.5), right("slower", 3.0)]
    attempts += [Attempt("once", "a", False, 1.0), *[Attempt("twice", None, False, None)] * 2]
    assert weak_words([*attempts, right("twice", 1.0), right("slow", 2.2)]) == [
        Weak("twice", 2, None), Weak("once", 1, None), Weak("slower", 0, 3.0), Weak("slow", 0, 2.5),
    ]  # fmt: skip


def test_slow_is_judged_against_the_players_own_pace_within_limits():
    def slow(usual, seconds):
        return bool(weak_words([right("a", usual), right("b", usual), right("c", seconds)]))

    assert [slow(0.5, 1.9), slow(2.2, 3.0), slow(2.2, 3.5), slow(3.5, 4.1)] == [0, 0, 1, 1]
