"""Turns the shoppers of talk.toml into session rows."""

from collections.abc import Iterator

from ..sessions import BLANK_PROFILE
from .vocabulary import FOLDER, read_toml


def talk_rows() -> Iterator[dict[str, object]]:
    for number, shopper in enumerate(read_toml(FOLDER / "talk.toml")["shoppers"], 1):
        script = {key: shopper[key] for key in ("opener", "change", "shrugs") if key in shopper}
        script["clues"] = [{"attribute": name, "text": text} for name, text in shopper["clues"]]
        yield {
            "sample_id": f"{shopper['wording']}_{number:03}",
            "scenario_type": shopper["scenario"],
            "ground_truth": {"parent_asin": shopper["target"], "title": shopper["title"]},
            "user_profile": BLANK_PROFILE,
            "script": script,
        }
