"""Imports, as a player with the default settings gets them."""

from engine.exchange import reader
from engine.exchange.text import decode


def read_text(pasted, autoplay=True):
    return reader.read_text(pasted, autoplay)


def read_file(data):
    return read_text(decode(data))
