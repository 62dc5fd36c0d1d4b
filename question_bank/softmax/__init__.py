"""From scores to probabilities, the cross-entropy loss and its gradient."""
