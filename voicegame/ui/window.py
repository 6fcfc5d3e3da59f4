"""The window: opens it, maps the stage onto it, and repaints only what has changed."""

import ctypes
import os

import pygame
from pygame import Surface

from voicegame.errors import UserError
from voicegame.sdl import load_sdl
from voicegame.ui.drawing import pictures, theme
from voicegame.ui.drawing.canvas import Canvas, Point, Stamp, covered
from voicegame.ui.drawing.surface_cache import SurfaceCache

SMALLEST = (640, 360)
DESKTOP_SHARE = 0.85
CACHED_SCREENS = 4  # the fullest frame has surfaces for two
CACHE_BYTES = (16_000_000, 96_000_000)  # at least and at most
NO_DISPLAY = (
    "There is no display to open a window on. Start the game from a desktop. These commands need "
    "none: demo, listen, calibrate, devices, doctor, stats and deck."
)


def has_display() -> bool:
    """With no screen SDL falls back to an unseen one, which counts only if it was asked for."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs it
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "voicegame")  # its name in a Linux dock
    try:
        pygame.display.init()
    except pygame.error:
        return False
    unseen = pygame.display.get_driver() in ("offscreen", "dummy", "evdev")
    return not unseen or bool(os.environ.get("SDL_VIDEODRIVER"))


def require_display() -> None:
    if not has_display():
        raise UserError(NO_DISPLAY)


class Window:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        """Raises `UserError` if there is no display."""
        require_display()
        if pygame.display.get_driver() == "x11":
            # X11 takes our pixels as they are. Going through OpenGL only costs time and memory.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        try:
            self._window = pygame.Window(
                "voicegame", size or _comfortable_size(), resizable=True, allow_high_dpi=True
            )
            self._window.get_surface()
        except pygame.error as error:
            raise UserError(f"{NO_DISPLAY} ({error})") from None
        self._sdl = load_sdl()
        self._sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
        self._handle = ctypes.c_void_p(self._sdl.SDL_GetWindowFromID(self._window.id))
        self._window.minimum_size = SMALLEST
        self._window.set_icon(pictures.icon("tomato", 64))
        self._cache = SurfaceCache(CACHE_BYTES[0])
        self._shown: list[Stamp] | None = None
        self._shown_size = (0, 0)
        self._fullscreen = False

    @property
    def surface(self) -> Surface:
        return self._window.get_surface()

    def resize(self, size: tuple[int, int]) -> None:
        self._window.size = size

    def set_fullscreen(self, wanted: bool) -> None:
        if wanted != self._fullscreen:
            self._fullscreen = wanted
            if wanted:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
            self.invalidate()

    def invalidate(self) -> None:
        self._shown = None

    def canvas(self) -> Canvas:
        width, height = self.surface.get_size()
        least, most = CACHE_BYTES
        self._cache.budget = min(max(least, CACHED_SCREENS * 4 * width * height), most)
        scale = min(width / theme.STAGE.width, height / theme.STAGE.height)
        spare = width - scale * theme.STAGE.width, height - scale * theme.STAGE.height
        return Canvas(scale, (spare[0] // 2, spare[1] // 2), self._cache)

    def on_stage(self, mouse: Point) -> Point:
        """The mouse counts in points, of which a dense screen has fewer than pixels."""
        density = self.surface.get_width() / self._window.size[0]
        return self.canvas().to_logical((mouse[0] * density, mouse[1] * density))

    def present(self, stamps: list[Stamp]) -> bool:
        """Show a frame, and say whether it differs from the last."""
        surface = self.surface
        if self._shown is None or self._shown_size != surface.get_size():
            patches = [surface.get_rect()]
        elif stamps == self._shown:
            return False
        else:
            changed = set(stamps).symmetric_difference(self._shown) or set(stamps)
            patches = _merged([covered(stamp) for stamp in changed])
            patches = [patch.clip(surface.get_rect()) for patch in patches]
        areas = [covered(stamp) for stamp in stamps]
        for patch in patches:
            surface.set_clip(patch)
            surface.fill(theme.TABLE)
            for n in patch.collidelistall(areas):
                surface.blit(*stamps[n])
        surface.set_clip(None)
        self._send(patches)
        self._shown, self._shown_size = stamps, surface.get_size()
        return True

    def wait_for_event(self, seconds: float) -> None:
        """Sleep until there is input. pygame's own wait wakes a thousand times a second."""
        self._sdl.SDL_WaitEventTimeout(None, round(1000 * seconds))

    def close(self) -> None:
        self._window.destroy()

    def _send(self, patches: list[pygame.Rect]) -> None:
        """pygame's `flip` would copy the whole window to the screen, for a bar that has moved."""
        numbers = [number for patch in patches if patch for number in patch]
        if numbers:
            rects = (ctypes.c_int * len(numbers))(*numbers)
            self._sdl.SDL_UpdateWindowSurfaceRects(self._handle, rects, len(numbers) // 4)


def _merged(areas: list[pygame.Rect]) -> list[pygame.Rect]:
    patches: list[pygame.Rect] = []
    for area in areas:
        while (touching := area.collidelist(patches)) >= 0:
            area = area.union(patches.pop(touching))
        patches.append(area)
    return patches


def _comfortable_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = DESKTOP_SHARE * min(width / theme.STAGE.width, height / theme.STAGE.height)
    return round(theme.STAGE.width * scale), round(theme.STAGE.height * scale)
