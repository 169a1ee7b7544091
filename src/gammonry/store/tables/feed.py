"""Posts, answers and comments."""
