"""The forward pass of a small CNN, computed by hand."""
