"""Typed attributes, read the same way from listings and from messages."""
