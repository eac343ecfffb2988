"""Says why a product is on the page."""

from collections.abc import Iterator, Sequence

from ..attributes.facets import attribute_named
from ..belief.likelihoods import Likelihood
from ..evidence import Evidence, wish
from ..product import Variant


def reasons(
    position: int,
    variant: Variant | None,
    weighed: Sequence[tuple[Evidence, Likelihood]],
) -> tuple[str, ...]:
    found = [
        reason
        for evidence, likelihood in weighed
        for reason in _reasons(position, variant, evidence, likelihood)
    ]
    found = found or ["related to your search"]
    in_stock = variant is None or variant.in_stock
    return tuple(dict.fromkeys(found if in_stock else ["sold out", *found]))


def _reasons(
    position: int, variant: Variant | None, evidence: Evidence, likelihood: Likelihood
) -> Iterator[str]:
    pairs = zip(evidence.words, likelihood.answering, strict=False)
    held = tuple([word for word, holders in pairs if holders >> position & 1])
    fits = likelihood.fitting >> position & 1
    options = variant.options.items() if variant and evidence.kind == "option" else ()
    if values := [value for name, value in options if attribute_named(name) == evidence.attribute]:
        yield f"{evidence.attribute} {values[0]}"
    elif evidence.kind in ("wish", "guess") and held:
        yield wish(held).label
    elif fits or (held and evidence.kind in ("product", "like", "refusal")):
        yield evidence.label
    elif evidence.kind == "order":
        yield f"{evidence.label} first"
    elif evidence.kind == "budget":
        yield "price not listed"
    elif evidence.kind == "option" and evidence.attribute in ("size", "color") and not held:
        yield f"{evidence.attribute} not listed"
