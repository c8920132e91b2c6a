"""/together: one board for a whole channel."""
