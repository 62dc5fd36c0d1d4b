"""What the formats for learning management systems share."""
