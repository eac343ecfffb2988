"""Excel and OpenDocument workbooks."""

import io
import zipfile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from .sheet import MAX_BYTES, Sheet, Unreadable, check_size, numbered_rows


def read_workbook(content: bytes) -> list[Sheet]:
    """Its visible sheets."""
    try:
        _check_unpacked_size(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return [
            _read_sheet(workbook, sheet.name)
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


def _read_sheet(workbook: CalamineWorkbook, name: str) -> Sheet:
    sheet = workbook.get_sheet_by_name(name)
    check_size(sheet.total_height, sheet.total_width)
    lines = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    return Sheet(numbered_rows(lines), name)
