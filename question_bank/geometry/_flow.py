"""The optical-flow constraint, as questions state it."""

CONSTRAINT = "I_x u + I_y v + I_t = 0"
FORMULAS = {"Optical-flow constraint": CONSTRAINT}
WRONG_SIGN = "Did not change the sign of the temporal derivative when moving it across."
