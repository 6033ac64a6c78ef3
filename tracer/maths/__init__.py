"""Exact numbers, tables of them, decisions on them and formulas about them."""
