"""The storefront as a service: HTTP, a chat page and MCP tools."""
