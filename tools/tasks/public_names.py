"""Lists the library's public names, from clang's syntax tree."""
import json
from pathlib import Path
from typing import Any, Iterator

from .flags import SEPARATE, reading_flags
from .shell import Failure, run

Node = dict[str, Any]

SCOPES = {"NamespaceDecl", "CXXRecordDecl", "EnumDecl"}
TEMPLATES = {"ClassTemplateDecl", "FunctionTemplateDecl", "TypeAliasTemplateDecl", "VarTemplateDecl"}
MEMBERS = {"FunctionDecl", "CXXMethodDecl", "FieldDecl", "VarDecl", "EnumConstantDecl", "TypeAliasDecl"}


def is_internal(namespace: str) -> bool:
    """Headers that may not use `detail` keep their own helpers in a namespace such as `sdl_detail`."""
    return namespace.endswith("detail")


def public_children(node: Node) -> Iterator[Node]:
    is_public = node.get("tagUsed") != "class"
    for child in node.get("inner", []):
        if child.get("kind") == "AccessSpecDecl":
            is_public = child["access"] == "public"
        # A member defined outside its class has been seen inside it.
        elif is_public and not child.get("isImplicit") and "parentDeclContextId" not in child:
            yield child


def names_in(node: Node, scope: str) -> Iterator[str]:
    for child in public_children(node):
        kind, name = child.get("kind"), child.get("name", "")
        if kind in TEMPLATES or child.get("isInline"):
            yield from names_in(child, scope)
        elif kind in SCOPES and not is_internal(name):
            yield from [scope + name] if name else []
            yield from names_in(child, f"{scope}{name}::" if name else scope)
        elif kind in MEMBERS and name and not name.startswith("operator"):
            yield scope + name


def public_names(source: Path) -> set[str]:
    """Those that a file's headers declare, qualified from inside namespace glyphcache."""
    dump = run("clang++", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=glyphcache",
               *reading_flags(), SEPARATE, source)
    # The dump is one object for each time the namespace is opened, each starting at the left margin.
    namespaces = [json.loads(text + "}") for text in dump.split("\n}")[:-1]]
    names = {name for namespace in namespaces for name in names_in(namespace, "")}
    if "Cache" not in names:
        raise Failure("clang's syntax tree was not understood: it shows no Cache")
    return names
