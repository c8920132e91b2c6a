"""The kinds of game. Each game has one mode, which decides all that sets it apart."""
