"""Imports, as a player with the default settings gets them."""

from bot.model.vocabulary import moves_in_english
from engine.exchange import reader


def read_text(pasted, autoplay=True):
    return reader.read_text(pasted, autoplay, moves_in_english)
