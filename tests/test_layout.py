"""The server's packages import one way, as docs/architecture.md says."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

SERVER = Path(__file__).parents[1] / "server"
# Each may import those before it.
LAYERS = [
    *("errors", "complaints", "rules", "labels", "sheets", "odds", "protocol", "ledger", "cards"),
    *("referee", "games", "script", "practice", "install", "package", "store_python"),
    *("web", "cli", "__main__"),
]
MODULES = {
    ".".join(path.relative_to(SERVER).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in SERVER.rglob("*.py")
}


def imports(tree, at_run_time):
    """Heft's own modules that this one imports."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from {name if name in MODULES else node.module for name in names} & MODULES.keys()
        elif isinstance(node, ast.Import):
            yield from {alias.name for alias in node.names} & MODULES.keys()
        elif not (at_run_time and "TYPE_CHECKING" in ast.dump(getattr(node, "test", ast.Pass()))):
            yield from imports(node, at_run_time)


def layer(module):
    package = module.split(".")[1:2]
    return LAYERS.index(package[0]) if package else -1


def test_no_module_imports_itself_by_any_road():
    graph = {name: set(imports(tree, at_run_time=True)) for name, tree in MODULES.items()}
    assert "heft.referee.world" in graph["heft.referee.referee"]
    TopologicalSorter(graph).prepare()


def test_no_package_imports_a_later_one():
    upward = [
        (name, imported)
        for name, tree in MODULES.items()
        for imported in imports(tree, at_run_time=False)
        if layer(imported) > layer(name)
    ]
    assert upward == []


def test_a_migration_imports_none_of_todays_code():
    migrations = [name for name in MODULES if name.startswith("heft.ledger.migrations.")]
    assert migrations
    assert [one for name in migrations for one in imports(MODULES[name], at_run_time=False)] == []


def public_types(tree):
    """The classes and type aliases of a module."""
    classes = [node.name for node in tree.body if isinstance(node, ast.ClassDef)]
    assigned = [ast.unparse(node.targets[0]) for node in tree.body if isinstance(node, ast.Assign)]
    return [name for name in classes + assigned if name[0].isupper() and not name.isupper()]


def test_a_public_type_name_has_one_meaning():
    homes = defaultdict(list)
    # Each migration stands alone, so it repeats what it needs.
    for name in (one for one in MODULES if not one.startswith("heft.ledger.migrations.")):
        for declared in public_types(MODULES[name]):
            homes[declared].append(name)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}
