"""Our architecture on the public splits: test accuracy for three seeds.

python -m benchmarks.translation.splits DATA [--runs DIR]
"""

from statistics import fmean

from benchmarks.translation.runs import options, print_table, trained
from nl_translator_node.model_folder import Kind
from nl_translator_node.training.scoring import evaluate

SETS = ("drone", "drone_by_wording", "cleanup", "lang2ltl")
SEEDS = (0, 1, 2)


def main() -> None:
    args = options(__doc__).parse_args()
    rows = []
    for name in SETS:
        models = [trained(Kind.WAYWORD, args.data / name, args.runs, seed) for seed in SEEDS]
        test = args.data / name / "test.jsonl"
        accuracies = [100 * evaluate(model.folder, test).accuracy for model in models]
        each = ", ".join(f"{accuracy:.1f}" for accuracy in accuracies)
        seconds = fmean(model.seconds for model in models)
        rows.append([name, f"{fmean(accuracies):.2f}", each, f"{seconds:.0f}"])
    print_table("Test accuracy, %", ["Split", "Mean", "Each seed", "Training, CPU s"], rows)


if __name__ == "__main__":
    main()
