"""Size, colour, price and stock must hold on one and the same variant."""

from collections.abc import Sequence

from ..attributes.facets import attribute_named, facet_keys
from ..evidence import Evidence
from ..product import Product, Variant
from ..text.words import squeeze, terms


def fitting_variants(product: Product, evidence: Sequence[Evidence]) -> list[Variant]:
    """Those in stock that break no limit, the best first; or the one whose SKU was given."""
    codes = [each.keys[0].encode() for each in evidence if each.kind == "code"]
    if coded := [each for each in product.variants if codes and squeeze(each.sku) in codes]:
        return [variant for variant in coded if _meets(variant, product, evidence)]
    wished = {term for each in evidence if each.kind == "wish" for term in each.terms}
    named = [_options_named(variant, wished) for variant in product.variants]
    most = max(named, default=0)
    fitting = [
        variant
        for variant, count in zip(product.variants, named, strict=True)
        if variant.in_stock and count == most and _meets(variant, product, evidence)
    ]
    return sorted(fitting, key=lambda variant: product.price_of(variant) or 0)


def _options_named(variant: Variant, wished: set[str]) -> int:
    """How many of its options the shopper's words spell out, as "mint" does a flavour."""
    if not wished:
        return 0
    values = [value for name, value in variant.options.items() if attribute_named(name) != "size"]
    return sum(bool(found := terms(value)) and wished.issuperset(found) for value in values)


def _meets(variant: Variant, product: Product, evidence: Sequence[Evidence]) -> bool:
    price = product.price_of(variant)
    for each in evidence:
        if each.kind == "budget" and price is not None:
            if price < (each.low or 0) or (each.high is not None and price > each.high):
                return False
        elif each.attribute and each.kind in ("option", "refusal"):
            for name, value in variant.options.items():
                if attribute_named(name) == each.attribute:
                    lacks = set(each.keys).isdisjoint(facet_keys(each.attribute, value))
                    if lacks == (each.kind == "option"):
                        return False
    return True
