"""Simulated shoppers. Each keeps what it wants apart from how it says so."""
