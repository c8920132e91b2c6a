"""Players and servers: their settings, and the data that is kept about them."""
