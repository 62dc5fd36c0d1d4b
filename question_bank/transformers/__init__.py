"""Patches, tokens and attention."""
