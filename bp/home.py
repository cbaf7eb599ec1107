"""Where the Snakefile, conf/ and data/ are: inside an installed package, or beside a checkout's."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
HOME = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parent
