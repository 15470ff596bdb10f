"""English to a formula: place matching and the models. Start at `translator.Translator`."""
