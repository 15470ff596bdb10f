"""Our versions of Tables 2 to 4 and Figs. 4 and 5 of Sharma et al., with our model beside theirs.

python -m benchmarks.translation.paper DATA [--runs DIR] [--epochs N] [--baseline-epochs N]
"""

from functools import partial
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.translation.runs import Trained, options, print_table, trained
from benchmarks.translation.timing import milliseconds_per_query
from nl_translator_node.loading import load_model
from nl_translator_node.model_folder import Kind
from nl_translator_node.places import PlaceMatcher
from nl_translator_node.reading import Model
from nl_translator_node.training.datasets import Example, place_names, read_examples
from nl_translator_node.training.fit_published import EPOCHS
from nl_translator_node.training.scoring import outcomes, scores
from nl_translator_node.words import split_words
from wayword_core.errors import Refused

PAPER_ACCURACY = 0.8912
SPLITS = ("train", "validation", "test")
TABLE_2 = (
    "Go to landmark one without leaving the purple room.",
    "Go to the second floor, then go to the purple room.",
    "Go to landmark two but always avoid landmark one.",
    "Go directly to the purple room without changing floors.",
    "Move to the third floor without entering the yellow room.",
)


def answer(model: Model, places: PlaceMatcher, text: str) -> str:
    try:
        return f"`{model.read(text, places).meaning.formula}`"
    except Refused:
        return "no formula"


def labels_of(text: str, examples: list[Example]) -> str:
    def words(sentence: str) -> list[str]:
        return [word.text for word in split_words(sentence) if word.text.isalnum()]

    wanted = words(text)
    labels = {f"`{example.formula}`" for example in examples if words(example.text) == wanted}
    return ", ".join(sorted(labels))


def draw(runs: dict[str, Trained], path: Path) -> None:
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    loss, accuracy = figure.subplots(1, 2)
    for name, run in runs.items():
        epochs = [epoch for epoch in run.history if epoch.member == 0]
        numbers = [epoch.epoch for epoch in epochs]
        (line,) = accuracy.plot(numbers, [100 * epoch.accuracy for epoch in epochs], label=name)
        if name != Kind.WAYWORD.value:  # its loss is per sentence, theirs per token
            loss.plot(numbers, [epoch.loss for epoch in epochs], label=name, color=line.get_color())
    loss.set(title="Training loss (Fig. 4)", xlabel="epoch", xscale="log", yscale="log")
    loss.set_ylabel("cross-entropy per token")
    accuracy.set(title="Logical equivalence on validation (Fig. 5)", xlabel="epoch", ylabel="%")
    accuracy.set(xscale="log", ylim=(0, 100))
    loss.legend()
    accuracy.legend()
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--epochs", type=int, default=EPOCHS, help="of the paper's model")
    parser.add_argument("--baseline-epochs", type=int, default=EPOCHS)
    parser.add_argument("--figure", type=Path, default=Path("translation-curves.png"))
    args = parser.parse_args()
    data = args.data / "drone"
    epochs = {
        Kind.GOPALAN: args.baseline_epochs,
        Kind.CHEN: args.baseline_epochs,
        Kind.BIGRU: args.epochs,
    }
    for kind, count in epochs.items():
        if count < EPOCHS:
            print(f"{kind.value} runs for {count} epochs, not the paper's {EPOCHS}.")
    runs = {k.value: trained(k, data, args.runs, 0, epochs.get(k)) for k in [*epochs, Kind.WAYWORD]}
    splits = {split: read_examples(data / f"{split}.jsonl") for split in SPLITS}
    everything = [example for examples in splits.values() for example in examples]
    models = {name: load_model(run.folder) for name, run in runs.items()}
    readers = {
        name: partial(answer, model, model.matcher(place_names(everything)))
        for name, model in models.items()
    }

    rows = [[t, labels_of(t, everything), *(read(t) for read in readers.values())] for t in TABLE_2]
    print_table("Table 2: predictions", ["Sentence", "Label", *readers], rows)

    rows = []
    for name, model in models.items():
        results = [scores(outcomes(model, examples)) for examples in splits.values()]
        rows.append(
            [name, *(f"{100 * r.accuracy:.2f} ({100 * r.string_accuracy:.2f})" for r in results)]
        )
    print_table("Table 3: accuracy in % (string accuracy)", ["Model", *SPLITS], rows)

    times = milliseconds_per_query(readers, [example.text for example in splits["test"][:200]], 3)
    rows = []
    for name, run in runs.items():
        reached = run.seconds_to(PAPER_ACCURACY)
        each = f"{run.seconds / len(run.history):.2f}"
        when = "never" if reached is None else f"{reached:.1f}"
        rows.append([name, each, f"{run.seconds:.0f}", when, f"{times[name]:.2f}"])
    header = [
        "Model",
        "One epoch, s",
        "All training, s",
        "Until 89.12% on validation, s",
        "One query, ms",
    ]
    print_table("Table 4: CPU time, one thread", header, rows)
    draw(runs, args.figure)


if __name__ == "__main__":
    main()
