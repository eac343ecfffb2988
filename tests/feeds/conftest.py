from dataclasses import dataclass

import pytest

from copilot_feeds.reader import copilot_read
from shopping_copilot.engine.shop import Shop


@dataclass
class Read:
    products: list
    notes: dict

    def __getitem__(self, title):
        (product,) = [each for each in self.products if each.title == title]
        return product

    @property
    def titles(self):
        return [product.title for product in self.products]

    @property
    def prices(self):
        return [product.price for product in self.products]

    @property
    def warnings(self):
        return "\n".join(self.notes["warnings"])

    @property
    def everything(self):
        """All that goes on to the index."""
        return "\n".join(product.to_json() for product in self.products)

    def offers(self, title):
        """Price and stock by the variant's option values, in the order of their names."""
        return {
            " ".join(value for _, value in sorted(each.options.items())): (
                each.price,
                each.in_stock,
            )
            for each in self[title].variants
        }


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes as a file and reads it; keywords are the shop's."""

    def read(content, name="export.csv", **shop):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        catalog = copilot_read(path=path, shop=Shop(**shop))
        return Read(list(catalog.products), catalog.notes)

    return read
