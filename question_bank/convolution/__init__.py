"""Convolution and image filters, computed by hand."""
