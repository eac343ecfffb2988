"""The storefront as a service: an HTTP API, a chat page and widget, and MCP tools."""
