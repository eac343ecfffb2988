"""Readers for store exports and plain tables."""
