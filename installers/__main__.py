"""The part of scripts/package that runs in the build's own environment."""

import sys
from importlib import import_module

from installers.tools import DIST

system = import_module(f"installers.{sys.argv[1]}")
DIST.mkdir(exist_ok=True)
if "--test-only" not in sys.argv:
    system.build()
for package in system.test():
    print(f"{package}: {package.stat().st_size / 10**6:.1f} MB")
