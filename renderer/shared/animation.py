"""A whole match as a GIF, which every client plays."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image

from renderer.drawing.canvas import BOARD_WIDTH, LEGIBLE, Box
from renderer.drawing.fonts import uncluttered
from renderer.drawing.picture import Picture
from renderer.drawing.text import clipped, wrapped, write
from renderer.drawing.theme import GOLD, NIGHT, WHITE
from renderer.shared.painter import Painter

MOST_FRAMES = 100
_CAPTION = Box(14, 0, BOARD_WIDTH - 28, 72)
_MILLISECONDS, _KEY_MILLISECONDS, _LAST_MILLISECONDS = 1200, 2500, 5000
_SAMPLES = 4


class TooLargeError(Exception):
    pass


class Shot(NamedTuple):
    board: Any
    caption: str
    key: bool
    """An important frame: it is shown longer, and dropped last."""


def _thinned(shots: Sequence[Shot], most: int) -> list[int]:
    """The indexes of the frames to keep: the last, then the key ones, then the rest, evenly spread."""
    kept = {len(shots) - 1}
    for key in (True, False):
        places = [at for at, shot in enumerate(shots[:-1]) if shot.key == key]
        room = min(len(places), most - len(kept))
        kept |= {places[n * len(places) // room] for n in range(room)}
    return sorted(kept)


def _drawn(painter: Painter[Any, Any], shot: Shot, names: tuple[str, ...], height: int = 0) -> Image.Image:
    board = painter.board_image(shot.board, names)
    image = Image.new("RGB", (BOARD_WIDTH, height or _CAPTION.height + board.height), NIGHT)
    room = image.height - _CAPTION.height
    if board.height > room:
        board = board.resize((BOARD_WIDTH * room // board.height, room))
    image.paste(board, ((BOARD_WIDTH - board.width) // 2, _CAPTION.height))
    words = wrapped(clipped(" ".join(uncluttered(shot.caption).split()), 200), _CAPTION.size, 28, LEGIBLE)
    write(image, words, _CAPTION, GOLD if shot.key else WHITE)
    return image


def animation(
    painter: Painter[Any, Any], shots: Sequence[Shot], names: tuple[str, ...], most_bytes: int
) -> Picture:
    """Halves the number of frames until the file fits."""
    samples = [_drawn(painter, shots[n * len(shots) // _SAMPLES], names) for n in range(_SAMPLES)]
    width, height = samples[0].width, max(sample.height for sample in samples)
    strip = Image.new("RGB", (width, height * _SAMPLES))
    for n, sample in enumerate(samples):
        strip.paste(sample, (0, n * height))
    # One palette and no dither leave a frame equal to the last wherever nothing moved, and GIF skips that.
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
    frames: dict[int, Image.Image] = {}
    most = MOST_FRAMES
    while most:
        places = _thinned(shots, most)
        for at in (at for at in places if at not in frames):
            drawn = _drawn(painter, shots[at], names, height)
            frames[at] = drawn.quantize(palette=palette, dither=Image.Dither.NONE)
        times = [_KEY_MILLISECONDS if shots[at].key else _MILLISECONDS for at in places[:-1]]
        first, *rest = (frames[at] for at in places)
        file = BytesIO()
        first.save(
            file, "GIF", save_all=True, append_images=rest, duration=[*times, _LAST_MILLISECONDS], loop=0
        )
        if file.tell() <= most_bytes:
            return Picture(
                file.getvalue(), "gif", clipped(f"The match, move by move. {shots[-1].caption}", 1024)
            )
        most = len(places) // 2
    raise TooLargeError
