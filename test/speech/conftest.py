import pytest

for library in ("ctranslate2", "piper"):
    pytest.importorskip(library, reason="the speech extra or Piper is absent: use ./run test")
