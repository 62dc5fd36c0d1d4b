"""Parameters and operations in convolutional networks."""
