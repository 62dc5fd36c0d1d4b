"""Bayes' rule, naive Bayes and Gaussian class models."""
