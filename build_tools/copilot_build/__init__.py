"""Builds what the stages need: vectors, exported models and word tables."""
