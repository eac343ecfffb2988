"""Files as people save them read as clean ones do; broken and outsize ones are refused."""

import gzip
import io
import zipfile

import pytest
from openpyxl import Workbook

from copilot_feeds.reader import copilot_read
from shopping_copilot.engine.errors import FileError
from shopping_copilot.engine.shop import Shop

CLEAN = "Name,Size,Price\nCrème brûlée dish,S,£4.20\nMen’s apron,L,£12.00\n"
SAVED = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ",").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "old mac line ends": CLEAN.replace("\n", "\r").encode(),
    "padded header": CLEAN.replace("Name,Size,Price", " NAME , size ,PRICE ").encode(),
    "title rows": ("Products\nExported:,today,\n\n" + CLEAN).encode(),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "empty rows": CLEAN.replace("\n", "\n,,\n \n").encode(),
    "repeated header": CLEAN.replace("Men", "Name,Size,Price\nMen").encode(),
    "trailing separators": CLEAN.replace("\n", ",\n").encode(),
}


def workbook(merged=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Unseen" else "visible"
        for row in rows:
            sheet.append(row)
        if merged:
            sheet.merge_cells(merged)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_saved_file_reads_as_the_clean_one(read, content):
    found = read(content)
    assert found.everything == read(CLEAN).everything
    assert (found.prices, found.warnings) == ([4.2, 12], "")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Żółta łódź", "cp1250"),
        ("Чай зелёный", "cp1251"),
        ("Crème", "cp1252"),
        ("£5 box", "cp1252"),
    ],
)
def test_windows_encodings(read, text, encoding):
    assert read(f"Name;Price\n{text};4\n".encode(encoding)).titles == [text]


def test_gzip(read):
    assert read(gzip.compress(CLEAN.encode()), "export.CSV.gz").prices == [4.2, 12]


def test_a_workbook_with_a_sheet_for_each_category(read):
    content = workbook(
        Readme=[["Ask before editing"]],
        Mugs=[["Spring list"], [], [None, "SKU", "Name", "Price"], [None, 17, "Mug", 1.234]],
        Plates=[["Name", "Price"], ["Plate", "4,20"], ["Bowl", "#REF!"]],
        Suppliers=[["Name", "Price"], ["Zorbco", 1]],
        Unseen=[["Name", "Price"], ["Secret", 1]],
    )
    found = read(content, "shop.xlsx")
    assert (found.titles, found.prices) == (["Mug", "Plate", "Bowl"], [1.234, 4.2, None])
    assert (found["Mug"].id, list(found["Mug"].categories)) == ("17", ["Mugs"])
    assert 'sheet "Plates", row 3, column "Price"' in found.warnings
    assert 'sheet "Suppliers": not read' in found.warnings


def test_a_merged_cell_holds_for_each_of_its_rows(read):
    rows = [["Category", "Name"], ["Cups", "Mug"], [None, "Beaker"], [None, "Odd"]]
    found = read(workbook(merged="A2:A3", Sheet1=rows), "shop.xlsx")
    assert [list(product.categories) for product in found.products] == [["Cups"], ["Cups"], []]


REFUSED = {
    "empty.csv": ("", "the file is empty"),
    "header.csv": ("Name,Price\n", "holds no products"),
    "drafts.csv": ("Name,Status\nMug,draft\n", r"left out 1 \(draft\)"),
    "cut.csv": ('Name,Price\nMug,4\n"Cup,5\nBowl,6\n', "row 3: a quotation mark is never closed"),
    "stray.csv": ('Name,Price\n"Cup,5\n"Bowl",6\n', "row 2: text follows a closing quotation"),
    "picture.csv": (b"\x89PNG\r\n\x1a\n\0\0\0\xff\xfe" * 9, "not text"),
    "damaged.xlsx": (b"PK\x03\x04 and no more", "not a workbook"),
    "damaged.csv.gz": (gzip.compress(CLEAN.encode())[:-9], "damaged gzip"),
    "cut.json": ('[{"name": "Mug"},\n{"name": ', "line 2, column 10: broken JSON"),
    "numbers.json": ("[1, 2]", "record 1: expected an object"),
    "cut.xml": ("<rss>\n<item><title>Mug</item>", "broken XML: .* line 2"),
    "entities.xml": ('<!DOCTYPE a [<!ENTITY x "y">]><a>&x;</a>', "declares entities"),
    "deep.xml": ("<a>" * 100_000, "limit of 32 levels"),
    "deep.json": ("[" * 100_000, "limit of 32 levels"),
    "nested.json": ('[{"name": "a", "b": ' + '{"b": ' * 40 + "1" + "}" * 41 + "]", "32 levels"),
    "wide.csv": ("Name" + "," * 6_000, "limit of 5,000 columns"),
    "long.csv": ("Name\n" + "\n" * 1_000_000, "limit of 1,000,000 rows"),
    "cell.csv": ("Name\n" + "a" * 2_000_001, "row 2: a cell is longer than the limit"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_broken_file_is_refused_with_its_cause(read, name):
    content, cause = REFUSED[name]
    with pytest.raises(FileError, match=f"{name}: .*{cause}"):
        read(content, name)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(read):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "x")
        archive.filelist[0].file_size = 1 << 30
    with pytest.raises(FileError, match="limit of 256 MB"):
        read(saved.getvalue(), "shop.xlsx")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileError, match=r"gone\.csv: No such file"):
        copilot_read(path=tmp_path / "gone.csv", shop=Shop())


def test_other_kinds_of_file_are_left_to_other_readers(tmp_path):
    assert copilot_read(path=tmp_path / "shop.parquet", shop=Shop()) is None
