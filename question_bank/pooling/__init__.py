"""Pooling, computed by hand."""
