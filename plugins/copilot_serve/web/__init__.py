"""The HTTP side: routes, the guards around them, and the page's files."""
