"""Output sizes in convolutional networks."""
