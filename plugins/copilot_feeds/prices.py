"""What an entry sells for today."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import cached_property, lru_cache

from . import vocabulary as known
from .entries import Entry
from .money import Amount, read_amount, read_currency
from .report import Report
from .sources.sheet import LIST, Number, Unreadable
from .tables import Table
from .text import keyword

_PRICES = ("price", "sale_price")
_CURRENCY_FIELDS = ("currency", *_PRICES, "unit")
_SIGNS_OF_A_SALE = ("sale_price", "former_price", "discount", "discount_percent")
_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}")
_DATE_FORMS = ("%Y-%m-%d", "%m-%d-%y", "%d-%m-%y", "%m-%d-%Y", "%d-%m-%Y")


class Prices:
    """Reads one table's prices, using the clear ones to settle those such as 1.234."""

    def __init__(self, table: Table, shop_currency: str, report: Report) -> None:
        self._table = table
        self._shop_currency = shop_currency.upper()
        self._report = report
        header = " ".join(map(table.layout.column, _PRICES))
        self._usual_currency = read_currency(header, self._shop_currency) or self._shop_currency
        self._today = date.today().toordinal()

    def selling_price(self, entry: Entry, parent: Entry | None) -> float | None:
        """A variant with no price of its own has its parent's, and its parent's sale."""
        priced = parent if parent and not entry.has_price else entry
        regular, sale = self._amount(priced, "price"), self._amount(priced, "sale_price")
        if regular is None:
            return sale or None
        regular += self._amount(entry, "surcharge") or 0
        sale = sale or self._discounted(priced, regular)
        if sale and sale > regular > 0:
            self._report.warn(priced.place("sale_price"), "above the price, so not used")
        elif sale and self._is_on_sale(priced):
            return sale
        # A bundle's price of nought means that its parts are priced.
        return None if not regular and priced.has_role(entry.format.containers) else regular

    def is_reduced(self, entry: Entry, price: float | None) -> bool:
        """Whether the row names a higher price than the one that it sells for."""
        if price is None or entry.cells.keys().isdisjoint(_SIGNS_OF_A_SALE):
            return False
        amounts = (read_amount(entry.text(name)) for name in ("price", "former_price"))
        return any(amount and amount.value > price for amount in amounts)

    def currency(self, *entries: Entry) -> str:
        for entry in entries:
            for name in _CURRENCY_FIELDS:
                cell = entry.cells.get(name, "").strip("0123456789.,")
                if cell and (code := read_currency(cell, self._shop_currency)):
                    return code
        return self._usual_currency

    def _amount(self, entry: Entry, name: str) -> float | None:
        cell = entry.cells.get(name)
        if cell is None:
            return None
        # Only a surcharge may be negative.
        sign = -1 if name == "surcharge" and cell.startswith("-") else 1
        amount = read_amount(cell.partition(LIST)[0][sign < 0 :])
        if amount is None:
            if keyword(cell) not in known.BLANK:
                self._report.warn(entry.place(name), "not a price, so left empty", cell)
            return None
        if amount.if_grouped and not isinstance(cell, Number) and self._groups(entry, name, amount):
            return sign * amount.if_grouped
        return sign * amount.value

    def _groups(self, entry: Entry, name: str, amount: Amount) -> bool:
        """Whether the one separator of 1.234 or 1,234 marks thousands."""
        if len(self._points) == 1:
            return amount.point not in self._points
        if entry.format.decimal_point and amount.point == ".":
            return False
        if currency := self.currency(entry):
            return keyword(currency) not in known.THREE_DECIMALS
        if amount.point == "," and self._table.sheet.comma_separated:
            return True
        raise Unreadable(
            f"{entry.place(name)}: {entry.text(name)!r} could be {amount.value:g} or"
            f" {amount.if_grouped:g}; write it with two decimals, or give --currency"
        )

    @cached_property
    def _points(self) -> set[str]:
        """The decimal separators of the prices that leave no doubt."""
        columns = [at for name in _PRICES for at in self._table.layout.fields.get(name, ())]
        cells = (row.cells.get(at, "") for row in self._table.rows for at in columns)
        amounts = (read_amount(cell) for cell in cells if not isinstance(cell, Number))
        return {each.point for each in amounts if each and each.point and not each.if_grouped}

    def _discounted(self, entry: Entry, regular: float) -> float | None:
        off, percent = self._amount(entry, "discount"), self._amount(entry, "discount_percent")
        if entry.keywords("discount_mode") == ["percent"]:
            off, percent = None, off
        if not (off or percent):
            return None
        return max(0.0, round(regular - (off or regular * (percent or 0) / 100), 2))

    def _is_on_sale(self, entry: Entry) -> bool:
        if "on_sale" in self._table.layout.fields and not known.YES & {*entry.keywords("on_sale")}:
            return False
        start, _, end = entry.text("sale_period").partition("/")
        has_begun = self._has_come(entry, start or entry.text("sale_start"), days_after=0)
        has_ended = self._has_come(entry, end or entry.text("sale_end"), days_after=1)
        return has_begun in (None, {True}) and has_ended in (None, {False})

    def _has_come(self, entry: Entry, text: str, days_after: int) -> set[bool] | None:
        """The answer for each way in which the date can be read; None if there is no date."""
        if not text.strip("0-: "):
            return None
        days = [day + days_after for day in _readings(text)]
        self._report.turning_days.update(day for day in days if day > self._today)
        answers = {day <= self._today for day in days}
        if len(answers) != 1:
            cause = "the sale's date is unclear, so the sale is not used; write YYYY-MM-DD"
            self._report.warn(entry.place("sale_price"), cause, text)
        return answers


@lru_cache(1 << 10)
def _readings(text: str) -> list[int]:
    """The days, as ordinals, that a date may stand for."""
    days = []
    if found := _DATE.search(text):
        for form in _DATE_FORMS:
            with suppress(ValueError):
                days.append(datetime.strptime(re.sub("[/.]", "-", found[0]), form).toordinal())
    return days
