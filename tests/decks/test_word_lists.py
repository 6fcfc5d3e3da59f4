"""Lists and tables without a header, as people type them and as programs export them."""

import random
import re
from pathlib import Path

import pytest

from voicegame.decks import files
from voicegame.decks.emoji import emoji_named
from voicegame.decks.grid import Choices, Role
from voicegame.decks.reading import Changes, draft_of, load_deck
from voicegame.decks.sheet import with_role
from voicegame.decks.sound_alike import sound_alike
from voicegame.decks.text import SEPARATORS
from voicegame.errors import UserError
from voicegame.match.pronunciation import dictionary

GUESS = Choices()
SAVED_BY = Path(__file__).parent / "saved_by"
WORDS = ["pencil", "ruler", "T-shirt", "ice cream", "café", "7", "Monday", "window", "teacher"]
FRENCH = ["le crayon", "la règle", "le maillot", "la glace", "le bistro", "sept", "lundi"]
FRENCH += ["la fenêtre", "la maîtresse"]


def draft(text, choices=GUESS, **changes):
    sheet = files.read_text(text, "The list", choices)
    return draft_of(sheet, "list", Path.cwd(), Changes(**changes))


def cards(text, choices=GUESS):
    found = draft(text, choices)
    assert [problem for problem in found.problems if not problem.warning] == []
    return [(card.item.written, card.item.clue) for card in found.cards if card.playable]


def each(form, between="\n"):
    pairs = enumerate(zip(WORDS, FRENCH, strict=True), 1)
    cells = ({"n": n, "letter": chr(64 + n), "word": w, "clue": clue} for n, (w, clue) in pairs)
    return between.join(map(form.format_map, cells))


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
    "lettered in capitals": each("{letter}.\t{word}"),
    "a worksheet": "Name: ______  Date: ______\n\nSpelling list\n" + each("{n}. {word}"),
    "a heading in German": "Wörter\n" + each("{word}"),
    "a total": each("{word}") + "\nTotal: 9",
    "a farewell": each("{word}") + "\n\nTest on Friday, and good luck!",
    "a header that names more columns than are filled": "word,picture\n" + each("{word}"),
    "columns to practise in": "Word\tLook\tCover\tWrite\n" + each("{word}\t\t\t"),
    "columns of a page": "pencil    ruler   T-shirt\nice cream   café   7\nMonday  window  teacher",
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
    "a word processor's numbers": each("{n}.\t{word} - {clue}"),
    "leaders": each("{word} ........ {clue}"),
    "lined up with tabs": each("{word}\t{clue}").replace("\t", "\t\t", 3),
    "mixed separators": each("{word} - {clue}").replace(" - ", "=", 1).replace(" - ", ": ", 1),
    "quizlet on one line": each("{word},{clue}", ";"),
    "quizlet's page": each("{word}\n{clue}", "\n\n"),
    "old anki": each("{word}\t{clue}<br>[sound:{n}.mp3]"),
    "a pronunciation": each("{word}\t/w\u025c{n}d/\t{clue}"),
    "headings in French": "Anglais;Français\n" + each("{word};{clue}"),
    "headings in a language that is not listed": "Sanat;Käännös\n" + each("{word};{clue}"),
    "more columns": "No.,Word,Meaning,Example\n" + each("{n},{word},{clue},See {word}."),
    "a lesson for each": "Lesson,Word,Clue\n" + each("L{n},{word},{clue}"),
    "a second header": each("{word},{clue}").replace("\n7", "\n\nEnglish,French\n7"),
    "a total": "Word,Clue\n" + each("{word},{clue}") + "\nTotal,9",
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


GROUPS = {"Pets": "dog cat hamster", "Snacks": "pizza bread apple", "Up above": "sun cloud rainbow"}


def grouped(above, form, between="\n", gap="\n"):
    return gap.join(
        above.format(n=n, topic=topic)
        + between.join(form.format(topic=topic, word=word) for word in words.split())
        for n, (topic, words) in enumerate(GROUPS.items(), 1)
    )


WITH_TOPICS = {
    "colons": grouped("{topic}: ", "{word}", ", "),
    "dashes": grouped("{topic} - ", "{word}", ", "),
    "above, with colons": grouped("{topic}:\n", "{word}", gap="\n\n"),
    "above bullets": grouped("{topic}\n", "- {word}"),
    "numbered, above bullets": grouped("{n}. {topic}\n", "- {word}"),
    "after empty lines": grouped("{topic}\n", "{word}", gap="\n\n"),
    "below a title": "My word list\n\n" + grouped("{topic}\n", "{word}", gap="\n\n"),
    "by their capitals": grouped("{topic}\n", "{word}").replace("Snacks", "SNACKS"),
    "decorated": grouped("--- {topic} ---\n", "{word}"),
    "above commas": grouped("{topic}\n", "{word}", ", "),
    "above pairs": "Word,Clue\n" + grouped("{topic},\n", "{word},a kind of {word}"),
    "a column": grouped("", "{topic},{word}"),
    "merged cells": grouped("{topic}", "\t{word}"),
    "first in each row": grouped("{topic},", "{word}", ","),
    "a cell for each": "topic,words\n" + grouped("{topic},", "{word}", "; "),
    "a category for each": "Category,Words\n" + grouped("{topic},", "{word}", "; "),
    "on top": "Pets,Snacks,Up above\ndog,pizza,sun\ncat,bread,cloud\nhamster,apple,rainbow",
}


@pytest.mark.parametrize("how", WITH_TOPICS)
def test_topics_are_found_however_they_are_set_off(how):
    found = draft(WITH_TOPICS[how])
    assert {t.name: " ".join(i.word for i in t.items) for t in found.deck().topics} == GROUPS
    assert all(problem.warning for problem in found.problems)


@pytest.mark.parametrize(
    "text",
    [
        "Wednesday|because|friend|people|February|school|where|their|Christmas|said|was|house",
        "school|food|home|family|music|time|sport|total|name|date|word|units|Year 2|terms",
        "post office|bus|train|lorry||sofa|lamp|rug||garden|tree|grass",
        "Good morning|Open the window, Peter|Yes, I can|Stand up|Hurry up, children|Well, maybe"
        "|Nice to meet you|Ready, steady, go!|Wash your hands",
        "|".join(f"{n} o'clock" for n in range(1, 10)),
    ],
    ids=range(5),
)
def test_words_that_look_like_headings_numbering_or_two_words_stay_whole_cards(text):
    found = draft(text.replace("|", "\n"))
    assert [card.row.word for card in found.cards] == list(filter(None, text.split("|")))
    assert found.problems == () and not any(card.item.also for card in found.cards)


@pytest.mark.parametrize(
    "text",
    [
        "a dog;a cat;an apple;a house\nthe sun;the moon;an egg;a car\na tree;a book",
        "to run,to jump,to swim\nto read,to write,to sing\nto eat,to drink,to sleep",
        "past, present, future\ntoday, tomorrow, yesterday\nsoon, late, early",
        "front, back, left\nright, up, down\ntop, bottom, side\nmiddle",
        "Tyrannosaurus;Triceratops;Stegosaurus;Velociraptor\n"
        "Diplodocus;Brachiosaurus;Iguanodon;Allosaurus\nPterodactyl;Spinosaurus",
        "dog, cat, hamster, fish\npizza, bread, apple\nsun, moon, star\nplease, thank you",
    ],
    ids=range(6),
)
def test_a_list_that_runs_on_over_lines_has_a_card_for_each_word(text):
    assert [word for word, _ in cards(text)] == re.split(r"[,;\n] ?", text)


def test_a_topic_may_list_greetings():
    text = "Pets: dog, cat, fish\nFood: pizza, bread, apple\nGreetings: Hello, goodbye, thank you"
    assert [word for word, _ in cards(text)[-3:]] == ["Hello", "goodbye", "thank you"]


def test_rare_words_are_shouted_and_their_definitions_are_the_clues():
    words = "Tyrannosaurus Triceratops Stegosaurus Velociraptor Diplodocus Brachiosaurus Iguanodon"
    words += " Allosaurus Pterodactyl Spinosaurus"
    pairs = [(word, f"the one that we saw on day {n}") for n, word in enumerate(words.split())]
    assert cards("\n".join(map("\t".join, pairs))) == pairs


def test_a_clue_keeps_its_commas_and_a_note_in_brackets_is_not_shouted():
    rows = ["go (went, gone) - gehen, laufen", "mouse [pl. mice] - Maus", "(to) run - rennen"]
    items = [card.item for card in draft("\n".join([each("{word} - {clue}"), *rows])).cards[-3:]]
    assert [(item.word, item.also, item.clue) for item in items] == [
        ("go", (), "gehen, laufen"),
        ("mouse", (), "Maus"),
        ("run", ("to run",), "rennen"),
    ]


def test_each_row_and_column_that_is_left_out_or_split_is_named():
    text = "Unit 4\nEnglish;Sound;French\n" + each("{word};/x/;{clue}") + "\nTotal;9"
    assert list(map(str, draft(text).problems)) == [
        "row 1: 'Unit 4' is skipped, and is no card.",
        "row 2: 'English, Sound, French' is taken as the headings, and is no card.",
        "row 2: the column 'Sound' is ignored.",
        "row 12: 'Total, 9' is skipped, and is no card.",
    ]
    [problem] = draft(each("{word}") + "\nsofa, couch").problems
    assert str(problem) == "row 10: 'sofa, couch' makes a card of each part."


VERBS = "see saw seen,sing sang sung,give gave given,take took taken,hide hid hidden"
VERBS += ",grow grew grown,throw threw thrown,steal stole stolen,fall fell fallen"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (VERBS.replace(",", "\n").replace(" ", ", "), "could be in column A"),
        (VERBS.replace(",", "\n").replace(" ", " - "), "could be in column A"),
        ("\n".join(f"{n}\t{n * n}" for n in range(1, 12)), "could be in column A"),
        (each("{word} {clue}").replace("ice cream", "ice"), "only a space"),
        ("word,clue\nbits\n" + each("{word},{clue}").replace("\n7", "\nbob\n7"), "could be topics"),
        ("word,clue\n02-Jan,1 of 2\n" + each("{word},{clue}"), "has made a date"),
        (grouped("{topic}\n", "{word}", gap="\n\n").lower(), "could be topics"),
    ],
    ids=range(7),
)
def test_a_weak_guess_is_a_problem_that_names_its_cause(text, cause):
    [problem] = (problem for problem in draft(text).problems if not problem.warning)
    assert cause in problem.message


def test_a_chosen_role_follows_its_heading_when_a_column_is_inserted():
    verbs = ["Verb Past Participle", *VERBS.split(",")]
    sheet = files.read_text("\n".join(verbs).replace(" ", "\t"), "The list", GUESS)
    choices = with_role(sheet, GUESS, 0, Role.CLUE)
    wider = "\n".join(f"x{n} {row}" for n, row in enumerate(verbs)).replace(" ", "\t")
    assert cards(wider.replace("x0", "Note"), choices)[0] == ("saw", "see")


def test_any_plain_list_or_table_of_words_is_read_whole():
    chance = random.Random(1)
    common = [word for word in dictionary() if len(word) > 3 and emoji_named(word)]
    for _ in range(60):
        words = chance.sample(common, chance.randint(9, 30))
        words = list(map(chance.choice([str.lower, str.capitalize]), words))
        mark = chance.choice(["", "{}. ", "- ", "{})\t"])
        between = chance.choice(["", "\t", ",", ";", " - ", " = ", ": "])
        pairs = [(word, f"ü{word[::-1]}".lower() * bool(between)) for word in words]
        lines = [mark.format(n) + between.join(pair) for n, pair in enumerate(pairs, 1)]
        assert cards("\n".join(lines)) == pairs


def test_where_either_column_could_be_the_words_nothing_is_guessed(tmp_path):
    words = "hot cold big small early late fast slow happy sad open shut wet dry old young up down"
    pairs = list(zip(words.split()[::2], words.split()[1::2], strict=True))
    text = "\n".join(map("\t".join, pairs))
    (tmp_path / "opposites.txt").write_text(text)
    with pytest.raises(UserError, match=r"column A \('big'\) or B \('small'\).*word, clue"):
        load_deck(tmp_path / "opposites.txt")
    assert cards(text, Choices(roles={"A": "word"})) == pairs
    assert cards(text, Choices(roles={"B": "word"})) == [pair[::-1] for pair in pairs]
    assert len(cards(text, Choices(roles={"A": "word", "B": "word"}))) == 18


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
        with pytest.raises(UserError, match="has 502 cards, which is too many"):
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
            found = draft(text, Choices(separator=chance.choice(["", "", *SEPARATORS])))
        except UserError:
            continue
        words = [item.word for part in found.parts for topic in part for item in topic.items]
        assert all(words) and len(set(words)) == len(words)
        assert bool(words) != bool(found.lacking)
        played += bool(words)
    assert played > 50
