"""The `serve` and `mcp` commands."""
