"""The steps of a microphone check, as the table sees them."""

from collections.abc import Sequence

from pygame import FRect

from voicegame.audio.calibration.check import MicrophoneCheck, Step
from voicegame.audio.calibration.directions import Bearing
from voicegame.rules.checkout import AISLES
from voicegame.session.ears import Ears
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, split_left, split_top
from voicegame.ui.widgets import Ui

STEPS = {
    None: ("microphone", "Opening this microphone…"),
    Step.QUIET: ("whisper", "Shh! Everybody stay quiet."),
    Step.SHOUT: ("megaphone", "Shout these, one at a time!"),
    Step.AGAIN: ("ear", "Once more: shout the white ones!"),
    Step.LEFT: ("👈", "Lean to the left, and shout!"),
    Step.RIGHT: ("👉", "Now shout from the right!"),
    Step.CHIRP: ("speaker", "Quiet again: here comes a chirp."),
}
WIDELY_APART = 3.0  # in the units of `Bearing.apart`


def draw_step(ui: Ui, check: MicrophoneCheck | None, ears: Ears) -> None:
    step = check.step if check else None
    icon, prompt = STEPS[step]
    has_words = step in (Step.SHOUT, Step.AGAIN)
    has_sides = check and (step is Step.LEFT or check.sides)
    picture, rest = split_top(theme.BODY.inflate(0, -24), 130 if has_words or has_sides else 320)
    title, rest = split_top(rest, 70)
    middle, meter = split_top(rest, -64, 28)
    ui.icon(icon, picture.center, min(picture.height, 260))
    ui.canvas.text(prompt, title, theme.TITLE + 8, bold=True)
    if check is None:
        return
    if has_words:
        for area, word in zip(columns(middle, len(check.words)), check.words, strict=True):
            _draw_word(ui, area, word, word in check.understood)
    elif has_sides:
        draw_sides(ui, centred(middle.center, 800, 150), check.sides)
    ui.meter(centred(meter.center, 560, 52), lambda: ears.level)
    picture, left = split_left(centred(theme.FOOTER.center, 560, 14), 52, 6)
    ui.canvas.bar(left, 1 - round(check.progress, 2), theme.GOLD, theme.PANEL)
    ui.icon("hourglass", picture.center, 40)


def draw_sides(ui: Ui, area: FRect, sides: Sequence[Bearing]) -> None:
    """The shouts from the left and the right, as far apart as the microphones heard them."""
    size = area.height * 0.7
    reach = (area.width - size) / 2 - area.height * 0.15
    ui.canvas.box(area, theme.RAISED, area.height / 2)
    spread, colour = 1.0, theme.GOLD
    if len(sides) == 2:
        apart = sides[0].apart(sides[1])
        spread, colour = min(1.0, apart / WIDELY_APART), theme.GOOD if apart >= 1 else theme.BAD
    if spread * reach > size:
        ui.icon("💻", area.center, size)
    for way, icon in ((-1, "👈"), (1, "👉"))[: len(sides)]:
        centre = area.centerx + way * max(spread * reach, size / 4), area.centery
        ui.canvas.disc(centre, size / 2, colour)
        ui.icon(icon, centre, size * 0.66)


def _draw_word(ui: Ui, area: FRect, word: str, understood: bool) -> None:
    ui.canvas.box(area, theme.GOOD if understood else theme.CREAM, shadow=True)
    picture, name = split_top(area.inflate(-16, -24), -40, 0)
    if word in AISLES:
        ui.canvas.text(str(AISLES.index(word) + 1), picture, 100, theme.INK, bold=True)
    else:
        ui.icon("cart", picture.center, 100)
    ui.canvas.text(word, name, theme.LARGE - 2, theme.INK)
    if understood:
        ui.icon("tick", (area.right - 24, area.top + 24), 44)
