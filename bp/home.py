"""Where the Snakefile, conf/ and data/ are: inside an installed package, or beside a checkout's."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "bundle").is_dir()
HOME = PACKAGE / "bundle" if INSTALLED else PACKAGE.parent
