"""Fitting a policy to records of hold'em hands."""
