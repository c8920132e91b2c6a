"""Imports, as a player with the default settings gets them."""

from engine.exchange import reader


def read_text(pasted, autoplay=True):
    return reader.read_text(pasted, autoplay)
