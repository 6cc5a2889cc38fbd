"""Installs a conda-forge package and its dependencies: conda_install.py FOLDER PACKAGE"""

import asyncio
import sys

import rattler


async def install(folder: str, package: str) -> None:
    records = await rattler.solve(
        ["conda-forge"], [package], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, target_prefix=folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(*sys.argv[1:]))
