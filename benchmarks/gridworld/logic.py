"""The logic agent's success, with the shipped translator and with ones that know much less.

    ./run exec python benchmarks/gridworld/logic.py [--seeds N]

Each of the others is what `wayword train --model wayword` makes of one subset's 21 or 39 training
sentences and their formulas. docs/gridworld-results.md lists what that architecture has built in.
"""

import argparse
import json
import tempfile
from dataclasses import replace
from pathlib import Path

from gridworld_sim.agents.evaluation import drawn_test, play, success
from gridworld_sim.agents.logic import LogicAgent
from gridworld_sim.language import TEST_SUBGOALS, TRAIN_SUBGOALS, Subset, instructions
from gridworld_sim.layout import COLOURS
from nl_translator_node.model_folder import Kind
from nl_translator_node.shapes import sequence
from nl_translator_node.training.loop import Run
from nl_translator_node.training.train import train

LONG_SUBGOALS, LONG_EPISODES = 20, 300


def trained_on(subset: Subset, seed: int, folder: Path) -> LogicAgent:
    """As `wayword train --model wayword` would; with so few, it validates on the same sentences."""
    rows = [
        {"text": each.text, "formula": str(sequence([COLOURS[colour] for colour in each.order]))}
        for each in instructions(subset, TRAIN_SUBGOALS)
    ]
    (folder / "train.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    train(Kind.WAYWORD, folder, folder / "model", Run(seed))
    return LogicAgent(folder / "model")


def print_row(name: str, agent: LogicAgent, subset: Subset) -> None:
    test = instructions(subset, TEST_SUBGOALS)
    with_commas = [replace(each, text=each.text.replace(" but", ", but")) for each in test]
    long = drawn_test(subset, LONG_SUBGOALS, LONG_EPISODES, seed=0)
    played = [play(agent, test), play(agent, with_commas), play(agent, long, layout="random")]
    wins = [result for results in played for result in results if result.succeeded]
    rates = " | ".join(f"{100 * success(results):.1f}" for results in played)
    shortest = f"{sum(result.is_shortest for result in wins)} of {len(wins)}"
    print(f"| {name} | {subset.value} | {rates} | {shortest} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seeds", type=int, default=1, help="how many to train on each subset")
    seeds = range(parser.parse_args().seeds)
    print(
        '| Translator | Subset | Test split | With ", but" '
        f"| {LONG_SUBGOALS} sub-goals, random layouts | Shortest paths |\n{'|---' * 6}|"
    )
    shipped = LogicAgent()
    for subset in Subset:
        print_row("shipped", shipped, subset)
    for subset in Subset:
        count = len(instructions(subset, TRAIN_SUBGOALS))
        for seed in seeds:
            with tempfile.TemporaryDirectory() as folder:
                agent = trained_on(subset, seed, Path(folder))
                print_row(f"{count} sentences, seed {seed}", agent, subset)


if __name__ == "__main__":
    main()
