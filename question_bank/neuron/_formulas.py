"""The neuron on a formula sheet."""

FORMULAS = {"Neuron": r"a = f(n), \quad n = \sum_j w_j x_j + b"}
