"""Accuracy, confusion matrices, thresholds and cross-validation."""
