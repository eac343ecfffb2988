import json

import pytest

from shopping_copilot import Agent, CopilotError, Shop, Store


def test_limits_must_hold_on_one_variant(boutique, shown, talk):
    assert shown(boutique, "boots size 38 under 50") == ["city"]
    assert shown(boutique, "red boots in size 38") == []

    [match] = talk(boutique, "navy boots size 38").products
    assert (match.variant.sku, match.price) == ("TB-38-NV", 70)


def test_what_is_sold_out_comes_last_and_says_so(boutique, talk):
    last = talk(boutique, "boots").products[-1]

    assert last.product.id == "gone"
    assert "sold out" in last.reasons


@pytest.mark.parametrize("size", ["XL", "x-large", "extra large", "size xl"])
def test_sizes_are_compared_across_spellings(boutique, talk, size):
    [match] = talk(boutique, f"a tee, {size}").products

    assert match.variant.options["Size"] == "X Large"


def test_a_size_on_another_scale_gets_a_question(boutique, talk):
    reply = talk(boutique, "boots in size M")

    assert reply.products
    assert reply.question.attribute == "size"
    assert [size[-2:] for size in reply.question.answers] == ["38", "39", "40"]


def test_navy_is_blue(boutique, shown):
    assert shown(boutique, "blue boots") == ["trail"]


def test_an_aside_is_not_evidence(boutique, shown):
    assert shown(boutique, "black tee") == []


def test_boilerplate_is_not_evidence(write_catalog, shown):
    note = "Ask about our leather cleaning service today"
    rows = [
        {"title": f"Canvas {kind}", "categories": [kind], "description": [note]}
        for kind in ("Bag", "Hat", "Belt", "Shoe", "Apron")
    ]

    assert shown(Store(write_catalog(rows)), "a bag, no leather") == ["p0"]


def test_a_listing_that_denies_a_thing_satisfies_its_refusal(boutique, shown):
    assert shown(boutique, "earrings, no nickel") == ["hoops"]


def test_the_head_noun_decides(boutique, shown):
    assert shown(boutique, "leather watch") == ["watch"]
    assert shown(boutique, "watch band") == ["band"]
    assert shown(boutique, "a band for my watch") == ["band"]


def test_everyday_words_find_the_kind(boutique, shown):
    assert shown(boutique, "something to sleep in") == ["pjs"]


def test_an_unknown_audience_is_not_a_mismatch(boutique, shown):
    assert shown(boutique, "a cap for my son") == ["cap-boy", "cap-any"]


def test_a_sku_finds_its_variant(boutique, talk):
    [match] = talk(boutique, "do you have tb-38-nv?").products

    assert match.variant.sku == "TB-38-NV"


def test_orders(boutique, shown):
    assert shown(boutique, "cheapest cap") == ["cap-boy", "cap-any", "cap-woman"]
    assert shown(boutique, "caps", "best rated")[0] == "cap-boy"
    assert shown(boutique, "women's cap", "cheaper") == ["cap-any"]


def test_an_empty_page_offers_a_limit_to_relax(boutique, talk, shown):
    reply = talk(boutique, "a watch under $20")

    assert not reply.products
    assert "up to 20" in reply.question.text
    assert shown(boutique, "a watch under $20", "yes") == ["watch"]
    assert shown(boutique, "a watch under $20", "no") == []


def test_pointing_at_a_shown_product(small_store, shown):
    page = shown(small_store, "men's t-shirt")
    black = ("first", "second", "third")[page.index("tee-black")]

    assert shown(small_store, "men's t-shirt", f"the {black} one, but in red") == ["tee-red"]
    assert shown(small_store, "men's t-shirt", f"more like the {black}")[0] == "tee-red"
    assert shown(small_store, "men's t-shirt", "I'll take the second one") == page[1:2]


def test_choosing_says_that_no_order_is_placed(boutique, talk):
    message = talk(boutique, "waterproof boots", "I'll buy the first one").message

    assert "can't place an order" in message
    assert "https://shop.example/trail" in message


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("does it come in packs?", "Sold in packs of one pair"),
        ("is the first one waterproof?", "Waterproof suede"),
        ("how much is it?", "40 to 70"),
        ("does it come in red?", "not available in red"),
        ("is it insulated?", "doesn't say"),
        ("compare the first and second", "Smooth leather"),
        ("what about the ninth one?", "no number 9"),
    ],
)
def test_questions_are_answered_from_the_listing(boutique, talk, question, answer):
    before, reply = talk(boutique, "boots, suede"), talk(boutique, "boots, suede", question)

    assert answer in reply.message
    assert reply.constraints == before.constraints


def test_the_owners_answers_and_synonyms(write_catalog, boutique_rows, talk, shown):
    shop = Shop(answers={"returns": "Within 30 days."}, synonyms=[["stompers", "boots"]])
    store = Store(write_catalog(boutique_rows), shop=shop)

    assert talk(store, "what is your returns policy?").message.startswith("Within 30 days.")
    assert "don't have" in talk(store, "do you ship abroad?").message
    assert shown(store, "stompers") == shown(store, "boots")


@pytest.fixture
def boards(write_catalog):
    rows = [
        {
            "title": f"Board {name}{number}",
            "categories": ["Snowboards"],
            "details": {"Length": f"{150 + 4 * (number % 3)} cm"},
        }
        for number, name in enumerate("abcdefghijklmnopqrstuvwxy")
    ]
    return write_catalog(rows)


def test_it_asks_about_what_this_catalog_has(boards, talk):
    store = Store(boards)
    question = talk(store, "a snowboard").question
    answered = talk(store, "a snowboard", question.answers[0])

    assert question.attribute == "length"
    assert {each.product.details["Length"] for each in answered.products} == {question.answers[0]}
    assert answered.question is None
    assert talk(store, "a snowboard", "no").question is None
    assert talk(Store(boards, shop=Shop(never_ask=["Length"])), "a snowboard").question is None


def test_pages_show_every_match_once(boards):
    conversation = Store(boards).start()
    replies = [conversation.send("snowboards")]
    while replies[-1].has_more:
        replies.append(conversation.more())

    ids = [match.product.id for reply in replies for match in reply.products]
    assert sorted(ids) == sorted(f"p{number}" for number in range(25))


def test_near_duplicates_do_not_fill_the_page(write_catalog, shown):
    twins = [{"title": "Classic Stone Coffee Mug", "rating_number": 99}] * 12
    path = write_catalog([*twins, {"title": "Enamel Camping Mug"}])

    assert "p12" in shown(Store(path), "mug")
    assert "p12" not in shown(Store(path, settings={"mmr": 0}), "mug")


def test_a_constraint_can_be_dropped(boutique):
    conversation = boutique.start()
    [budget] = [
        each for each in conversation.send("cap under 10").constraints if each.kind == "budget"
    ]

    assert len(conversation.drop(budget.id).products) == 3
    with pytest.raises(KeyError):
        conversation.drop(budget.id)


def test_a_saved_conversation_outlives_a_change_of_catalog(boutique, boutique_rows, write_catalog):
    conversation = boutique.start()
    conversation.send("caps")
    smaller = Store(
        write_catalog([row for row in boutique_rows if row["parent_asin"] != "cap-any"])
    )

    reply = smaller.resume(conversation.save()).send("under $100")

    assert {match.product.id for match in reply.products} == {"cap-boy", "cap-woman"}


@pytest.mark.parametrize("saved", ["", "[]", '{"version": 1}', json.dumps({"version": 99})])
def test_what_is_not_a_saved_conversation_is_refused(boutique, saved):
    with pytest.raises(CopilotError):
        boutique.resume(saved)


def test_a_long_message_is_refused_and_changes_nothing(boutique):
    conversation = boutique.start()
    conversation.send("boots")
    before = conversation.save()

    assert "4,000 characters" in conversation.send("red " * 2000).message
    assert conversation.save() == before


def test_the_agent_contract_in_storefront_mode(small_catalog):
    agent = Agent(small_catalog, mode="storefront")
    agent.reset("a", {})
    first = agent.respond("a", "jackets", 1, 10)

    assert len(first["recommendations"]) == 3
    assert agent.respond("a", "hmm", 50, 10)["recommendations"] == first["recommendations"]


@pytest.fixture
def hardware(write_catalog):
    rows = [
        ("Claw Hammer", "Hammers", {}),
        *[(f"Arm & Hammer Deodorant {n}", "Deodorants", {}) for n in range(12)],
        ("Cordless Drill", "Drills", {}),
        ("Masonry Drill Bit", "Accessories", {}),
        ("Wood Drill Bit", "Accessories", {}),
        ("Reset Button", "Buttons", {}),
        ("Coat Button", "Buttons", {}),
        ("Steel Bottle", "Bottles", {"Material": "Stainless Steel", "": "Capacity 1"}),
        ("Camp Bottle", "Bottles", {"Material": "Stainless", "": "Capacity 2"}),
        ("Clear Bottle", "Bottles", {"Material": "Plastic", "": "Capacity 3"}),
        ("Fancy Bottle", "Bottles", {"Material": "Faux Stainless", "": "Capacity 4"}),
        ("Odd Bottle", "Bottles", {"Material": "Other", "": "Capacity 5"}),
    ]
    listed = [
        {"parent_asin": title, "title": title, "categories": [kind], "details": details}
        for title, kind, details in rows
    ]
    return Store(write_catalog(listed))


def test_a_small_word_can_be_part_of_a_name(hardware, shown):
    assert set(shown(hardware, "a drill bit")) == {"Masonry Drill Bit", "Wood Drill Bit"}
    assert shown(hardware, "reset button")[0] == "Reset Button"


def test_a_category_names_a_kind_even_if_a_brand_shares_its_word(hardware, shown):
    assert shown(hardware, "hammer") == ["Claw Hammer"]


def test_what_about_another_kind_starts_afresh(hardware, shown):
    assert shown(hardware, "claw hammer", "what about a drill") == ["Cordless Drill"]


def test_a_material_is_found_inside_a_longer_one_but_not_an_imitation(hardware, talk, shown):
    question = talk(hardware, "a bottle").question

    assert question.attribute == "material"
    assert "Other" not in question.answers
    assert set(shown(hardware, "a bottle", "stainless")) == {"Steel Bottle", "Camp Bottle"}


def test_a_size_is_not_taken_for_the_budget_that_was_asked(boutique):
    conversation = boutique.start()
    conversation.send("boots")
    conversation.state = conversation.state._replace(asked="budget", answers=())

    assert conversation.send("I wear a 38").constraints[-1].label == "size 38"


def test_a_comparison_says_which_costs_less(boutique, talk):
    reply = talk(boutique, "caps", "best rated", "which is cheaper, 1 or 2?")

    assert "Boys' Baseball Cap costs less." in reply.message


def test_asking_for_another_form_says_whether_there_is_one(boutique, talk):
    reply = talk(boutique, "trail boots", "the first one, but in red")

    assert reply.message.startswith("Trail Boot: no, it is not available in red.")
    assert [match.product.id for match in reply.products] == ["city"]


@pytest.mark.parametrize("message", ["boots 39", "boots for hiking, 39"])
def test_a_bare_number_is_a_size_if_the_shop_has_it(boutique, talk, message):
    [match] = talk(boutique, message).products

    assert match.variant.options["Size"] == "39"


def test_a_passing_mention_is_not_passed_off_as_the_product(write_catalog):
    store = Store(write_catalog([{"title": "Gym Tank", "description": "Fits in any bag"}]))

    assert store.search("bag").message.startswith('Nothing here is called "bag"')


def test_a_department_is_not_taken_for_a_part_of_what_mentions_it(write_catalog, shown):
    goggles = {"title": "Goggles", "categories": ["Goggles"], "features": ["Fits any helmet"]}
    store = Store(write_catalog([goggles, {"title": "Dome Helmet", "categories": ["Helmets"]}]))

    assert shown(store, "goggles", "what about helmets") == ["p1"]


def test_a_colour_is_not_taken_for_a_brand_that_spells_its_phrase(write_catalog, shown):
    rows = [{"title": f"{color} Mug", "store": "Inblue"} for color in ("Red", "Blue")]

    assert shown(Store(write_catalog(rows)), "a mug in blue") == ["p1"]


@pytest.mark.parametrize(
    "description",
    ["cap toe, waterproof suede upper, padded collar, grippy rubber sole", "waterproof cap toe"],
)
def test_a_description_does_not_start_a_new_search(boutique, shown, description):
    assert set(shown(boutique, "boots under 50", description)) == {"trail", "city"}
