"""What users ask for. Each job composes the layers below, and is part of the public API."""
