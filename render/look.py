"""How pictures look to one viewer."""

from typing import NamedTuple

from engine.phrase import Translate
from render.theme import Theme


class Look(NamedTuple):
    theme: Theme
    translate: Translate
    highlights: bool  # of the cards that home needs next, and of each column's last run
