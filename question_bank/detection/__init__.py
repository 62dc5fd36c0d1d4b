"""Object detection: boxes, their overlap, and the scoring of a detector."""
