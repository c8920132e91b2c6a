"""A channel's shared game."""
