"""The storefront in a terminal."""
