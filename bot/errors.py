"""Mistakes that are someone's to mend, as opposed to bugs. Each message is shown as it stands."""


class Refusal(Exception):
    """For the player, privately."""


class HostError(Exception):
    """For whoever runs the program: one line, and no traceback."""
