"""Dailies, challenges, races and events, and a server's daily post."""
