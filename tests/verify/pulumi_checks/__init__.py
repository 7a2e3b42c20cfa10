"""The outside tools that prove the Pulumi exports: one module for each language.

Each has `check(programs, folder)`. It runs its tools once over all the programs, and notes on each
program what they said about it and, where it can be run, what it asked Pulumi to create.
"""
