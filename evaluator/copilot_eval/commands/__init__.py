"""The `copilot` commands that measure: each module parses options and prints tables."""
