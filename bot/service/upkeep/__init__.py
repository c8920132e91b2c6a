"""What the bot does on nobody's request."""
