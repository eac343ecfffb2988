"""Small data tables that ship in the wheel. See vectors/README.md."""
