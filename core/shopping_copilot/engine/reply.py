"""What a turn gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from .product import Product, Variant


class Usage(NamedTuple):
    prompt_tokens: int = 0
    completion_tokens: int = 0


@dataclass(frozen=True)
class Question:
    attribute: str
    text: str
    answers: tuple[str, ...] = ()
    """Suggestions; each can be sent back as the next message."""


@dataclass(frozen=True)
class Constraint:
    """One thing that the shopper has asked for, as a chip would show it."""

    id: str
    kind: str
    label: str


@dataclass(frozen=True)
class Match:
    product: Product
    variant: Variant | None
    """The variant that meets every stated limit, if the product has variants."""
    price: float | None
    """The variant's price, else the product's."""
    currency: str
    """An ISO 4217 code, or empty if neither the catalog nor the shop names one."""
    reasons: tuple[str, ...]
    probability: float

    @property
    def url(self) -> str:
        return (self.variant and self.variant.url) or self.product.url

    @property
    def image(self) -> str:
        return (self.variant and self.variant.image) or self.product.image

    def to_dict(self) -> dict[str, Any]:
        product = self.product
        return {
            "id": product.id,
            "title": product.title,
            "brand": product.brand,
            "kind": product.kind,
            "price": self.price,
            "currency": self.currency,
            "variant": self.variant and self.variant.to_dict(),
            "url": self.url,
            "image": self.image,
            "rating": product.rating,
            "rating_count": product.rating_count,
            "reasons": list(self.reasons),
        }


@dataclass(frozen=True)
class Reply:
    message: str
    """Ends with the question's text, if there is a question."""
    question: Question | None = None
    products: tuple[Match, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    has_more: bool = False
    usage: Usage = Usage()  # noqa: RUF009

    def to_dict(self) -> dict[str, Any]:
        """The reply as JSON data."""
        asked = self.question
        return {
            "message": self.message,
            "question": asked and {**vars(asked), "answers": list(asked.answers)},
            "constraints": [dict(vars(constraint)) for constraint in self.constraints],
            "products": [match.to_dict() for match in self.products],
            "has_more": self.has_more,
        }


@dataclass(frozen=True)
class Explanation:
    """Why the agent stands where it does."""

    evidence: tuple[tuple[str, str, float], ...]
    """Kind, label and confidence."""
    leaders: tuple[tuple[Product, float], ...]
    """The likeliest products, with their probabilities."""
    question_values: Mapping[str, float]
    """What each question that could be asked is expected to be worth."""
