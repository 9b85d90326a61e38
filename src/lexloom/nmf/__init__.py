"""Non-negative matrix factorisation: X ≈ W H. Inside, H is kept transposed, like W."""
