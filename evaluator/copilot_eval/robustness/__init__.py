"""The same sessions in other words, with other cards, or with a real change of mind."""
