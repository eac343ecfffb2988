"""The agent itself, on the standard library alone. See docs/architecture.md."""
