"""The evaluator and the measuring lab."""
