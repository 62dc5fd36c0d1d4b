"""The layout of papers and keys, shared by PDF and HTML."""
