"""PDF and Word, through markitdown."""

import logging
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from tupletable.extras import require_extra
from tupletable.inputs.decoding import MAX_FILE_BYTES
from tupletable.inputs.markup import unmark
from tupletable.inputs.source import Found, Source
from tupletable.schemas.errors import BadDocument, UsageError

_PAGE_BREAK = re.compile(r"\n{0,3}\f\n*+")


def read_office(source: Source) -> Iterator[Found]:
    try:
        require_extra("reading PDF or Word", "documents", "markitdown")
    except UsageError as error:
        raise BadDocument(f"{source.label}: {error}") from None
    from markitdown import StreamInfo
    from markitdown.converters import DocxConverter, PdfConverter

    word = source.label.lower().endswith(".docx")
    if word:
        check_archive(source)
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    try:
        converter: Any = DocxConverter if word else PdfConverter
        text = converter().convert(source.stream, StreamInfo()).markdown
    except Exception as error:  # a damaged file raises errors of every type
        why = str(error) or type(error).__name__
        raise BadDocument(f"{source.label} is damaged or locked: {why}") from None
    if not text.strip():
        raise BadDocument(f"{source.label} holds no text; a scan needs OCR first")
    yield source.document(unmark(text) if word else _PAGE_BREAK.sub("\n", text))


def check_archive(source: Source) -> None:
    """Refuse an Office file that is no zip archive, or that unpacks beyond the limit."""
    try:
        size = sum(member.file_size for member in zipfile.ZipFile(source.stream).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise BadDocument(f"{source.label} is damaged, locked or of another format") from None
    if size > MAX_FILE_BYTES:
        raise BadDocument(f"{source.label} unpacks to more than {MAX_FILE_BYTES:,} bytes")
    source.stream.seek(0)
