"""What all players share and nobody may take: the worker, the queues and each player's allowance."""
