"""Boards as pictures and as text. Internal to freecell-bot."""
