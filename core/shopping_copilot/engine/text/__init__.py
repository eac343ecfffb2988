"""Words: how text becomes terms, and what the engine knows of English."""
