"""What players see and do in Discord."""
