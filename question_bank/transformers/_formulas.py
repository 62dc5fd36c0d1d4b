"""What a formula sheet says about attention."""

FORMULAS = {"Attention": r"\mathrm{softmax}(Q K^\top / \sqrt{d}) \, V"}
