"""The shapes of requests and replies, from which the OpenAPI and MCP descriptions are made."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from shopping_copilot.engine.dialogue import MAX_MESSAGE_LENGTH

from .record import Action

ShopperText = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_MESSAGE_LENGTH),
    Field(description="The shopper's own words.", examples=["a rain jacket under $80"]),
]


class _Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Message(_Shape):
    text: ShopperText


class Question(_Shape):
    attribute: str
    text: str
    answers: list[str]
    """Suggestions; each can be sent back as the next message."""


class Constraint(_Shape):
    id: str
    kind: str
    label: str


class Variant(_Shape):
    options: dict[str, str]
    price: float | None
    in_stock: bool
    sku: str
    url: str
    image: str


class Listing(_Shape):
    id: str
    title: str
    brand: str
    kind: str
    price: float | None
    currency: str
    """An ISO 4217 code, or empty if neither the catalog nor the shop names one."""
    url: str
    """Either http(s) or empty, as is `image`."""
    image: str
    rating: float | None
    rating_count: int


class Match(Listing):
    variant: Variant | None
    """The variant that meets every stated limit; `price`, `url` and `image` are its own."""
    reasons: list[str]


class Product(Listing):
    features: list[str]
    description: list[str]
    categories: list[str]
    details: dict[str, object]
    variants: list[Variant]


class Reply(_Shape):
    message: str
    """Ends with the question's text, if there is a question."""
    question: Question | None
    """Given only when an answer would narrow the choice."""
    constraints: list[Constraint]
    """What the shopper has asked for so far."""
    products: list[Match]
    """Best first."""
    has_more: bool


class Started(_Shape):
    id: str
    """Whoever holds it can read the conversation."""


class Turn(_Shape):
    action: Action
    text: str | None
    """What the shopper wrote, if the action is a message."""
    message: str
    """What the store said in reply."""


class Conversation(Reply, Started):
    turns: list[Turn]


class Shop(_Shape):
    products: int
    kinds: list[str]
    """The commonest kinds of product."""


class CatalogHealth(_Shape):
    products: int
    fingerprint: str
    problem: str | None
    """Why the file as it now stands is not the one being served."""


class Health(_Shape):
    status: Literal["ok", "stale"]
    catalog: CatalogHealth


class Error(_Shape):
    error: str
    """A stable code."""
    detail: str
