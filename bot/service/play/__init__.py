"""Dealing a game, and playing on it."""
