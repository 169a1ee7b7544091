"""Compiled code. Importing any of these modules loads Numba."""
