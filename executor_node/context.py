"""What the executor's parts share."""

from collections.abc import Callable
from dataclasses import dataclass

from executor_node.clock import Clock
from executor_node.obstacles import Obstacles
from executor_node.rules import Rulebook
from executor_node.senses import Senses
from executor_node.services import Services
from executor_node.settings import Settings
from wayword_core.world import World


@dataclass
class Context:
    """`world` is replaced when places are taught. `say` takes one sentence for the operator."""

    world: World
    settings: Settings
    clock: Clock
    services: Services
    senses: Senses
    obstacles: Obstacles
    rulebook: Rulebook
    say: Callable[[str], None]
