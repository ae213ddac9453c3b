"""The games that Duelhall plays."""

from rules.core.game import AnyGame
from rules.core.layouts import Layout
from rules.core.lessons import Lesson
from rules.vcard import lesson as vcard_lesson
from rules.vcard import sandbox as vcard_sandbox
from rules.vcard.game import VCARD
from rules.waifur import lesson as waifur_lesson
from rules.waifur import sandbox as waifur_sandbox
from rules.waifur.game import WAIFUR

GAMES: dict[str, AnyGame] = {game.key: game for game in (VCARD, WAIFUR)}
LESSONS: dict[str, Lesson] = {each.game.key: each for each in (vcard_lesson.LESSON, waifur_lesson.LESSON)}
LAYOUTS: dict[str, Layout] = {VCARD.key: vcard_sandbox.LAYOUT, WAIFUR.key: waifur_sandbox.LAYOUT}
