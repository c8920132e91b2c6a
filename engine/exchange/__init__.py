"""Boards and solutions as text, to and from other programs."""
