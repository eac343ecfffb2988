"""Excel and OpenDocument workbooks."""

import io
import zipfile
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from .sheet import MAX_BYTES, Sheet, Unreadable, check_size, numbered_rows

MAX_CELLS = 30_000_000


def read_workbook(content: bytes) -> list[Sheet]:
    """Its visible sheets."""
    try:
        _check_unpacked_size(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        # The library cannot tell an OpenDocument sheet's merged cells.
        merges = b"opendocument" not in content[:100]
        return [
            _read_sheet(workbook, sheet.name, merges)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise Unreadable(f"not a workbook that can be read: {error}") from None


def _check_unpacked_size(content: bytes) -> None:
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                raise Unreadable(f"unpacks to more than the limit of {MAX_BYTES >> 20} MB")


def _read_sheet(workbook: CalamineWorkbook, name: str, merges: bool) -> Sheet:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=merges)
    check_size(sheet.total_height, sheet.total_width)
    if sheet.total_height * sheet.total_width > MAX_CELLS:
        raise Unreadable(f'sheet "{name}" spans more than the limit of {MAX_CELLS:,} cells')
    lines: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # A cell that is merged downwards, such as a category, holds for each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else ():
        for line in lines[top + 1 : bottom + 1]:
            line[left : left + 1] = lines[top][left : left + 1]
    return Sheet(numbered_rows(lines), name)
