"""Writes the Pulumi name tables: python -m tools.pulumi_tables SITE_PACKAGES

SITE_PACKAGES holds the pinned `pulumi-azure-native` and `pulumi-azure`. The format is described
beside its reader, in crates/providers/src/pulumi/sdk.rs.
"""

import argparse
from pathlib import Path

from .sdk import read
from .selection import CLASSIC, NATIVE
from .table import TABLES, render


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site_packages", type=Path)
    site_packages = parser.parse_args().site_packages
    for selection in (NATIVE, CLASSIC):
        text = render(read(site_packages, selection), selection)
        (TABLES / f"{selection.table}.txt").write_text(text)


if __name__ == "__main__":
    main()
