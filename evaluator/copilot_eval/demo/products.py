"""Makes the demo store's catalog rows from its vocabulary."""

import zlib
from collections.abc import Iterator
from typing import Any

from .dice import Dice
from .vocabulary import Kind, read_kinds, read_store

Row = dict[str, Any]


def catalog_rows() -> list[Row]:
    store = read_store()
    rows = [row for kind in read_kinds() for row in _rows_of(kind, store)]
    rows.sort(key=lambda row: row["parent_asin"])
    _roughen(rows)
    return rows


def _rows_of(kind: Kind, store: dict[str, Any]) -> Iterator[Row]:
    # Each kind has its own dice, so that editing one leaves the others' products as they were.
    seed = "/".join((*kind.shelf, *kind.audiences))
    dice = Dice(seed)
    titles: set[str] = set()
    while len(titles) < kind.count:
        design = _Design(kind, store, dice)
        if design.clashes():
            continue
        for color in design.colors:
            if (title := design.title(color)) not in titles:
                titles.add(title)
                yield design.row(f"D{zlib.crc32(f'{seed}/{title}'.encode()):08X}", color)


class _Design:
    """One product, in the colours in which it is listed."""

    def __init__(self, kind: Kind, store: dict[str, Any], dice: Dice) -> None:
        self.kind, self.store, self.dice = kind, store, dice
        self.brand = dice.one(kind.brands)
        self.audience = dice.one(kind.audiences or [""])
        self.style, self.blurb = dice.one(kind.styles).split(": ")
        self.material_name = dice.one(kind.materials)
        self.material = store["materials"][self.material_name]
        self.features = dice.some(kind.features, dice.one((2, 2, 3)))
        self.purpose = dice.one(store["use_sentences"]).format(*dice.some(kind.uses, 2))
        self.measure = {name: dice.one(values) for name, values in kind.measure.items()}
        self.specs = {name: dice.one(values) for name, values in kind.specs.items()}
        self.motif, self.motif_title, self.motif_bullet = self._draw_motif()
        palette = store["palettes"][self.material.get("palette", kind.palette)]
        self.colors = dice.some(palette, dice.one(store["colorways"]))
        self.price = self._draw_price()
        self.bullets = self._draw_bullets()

    def clashes(self) -> bool:
        parts = {self.style, self.material_name}
        parts.update(feature.removeprefix("with ").partition(": ")[0] for feature in self.features)
        return any(parts.intersection(self.store["clashes"].get(part, ())) for part in parts)

    def title(self, color: str) -> str:
        headline = self.features[0].partition(": ")[0]
        trails = headline.startswith("with ")
        words = (
            self.brand,
            self.audience and self.store["audiences"][self.audience]["owner"],
            "" if trails else headline,
            self.motif_title,
            self.material_name if self.material.get("in_title", True) else "",
            self.style,
            headline if trails else "",
        )
        shown_color = "" if color in self.material_name else color
        parts = (" ".join(filter(None, words)), *self.measure.values(), shown_color)
        return ", ".join(filter(None, parts))

    def row(self, product_id: str, color: str) -> Row:
        kind, dice = self.kind, self.dice
        details: dict[str, object] = {
            "Color": color,
            "Material": self.material.get("name", self.material_name),
            **self.measure,
            **self.specs,
        }
        if self.motif:
            details["Theme"] = self.motif
        if self.audience:
            details["Department"] = self.store["audiences"][self.audience]["department"]
        count = int(dice.from_quantiles(self.store["rating_counts"]))
        row: Row = {
            "parent_asin": product_id,
            "title": self.title(color),
            "features": self.bullets,
            "description": [f"{self.blurb}. {self.purpose}"],
            "price": self.price,
            "currency": "USD",
            "categories": [*filter(None, [self.audience]), kind.department, *kind.shelf],
            "details": details,
            "average_rating": self._draw_rating(count),
            "rating_number": count,
            "store": self.brand,
        }
        if kind.sizes:
            sizes = self.store["sizes"][kind.sizes][self.audience]
            if dice.chance(self.store["variant_share"]):
                row["variants"] = [self._draw_variant(product_id, size) for size in sizes]
            else:
                details["Size"] = sizes
        return row

    def _draw_motif(self) -> tuple[str, str, str]:
        """Its name, its words in the title and its bullet; all empty for a plain product."""
        if not self.dice.chance(self.kind.motif_share):
            return "", "", ""
        groups = self.kind.motifs or self.store["audiences"][self.audience]["motifs"]
        motifs = [motif for group in groups for motif in self.store["motifs"][group].items()]
        name, picture = self.dice.one(motifs)
        finish = self.store["finishes"][self.kind.finish]
        return name, finish["title"].format(name), finish["bullet"].format(picture)

    def _draw_price(self) -> float:
        kind = self.kind
        low, high = kind.price
        brand_level = kind.brands.index(self.brand) / (len(kind.brands) - 1)
        dollars = low + (high - low) * (brand_level + self.dice.roll()) / 2
        for name, value in self.measure.items():
            dollars *= 0.85 + 0.2 * kind.measure[name].index(value)
        return (int(dollars * self.material["cost"]) * 100 + self.dice.one((99, 99, 95, 0))) / 100

    def _draw_bullets(self) -> list[str]:
        own = [self.motif_bullet] if self.motif else []
        own += [feature.removeprefix("with ") for feature in self.features]
        stock = [self.material["label"], "Imported", self.material["care"]]
        return stock + own if self.dice.chance(self.store["stock_bullets_first"]) else own + stock

    def _draw_rating(self, count: int) -> float:
        """The mean of `count` whole stars; the more of them, the nearer to the store's mean."""
        spread = (self.dice.roll() - self.dice.roll()) * (0.6 + 6 / (count + 5))
        stars = round(min(4.3 + spread, 5) * count)
        return round(10 * stars / count) / 10

    def _draw_variant(self, product_id: str, size: str) -> Row:
        return {
            "options": {"Size": size},
            "sku": f"{product_id}-{size.removesuffix(' Months')}",
            "in_stock": not self.dice.chance(self.store["sold_out_share"]),
        }


def _roughen(rows: list[Row]) -> None:
    """Give a few rarely rated rows the odd values that the official catalog has."""
    obscure = [row for row in rows if row["rating_number"] < 3]
    for row in obscure[0::25]:
        row["price"] = None
    for row in obscure[1::50]:
        row["price"] = "—"
    for row in obscure[2::25]:
        row["price"] = f"from {row['price']:.2f}"
    for row in obscure[3::50]:
        row["store"] = None
    for rank, row in enumerate(obscure[4::25]):
        row["details"]["Best Sellers Rank"] = {row["categories"][-1]: 20 + rank}
    for row in obscure[5:7]:
        row["title"] = ""
