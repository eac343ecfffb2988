import json

import pytest


@pytest.fixture
def catalog(write_catalog):
    hat = {"title": "Hat", "categories": ["Hats"]}
    return write_catalog(
        [
            {**hat, "features": ["Wool"], "details": {"Brim": "Wide"}},
            {**hat, "features": ["Wool"], "details": {"Brim": "Wide"}},
            {**hat, "features": ["Silk"], "price": 0},
            {"title": "Bag", "categories": ["[red]Bags\x1b[2J"]},
        ]
    )


def test_the_figures_are_those_counted_from_the_rows(catalog, copilot):
    found = json.loads(copilot("inspect", "--catalog", catalog, "--json").out)
    assert (found["products"], found["format"]) == (4, "Track 4 JSON Lines")
    assert (found["coverage"]["features"], found["coverage"]["price"]) == (0.75, 0.25)
    assert (found["shelves"]["count"], found["shelves"]["holding_half"]) == (2, 1)
    assert found["twin_share"] == 0.5
    assert found["questions"]["material"] == pytest.approx({"answerable": 0.75, "split": 4 / 9})
    assert found["attributes"]["brim"] == pytest.approx({"answerable": 0.5, "split": 1 / 3})


def test_a_dataset_narrows_the_questions_to_its_targets(catalog, write_sessions, result_of):
    found = result_of(
        "inspect", "--catalog", catalog, "--dataset", write_sessions(("p2", "buying"))
    )
    assert found["questions"]["material"] == pytest.approx({"answerable": 1, "split": 2 / 3})


def test_catalog_text_cannot_style_or_clear_the_terminal(catalog, copilot):
    assert "[red]Bags [2J (1)" in copilot("inspect", "--catalog", catalog).out


def test_it_tells_how_a_stores_export_was_read(tmp_path, copilot):
    (tmp_path / "shop.csv").write_text(
        "Handle,Title,Variant Price,Status,Moon phase\n"
        "cap,Cap,9.50,active,Full\n"
        "hat,Hat,12.00,draft,New\n"
        "bag,Bag,priceless,active,New\n"
    )
    out = copilot("inspect", "--catalog", "shop.csv").out
    assert "2 products\n" in out
    assert all(text in out for text in ("Shopify", "Left out: draft", "Warning: row 4"))
