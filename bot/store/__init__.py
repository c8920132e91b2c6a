"""What is stored. Each function is one use case, with at most one write transaction."""
