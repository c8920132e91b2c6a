"""Hints, reviews, best lines and exercises, and bringing games in and out."""
