"""Puts source files several to a unit, since most of a compiler's or a linter's time goes on their headers."""
import re
import sys
from pathlib import Path

from .shell import read, run

# What shows that a file cannot stand in a namespace beside others.
NEEDS_FILE_SCOPE = re.compile(r'^(#define|#undef|extern "C"|template <>)|operator new|host_macros'
                              r"|backends/(sdl3|opengl|vulkan|direct3d11)|GLYPHCACHE_HAS_SDL", re.MULTILINE)
FILES_IN_UNIT = 12


def units_of(sources: list[Path], folder: Path) -> dict[Path, list[Path]]:
    """Each file to compile, and the sources that it holds. Those that hold several are written into the folder."""
    alone = [source for source in sources if NEEDS_FILE_SCOPE.search(read(source))]
    together = [source for source in sources if source not in alone]
    groups = {folder / f"group_{at // FILES_IN_UNIT}.cpp": together[at:at + FILES_IN_UNIT]
              for at in range(0, len(together), FILES_IN_UNIT)}
    for unit, group in groups.items():
        run(sys.executable, "tools/together.py", unit, *group)
    return groups | {source: [source] for source in alone}
