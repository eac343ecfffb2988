"""Follows a catalog file as it changes.

One `Watcher` for each server builds and checks every new version, and publishes a `Verdict`.
One `LiveCatalog` in each worker then opens the version that passed, from the warm cache.
"""
