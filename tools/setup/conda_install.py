"""Installs conda-forge packages and their dependencies: conda_install.py FOLDER PACKAGE..."""

import asyncio
import sys

import rattler


async def install(folder: str, *packages: str) -> None:
    records = await rattler.solve(
        ["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, target_prefix=folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(*sys.argv[1:]))
