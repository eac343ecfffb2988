"""Commands that belong to the host, and the options that all commands share."""
