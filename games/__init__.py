import sys

from games.old_paths import Finder

sys.meta_path.insert(0, Finder())
