"""From a class's responses to marks, corrections and statistics."""
