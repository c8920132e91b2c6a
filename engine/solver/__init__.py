"""The solver. All of it but `answers` loads Numba, which the bot's main process must not."""
