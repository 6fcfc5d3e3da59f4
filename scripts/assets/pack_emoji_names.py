"""List the English name of each emoji in voicegame/assets/pictures/emoji-names.txt.

python scripts/assets/pack_emoji_names.py CLDR/common

CLDR is Unicode's locale data, release 41, which Debian has as unicode-cldr-core.
"""

import sys
from pathlib import Path
from xml.etree import ElementTree

from voicegame.decks.emoji import NAMES, emoji_svg, name_key

# What a child calls an emoji whose own name is longer, or another's.
EVERYDAY = """
airport🛫 angel👼 angry😠 apple🍎 aeroplane✈ baguette🥖 ball⚽ bath🛁 beach🏖 bee🐝 bike🚲
biscuit🍪 black⚫ blue🔵 blueberry🫐 boat⛵ book📖 boot👢 bottle🍼 bowl🥣 box📦 bridge🌉 brown🟤
bunny🐇 burger🍔 cake🎂 cap🧢 car🚗 cheese🧀 cherry🍒 chick🐥 chocolate🍫 circus🎪 city🏙
clock🕰 clown🤡 coffee☕ computer🖥 corn🌽 couch🛋 cowboy🤠 cup☕ diamond💎 dice🎲 dinosaur🦕
doctor🧑‍⚕ donut🍩 earth🌍 flag🚩 flower🌼 gift🎁 globe🌍 glove🧤 grape🍇 green🟢 hand✋ happy😀
hat🎩 headphones🎧 heart❤ hen🐔 hippo🦛 honey🍯 island🏝 juice🧃 kitten🐈 kiwi🥝 knife🔪
ladybird🐞 ladybug🐞 leaf🍃 lightning⚡ lorry🚛 map🗺 medal🏅 milk🥛 money💰 moon🌙 motorbike🏍
music🎵 needle🪡 nest🪺 orange🍊 pancake🥞 pasta🍝 peanut🥜 pepper🫑 phone📱 piano🎹 plane✈
planet🪐 plant🪴 present🎁 pumpkin🎃 puppy🐕 purple🟣 puzzle🧩 queen👸 rain🌧 red🔴 rhino🦏
rice🍚 road🛣 ruler📏 sad😢 salad🥗 scooter🛴 sheep🐑 shell🐚 shirt👕 shoe👟 smile🙂 snow🌨
sock🧦 sofa🛋 soup🍲 storm⛈ suitcase🧳 sword🗡 tea🍵 teddy🧸 tie👔 tortoise🐢 tree🌳 trousers👖
truck🚚 tv📺 van🚐 water💧 wave🌊 white⚪ wind🌬 wizard🧙 world🌍 yellow🟡
"""
# As words these mean something else, or the drawing has the word on it.
LEFT_OUT = ("cancer", "leo", "mate", "pick", "sake", "om", "middlefinger", "lovehotel", "dvd")


def main() -> None:
    names = {}
    for folder in ("annotationsDerived", "annotations"):
        for note in ElementTree.parse(Path(sys.argv[1], folder, "en.xml")).iter("annotation"):
            name, emoji = (note.text or "").removeprefix("flag: "), note.attrib["cp"]
            if note.get("type") == "tts" and ":" not in name and emoji_svg(emoji):
                names[name_key(name)] = emoji
    for entry in EVERYDAY.split():
        name = entry.encode("ascii", "ignore").decode()
        assert emoji_svg(entry.removeprefix(name)), entry
        names[name] = entry.removeprefix(name)
    lines = [f"{name} {names[name]}" for name in sorted(names.keys() - set(LEFT_OUT))]
    credit = "# From Unicode CLDR 41, with everyday names added. See LICENSE-unicode.txt."
    NAMES.write_text("\n".join([credit, *lines, ""]), encoding="utf-8")
    print(f"{len(lines)} names")


if __name__ == "__main__":
    main()
