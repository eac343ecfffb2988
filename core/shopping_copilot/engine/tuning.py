import json
import os
from types import SimpleNamespace

T = SimpleNamespace(
    bridge=1.0, lift=0.0, cap=9.0, floor=0.5, word=0.9, opener=1.2, damp=0.5, pop=0.3, kind=1.5,
    refuse=1.0, absent=0.7, color=1.0, color_bad=1.0, aud=2.5, aud_words=0.6, budget=3.0, near=1.5, unpriced=2.0,
    agree=0.7, doubt=0.3, shown=5.0, gate=1.0, size=1.5, shelf=9.0, entry=9.0, filed=0.5, aside=0.4, senses=12, chance=0.3, listing=4.0, base=20.0, protopop=0.7, lastlearn=5,
)  # fmt: skip
vars(T).update(json.loads(os.environ.get("COPILOT_TUNING", "{}")))
