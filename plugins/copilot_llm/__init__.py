"""The llm stage: maps paraphrases onto the catalog's own strings."""
