"""Everything particular to the Track 4 benchmark: cards, templates, replay and planning."""
