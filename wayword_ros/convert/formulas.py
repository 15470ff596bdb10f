"""Syntax trees."""

from wayword import msg

from wayword_core.contracts import Intent, Translation
from wayword_core.errors import FormulaError
from wayword_core.formula import Formula, Op, Window, parse

MAX_NODES = 10_000

_OPS = {getattr(msg.SyntaxNode, op.name): op for op in Op}
_INTENTS = {getattr(msg.SyntaxTree, intent.name): intent for intent in Intent}


def from_formula(formula: Formula) -> msg.SyntaxTree:
    nodes: list[msg.SyntaxNode] = []

    def add(part: Formula) -> int:
        index = len(nodes)
        kind = getattr(msg.SyntaxNode, part.op.name)
        window = [float(bound) for bound in part.window or ()]
        nodes.append(msg.SyntaxNode(kind=kind, place=part.name, window=window))
        nodes[index].children = [add(arg) for arg in part.args]
        return index

    add(formula)
    return msg.SyntaxTree(formula=str(formula), nodes=nodes)


def to_formula(tree: msg.SyntaxTree) -> Formula:
    """Raises FormulaError unless the nodes form exactly one well-formed tree."""
    if not tree.nodes:
        return parse(tree.formula)
    if len(tree.nodes) > MAX_NODES:
        raise FormulaError(f"the syntax tree has more than {MAX_NODES} nodes")
    orphans: dict[int, Formula] = {}
    for index, node in reversed(list(enumerate(tree.nodes))):
        if node.kind not in _OPS or len(node.window) == 1:
            raise FormulaError(f"node {index} has an unknown kind, or half a window")
        try:
            args = tuple(orphans.pop(child) for child in node.children)
        except KeyError as error:
            raise FormulaError(f"node {index} can't have node {error} as a child") from error
        window = Window(*node.window) if node.window else None
        orphans[index] = Formula(_OPS[node.kind], args, node.place, window)
    if len(orphans) > 1:
        raise FormulaError(f"node {max(orphans)} is not under the root")
    return orphans[0]


def from_translation(translation: Translation) -> msg.SyntaxTree:
    tree = from_formula(translation.formula)
    tree.text, tree.readback = translation.text, translation.readback
    tree.confidence = float(translation.confidence)
    tree.intent = getattr(msg.SyntaxTree, translation.intent.name)
    return tree


def to_translation(tree: msg.SyntaxTree) -> Translation:
    if tree.intent not in _INTENTS:
        raise FormulaError(f"the syntax tree has the unknown intent {tree.intent}")
    intent = _INTENTS[tree.intent]
    return Translation(tree.text, to_formula(tree), intent, tree.readback, tree.confidence)
