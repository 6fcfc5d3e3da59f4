"""English plurals and singulars. A form that is no word does no harm: no model knows it."""

_IRREGULAR = (
    ("mouse", "mice"),
    ("goose", "geese"),
    ("foot", "feet"),
    ("tooth", "teeth"),
    ("man", "men"),
    ("child", "children"),
    ("person", "people"),
    ("ox", "oxen"),
    ("cactus", "cacti"),
    ("fungus", "fungi"),
    ("louse", "lice"),
    ("quiz", "quizzes"),
)
_ENDINGS = (
    *_IRREGULAR,
    *((end, f"{end}es") for end in ("s", "x", "z", "ch", "sh", "o")),
    ("y", "ies"),
    ("f", "ves"),
    ("fe", "ves"),
    ("", "s"),
)
_SHORTEST = 3  # letters: "us" is no plural


def other_numbers(word: str) -> list[str]:
    """Whatever could be the plural of `word`, or its singular."""
    word = word.lower()
    forms = [
        word.removesuffix(ending) + other
        for pair in _ENDINGS
        for ending, other in (pair, pair[::-1])
        if word.endswith(ending) and not (ending == "s" and not other and word.endswith("ss"))
    ]
    return [form for form in dict.fromkeys(forms) if len(form) >= _SHORTEST or form == "ox"]
