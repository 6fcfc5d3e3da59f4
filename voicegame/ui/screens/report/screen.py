"""One game's report, with the words to play again and a way to save it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from pygame import FRect

from voicegame.errors import UserError
from voicegame.games.catalogue import GAMES
from voicegame.games.wording import counted
from voicegame.session.evening import Evening
from voicegame.session.report import Report, date_of
from voicegame.session.report_sheets import save_report
from voicegame.storage.sittings import Sitting, forget_sitting
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_left
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks.pages import Pages
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.practice.learn import LearnScreen
from voicegame.ui.screens.report import table
from voicegame.ui.widgets import Ui

DELETE = FRect(theme.HEADER.right - 150, theme.HEADER.top, 150, 50)
HEADING = FRect(theme.MARGIN, 70, 1232, 58)
WORDS = FRect(theme.MARGIN, 132, 1232, 456)
LEGEND = FRect(theme.MARGIN, 594, 1232, 32)
WORDS_ON_A_PAGE = 9

Play = Callable[[Sitting, Sequence[str]], object]


class ReportScreen(Screen):
    """`load` runs in the background. `play` is given the ticked words, once this has closed."""

    def __init__(
        self,
        evening: Evening,
        load: Callable[[], Report | None],
        play: Play,
        may_delete: bool = False,
    ) -> None:
        super().__init__()
        self.evening, self._play, self._may_delete = evening, play, may_delete
        self.report: Report | None = None
        self.chosen: set[str] = set()
        self._pages = Pages(WORDS, 1, WORDS_ON_A_PAGE, 6)
        self._note = "Reading…"
        self._is_saving = False
        evening.in_background(load, self._show)

    def draw(self, ui: Ui) -> None:
        report = self.report
        if report is None:
            ui.header("Report", self.back)
            ui.canvas.text(self._note, theme.BODY, theme.LARGE, theme.MUTED)
            return
        ui.header(report.title, self.back)
        if self._may_delete:
            ui.button(DELETE, "Delete", partial(self._ask_to_delete, report))
        can_play = GAMES[report.sitting.game].uses_deck
        turner, buttons = split_left(theme.FOOTER, 300, 16)
        table.draw_heading(ui, HEADING, report.words, report.players)
        for word, row in self._pages.lay_out(ui, report.words, turner):
            name = word.item.word
            is_chosen = name in self.chosen if can_play else None
            table.draw_word(ui, row, word, report.players, is_chosen)
            if can_play:
                toggle = partial(self.chosen.symmetric_difference_update, {name})
                ui.spot(Spot(f"word {name}", row, toggle), 10)
        date, legend = split_left(LEGEND, 500)
        ui.canvas.text(date_of(report.sitting.at), date, theme.SMALL, theme.MUTED, "left")
        table.draw_legend(ui, legend)
        self._draw_buttons(ui, buttons, report, can_play)

    def _draw_buttons(self, ui: Ui, area: FRect, report: Report, can_play: bool) -> None:
        others, play = split_left(area, -400, 16)
        save, single = columns(others, 2, 16)
        saving = partial(self._save, report)
        ui.button(save if can_play else play, "Save", saving, primary=not self.chosen)
        if not can_play:
            return
        any_chosen = bool(self.chosen)
        ui.button(single, "One by one", partial(self._one_by_one, report), enabled=any_chosen)
        label = f"Play just these ({len(self.chosen)})" if any_chosen else "Tick words to play"
        ui.button(
            play,
            label,
            partial(self._deal, report),
            primary=True,
            enabled=any_chosen,
            size=theme.LARGE,
            name="Play just these",
        )

    def _show(self, loaded: Future[Report | None]) -> None:
        report = loaded.result()
        if report and report.words:
            self.report, self.chosen = report, set(report.hard)
        self._note = "No round of this game is recorded."

    def _chosen_words(self, report: Report) -> list[str]:
        return [word.item.word for word in report.words if word.item.word in self.chosen]

    def _one_by_one(self, report: Report) -> None:
        cards = report.sitting.deck, self._chosen_words(report)
        self.stack.push(LearnScreen(self.evening, cards))

    def _deal(self, report: Report) -> None:
        if len(self.chosen) < GAMES[report.sitting.game].fewest_words:
            self._one_by_one(report)
        else:
            self.stack.close()
            self._play(report.sitting, self._chosen_words(report))

    def _save(self, report: Report) -> None:
        if not self._is_saving:
            self._is_saving = True
            self.evening.in_background(partial(save_report, report), self._tell_where)

    def _tell_where(self, saved: Future[Path]) -> None:
        self._is_saving = False
        try:
            path = saved.result()
            title, message, icon = "Saved", f"“{path.name}” is in\n{path.parent}", "chart"
        except UserError as error:
            title, message, icon = "Not saved", str(error), "warning"
        if self.stack[-1] is self:
            self.stack.push(Dialog(self.evening.ears, title, message, icon=icon))
        else:
            self.evening.tell(message)

    def _ask_to_delete(self, report: Report) -> None:
        def delete() -> None:
            self.evening.jobs.submit(forget_sitting, report.sitting.id)
            self.stack.close()

        rounds = counted(sum(len(word.asks) for word in report.words), "round")
        message = f"Its {rounds} will also leave the players' progress. A saved file stays."
        answers = (("Keep", None), ("Delete it", delete))
        self.stack.push(Dialog(self.evening.ears, "Delete this report?", message, answers))
