"""The built-in topics. Each folder holds its templates (Python) and its concept questions (TOML).

The modules beside the folders hold givens and wording that several topics share.
"""
