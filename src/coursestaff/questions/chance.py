"""Makes all that is left to chance depend on one number, the salt.

A run is then repeatable, and an answer that depends on chance changes with the salt. That holds
even for a generator that the student seeds, and for the order of a set: nobody can work those out.
"""

import ast
import random
from collections.abc import Callable, Iterator
from itertools import count
from types import ModuleType
from typing import Any

_seed = random.Random.seed
_SET = "@set"  # No Python source can spell this name.


def salt_generators(salt: int) -> None:
    """Seed every generator from the salt, whatever seed it is given."""
    made = count()

    def seed(self: random.Random, a: object = None, version: int = 2) -> None:
        _seed(self, f"{salt} {next(made) if a is None else a}")

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = lambda a=None, version=2: seed(random._inst, a)
    random.seed()


def salt_module(tree: ast.Module, module: ModuleType, salt: int) -> None:
    """With an odd salt, give a module other hashes and addresses, and sets that run backwards."""
    if salt % 2:
        other = {"hash": lambda v: hash((salt, v)), "id": lambda v: hash((salt, id(v)))}
        sets = {"set": _BackwardSet, "frozenset": _BackwardFrozenSet, _SET: _BackwardSet}
        vars(module).update(other, **sets)
        ast.fix_missing_locations(_SetMaker().visit(tree))


def _backward(base: Any) -> type:
    def keeping_order(name: str) -> Callable[..., object]:
        return lambda self, *others: type(self)(getattr(base, name)(self, *others))

    def backwards(self: Any) -> Iterator[object]:
        return iter([*base.__iter__(self)][::-1])

    def pop(self: Any) -> object:
        self.remove(item := next(iter(self), None))
        return item

    names = "__or__ __and__ __sub__ __xor__ union intersection difference copy".split()
    methods = {name: keeping_order(name) for name in names}
    return type(base.__name__, (base,), {**methods, "__iter__": backwards, "pop": pop})


_BackwardSet, _BackwardFrozenSet = _backward(set), _backward(frozenset)


class _SetMaker(ast.NodeTransformer):
    def _wrap(self, node: ast.Set | ast.SetComp) -> ast.expr:
        self.generic_visit(node)
        return ast.copy_location(ast.Call(ast.Name(_SET, ast.Load()), [node], []), node)

    visit_Set = visit_SetComp = _wrap
