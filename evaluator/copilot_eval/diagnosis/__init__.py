"""Where an agent loses score, and how much of that any agent would lose."""
