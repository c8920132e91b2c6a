"""Queries that only read. They are all of the store that the chat may use."""
