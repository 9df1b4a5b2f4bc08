"""Compares how real text is cut up with how other libraries do it, on the translations in Debian's packages."""
import gettext
import tempfile
from pathlib import Path

from .flags import base_flags, library_flags, link_flags
from .packages import CACHE, has_library, install, install_from_conda, packages_of, unpack_from_debian
from .shell import SCRATCH, Failure, empty_folder, run, say, show

LANGUAGES = ("am ar bn bg cs de dz el es fa fi fr gu he hi hu hy ja ka km kn ko ml mr my ne or pa pl ru si ta te th tr "
             "ug uk ur vi zh_CN zh_TW").split()
CORPUS = CACHE / "translations"


def lines_in(catalogue: Path) -> set[str]:
    with catalogue.open("rb") as file:
        messages: dict[object, str] = vars(gettext.GNUTranslations(file))["_catalog"]
    # The message with an empty key is the file's header.
    return {line for key, message in messages.items() if key for line in message.split("\n") if line}


def corpus(languages: list[str]) -> list[Path]:
    """A UTF-8 file for each language, named after it, with each line of its messages once."""
    paths = {language: CORPUS / f"{language}.txt" for language in LANGUAGES}
    if not all(path.is_file() for path in paths.values()):
        say(f"Gathering translations into {CORPUS}")
        empty_folder(CORPUS)
        # Unpacked and not installed, since many systems tell dpkg to leave translations out.
        with tempfile.TemporaryDirectory() as scratch:
            unpack_from_debian(sorted(packages_of("translations")), Path(scratch))
            for language, path in paths.items():
                lines = set().union(*map(lines_in, Path(scratch).glob(f"usr/share/locale/{language}/*/*.mo")))
                if not lines:
                    raise Failure(f"the packages have no translations into {language}")
                path.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
    return [paths[language] for language in languages]


def compare(name: str, libraries: list[str], texts: list[Path]) -> bool:
    """Builds tests/tools/NAME.cpp and runs it on the texts. Returns whether it found all as it should be."""
    program = empty_folder(SCRATCH / name) / name
    run("g++", "-O2", *base_flags(), *library_flags(*libraries), f"tests/tools/{name}.cpp", "-o", program,
        *link_flags(*libraries))
    try:
        show(program, *texts)
    except Failure:
        return False
    return True


def compare_text(languages: list[str]) -> None:
    install("compare-text")
    install_from_conda("icu")
    texts = corpus(languages)
    agreed = {"HarfBuzz": compare("compare_shaping", ["harfbuzz", "fribidi"], texts)}
    if has_library("icu"):
        agreed["ICU"] = compare("compare_breaks", ["icu"], texts)
    else:
        say("skipped: the comparison with ICU (needs ICU 78, through micromamba)")
    if others := [library for library, same in agreed.items() if not same]:
        raise Failure("glyphcache differs from " + " and ".join(others))
