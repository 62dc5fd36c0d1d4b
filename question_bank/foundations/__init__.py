"""Why vision is learned from data, and the families of models that learn it."""
