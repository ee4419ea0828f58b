"""Where both of a package's programs begin. They differ in their names."""

import sys
from pathlib import Path

from ui.cli import main, window_main

sys.exit(window_main() if "window" in Path(sys.executable).stem else main())
