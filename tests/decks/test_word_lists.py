"""Lists and tables without a header, as people type them and as programs export them."""

import random
from pathlib import Path

import pytest

from voicegame.decks import files
from voicegame.decks.reading import Changes, draft_of, load_deck
from voicegame.decks.sound_alike import sound_alike
from voicegame.errors import UserError
from voicegame.match.pronunciation import dictionary

SAVED_BY = Path(__file__).parent / "saved_by"
WORDS = ["pencil", "ruler", "T-shirt", "ice cream", "café", "7", "Monday", "window", "teacher"]
FRENCH = ["le crayon", "la règle", "le maillot", "la glace", "le bistro", "sept", "lundi"]
FRENCH += ["la fenêtre", "la maîtresse"]


def draft(text, way="", **changes):
    sheet = files.pick(files.read_text(text, "The list"), way)
    assert sheet, "it could be read in several ways"
    return draft_of(sheet, "list", Path.cwd(), Changes(**changes))


def cards(text, way=""):
    found = draft(text, way)
    assert [problem for problem in found.problems if not problem.warning] == []
    return [(card.item.written, card.item.clue) for card in found.cards if card.playable]


def each(form, between="\n"):
    pairs = enumerate(zip(WORDS, FRENCH, strict=True), 1)
    return between.join(form.format(n=n, word=word, clue=clue) for n, (word, clue) in pairs)


LISTS = {
    "lines": each("{word}"),
    "old mac lines": each("{word}", "\r"),
    "empty lines between": each(" {word} ", "\r\n\r\n"),
    "commas": each("{word}", ", "),
    "commas alone": each("{word}", ","),
    "a sentence": ", ".join(WORDS[:-1]) + ", and teacher.",
    "commas over lines": "pencil, ruler, T-shirt,\nice cream, café, 7,\nMonday, window, teacher",
    "a comma after each": each("{word},"),
    "semicolons": each("{word}", "; "),
    "one row of a sheet": each("{word}", "\t"),
    "quoted": each('"{word}"'),
    "numbered": each("{n}. {word}"),
    "numbered with brackets": each("{n}) {word}"),
    "numbered on one line": each("{n}. {word}", " "),
    "numbered by a word processor": each("{n}.\t{word}"),
    "a column of numbers": each("{n},{word}"),
    "dashes": each("- {word}"),
    "stars": each("* {word}"),
    "bullets": each("•\t{word}"),
    "a word processor's own bullets": each("\uf0b7\t{word}"),
    "a heading": "Words\n" + each("{word}"),
    "a title": "Week 3 spellings\n" + each("{word}"),
    "a title set off": "Mrs Green's class\n\n" + each("{word}"),
    "a title with a colon": "To learn:\n" + each("- {word}"),
    "a title before commas": "This week: " + each("{word}", ", "),
    "copied from a chat": "```\n" + each("{n}. **{word}**") + "\n```",
    "a remark on each": each("{word},done"),
    "a word twice": each("{word}") + "\npencil",
}
TABLES = {
    "quizlet": each("{word}\t{clue}"),
    "quizlet, the other way round": each("{clue}\t{word}"),
    "quizlet with commas": each("{word},{clue}"),
    "semicolons": each("{clue};{word}"),
    "dashes": each("{word} - {clue}"),
    "bullets and long dashes": each("- {word} \u2013 {clue}"),
    "equals": each("{n}. {word} = {clue}"),
    "colons": each("{word}: {clue}"),
    "numbered": each("{n}\t{word}\t{clue}"),
    "a chat's table": "| Word | French |\n|---|---|\n" + each("| {word} | {clue} |"),
    "anki, after an empty row": "#separator:tab\n\t\n#html:true\n" + each("<i>{word}</i>\t{clue}"),
    "a header": "clue,word\n" + each("{clue},{word}"),
    "a translation": "Word;Translation\n" + each("{word};{clue}"),
    "languages on top": "French\tEnglish\n" + each("{clue}\t{word}"),
    "a title and headings": "Unit 4\nTerm,Definition\n" + each("{word},{clue}"),
}


@pytest.mark.parametrize("how", LISTS)
def test_a_list_gives_the_same_cards_however_it_was_typed(how):
    assert cards(LISTS[how]) == [(word, "") for word in WORDS]


@pytest.mark.parametrize("how", TABLES)
def test_two_columns_are_words_and_their_clues(how):
    assert cards(TABLES[how]) == list(zip(WORDS, FRENCH, strict=True))


@pytest.mark.parametrize("form", ["{} ", "{}\n"])
def test_words_with_only_spaces_or_bare_numbers_are_a_list(form):
    words = ["one", "word", "answer", "question", "list", "term", "front", "back", "picture"]
    text = "".join(form.format(f"{n} " * ("\n" in form) + w) for n, w in enumerate(words, 1))
    assert [word for word, _ in cards(text)] == words


def test_a_list_may_have_the_names_of_columns_among_its_words():
    text = "sum, word, clue, picture, hint, group, answer, also, theme"
    assert [word for word, _ in cards(text)] == text.split(", ")


@pytest.mark.parametrize("name", ["anki-notes.txt", "anki-cards.txt"])
def test_ankis_export_is_read_without_its_markup(name):
    clues = {item.word: item.clue for item in load_deck(SAVED_BY / name).items}
    assert len(clues) == 9
    assert (clues["dog"], clues["cat"], clues["bread"]) == ("der Hund", "die Katze", 'das "Brot"')
    assert clues["salt and pepper"] == "Salz & Pfeffer"


def test_a_quizlet_definition_keeps_its_marks():
    definitions = ['"Woof", it says', "<b> is less than c", '"Never closed', "a, b; c | d = e"]
    text = "\n".join(f"{word}\t{definitions[n % 4]} {n}" for n, word in enumerate(WORDS))
    assert cards(text) == [(word, f"{definitions[n % 4]} {n}") for n, word in enumerate(WORDS)]


@pytest.mark.parametrize("form", ["{a} x 7 = {b}", "{a} x 7,{b}", "{b}\t{a} x 7"])
def test_a_sum_is_the_clue_and_its_answer_the_word(form):
    text = "\n".join(form.format(a=a, b=7 * a) for a in range(1, 11))
    assert cards(text) == [(str(7 * a), f"{a} x 7") for a in range(1, 11)]


def test_sums_with_one_answer_share_a_card():
    text = "\n".join(f"{a} - {b} = {a - b}" for a in range(10, 19) for b in (1, 2))
    assert dict(cards(text))["9"] == "10 - 1\n11 - 2"


@pytest.mark.parametrize(
    "text",
    [
        "Pets: dog, cat, hamster\nFood: pizza, bread, apple\nSky: sun, cloud, rainbow",
        "Pets:\ndog\ncat\nhamster\n\nFood:\npizza\nbread\napple\n\nSky:\nsun\ncloud\nrainbow",
        "Pets\n- dog\n- cat\n- hamster\nFood\n- pizza\n- bread\n- apple\n"
        "Sky\n- sun\n- cloud\n- rainbow",
        "Pets,dog\nPets,cat\nPets,hamster\nFood,pizza\nFood,bread\nFood,apple\nSky,sun\nSky,cloud\n"
        "Sky,rainbow",
        "Pets\tdog\n\tcat\n\thamster\nFood\tpizza\n\tbread\n\tapple\nSky\tsun\n\tcloud\n\trainbow",
    ],
    ids=range(5),
)
def test_topics_are_found_without_a_header(text):
    topics = {t.name: " ".join(i.word for i in t.items) for t in draft(text).deck().topics}
    expected = {"Pets": "dog cat hamster", "Food": "pizza bread apple", "Sky": "sun cloud rainbow"}
    assert topics == expected


def test_where_either_column_could_be_the_words_nothing_is_guessed(tmp_path):
    words = "hot cold big small early late fast slow happy sad open shut wet dry old young up down"
    pairs = list(zip(words.split()[::2], words.split()[1::2], strict=True))
    text = "\n".join(map("\t".join, pairs))
    (tmp_path / "opposites.txt").write_text(text)
    with pytest.raises(UserError, match=r"(?s)several ways.*'hot'.*'cold'.*word, clue"):
        load_deck(tmp_path / "opposites.txt")
    assert cards(text, "column 1") == pairs
    assert cards(text, "column 2") == [pair[::-1] for pair in pairs]
    assert len(cards(text, "list")) == 18


def test_a_short_list_says_how_many_more_it_needs():
    with pytest.raises(UserError, match="needs 4 more words"):
        draft("\n".join(WORDS[:5])).deck()


def test_words_that_sound_alike_get_different_colours():
    text = "cat, bat, hat, mat, rat, their, there, they're, elephant, window, pencil, banana, "
    deck = draft(text + "its, it's, umbrella, teacher").deck()
    colour = {item.word: topic.name for topic in deck.topics for item in topic.items}
    assert len({colour[word] for word in ("cat", "bat", "hat", "mat", "rat")}) == 5
    assert colour["their"] != colour["there"] and colour["its"] != colour["it's"]


@pytest.mark.parametrize("count", [9, 10, 20, 22, 49, 50, 99, 500])
def test_any_list_is_dealt_whole_into_parts_that_can_be_played(count):
    words = random.Random(count).sample([w for w in dictionary() if len(w) > 6], count)
    found = draft("\n".join(words))
    decks = [found.deck(n) for n in range(len(found.parts))]
    assert sorted(item.word for deck in decks for item in deck.items) == sorted(words)
    assert len(decks) == -(-count // 49)
    for topic in (topic for deck in decks for topic in deck.topics):
        assert 3 <= len(topic.items) <= 7
        names = [item.word for item in topic.items]
        assert not any(sound_alike(a, b) for a in names for b in names if a != b)
    assert all(3 <= len(deck.topics) <= 7 for deck in decks)


def test_a_list_past_the_limit_is_refused():
    for between in (",", "\n"):
        with pytest.raises(UserError, match="more than 500"):
            draft(between.join(f"w{n}" for n in range(502)))


def test_what_the_cards_show_can_be_chosen():
    def shown(shows):
        items = {card.item.word: card.item for card in draft(TABLES["quizlet"], shows=shows).cards}
        return [(item.picture, item.clue, item.secret) for item in (items["pencil"], items["7"])]

    assert shown("") == shown("clue") == [("", "le crayon", True), ("", "sept", True)]
    assert shown("picture") == [("✏", "", True), ("", "sept", True)]
    assert shown("word") == [("✏", "", False), ("", "", False)]


def test_a_card_that_cannot_hide_its_word_among_others_that_do_is_marked():
    [problem] = draft(TABLES["quizlet"] + "\nglobe").problems
    assert (problem.row, problem.label, problem.warning) == (10, "Shows its word", True)


def test_a_word_gets_the_emoji_of_its_name_and_no_other():
    text = "Dogs, apple, t shirt, piñata, France, glass, it, because, short"
    pictures = [card.item.picture for card in draft(text).cards]
    assert pictures == ["🐕", "🍎", "👕", "🪅", "🇫🇷", "", "", "", ""]


def test_any_mangled_list_gives_cards_or_a_message():
    chance, played = random.Random(1), 0
    for _ in range(500):
        text = chance.choice([*LISTS.values(), *TABLES.values()])
        for _ in range(chance.randint(1, 12)):
            at = chance.randrange(len(text) + 1)
            text = (
                text[:at]
                + chance.choice('",;|\n\t:-=.(#1 \0')
                + text[at + chance.choice([0, 1, 40]) :]
            )
        try:
            sheets = files.read_text(text, "The list")
        except UserError:
            continue
        for found in (draft_of(sheet, "list", Path.cwd(), Changes()) for sheet in sheets):
            words = [item.word for part in found.parts for topic in part for item in topic.items]
            assert all(words) and len(set(words)) == len(words)
            assert bool(words) != bool(found.lacking)
            played += bool(words)
    assert played > 50
