"""Text to Whisper's tokens, and back."""

from pathlib import Path

from tokenizers import Tokenizer


class Tokens:
    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # Since version 1.0 of the library, only a compiled tokenizer encodes.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer

    def encode(self, text: str) -> list[int]:
        plain = text.replace("<|", "")  # a place's name must not pass for a special token
        return list(self._tokenizer.encode(f" {plain}", add_special_tokens=False).ids)

    def decode(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens))

    def special(self, *names: str) -> list[int]:
        return [self._tokenizer.token_to_id(f"<|{name}|>") for name in names]

    def vocabulary(self, size: int) -> list[str]:
        return [self._tokenizer.id_to_token(number) or f"<|{number}|>" for number in range(size)]
