"""The Discord bot and its command line. Internal to freecell-bot."""
