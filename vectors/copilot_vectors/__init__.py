"""The artefacts that stages read, and small shipped tables. See vectors/README.md."""
