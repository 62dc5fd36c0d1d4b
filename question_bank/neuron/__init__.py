"""The artificial neuron."""
