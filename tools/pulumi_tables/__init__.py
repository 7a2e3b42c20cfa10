"""Generates the Pulumi name tables from the pinned SDK packages."""
