"""A workbook's cell as text, the way the spreadsheet shows it."""

import datetime
import re

PIECE = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|.', re.DOTALL)
PLACES = ("0", "#", "?")


def shown(value: object, number_format: str | None = None) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if "%" in PIECE.findall((number_format or "")[:255]):
        return f"{value * 100:.12g}%"
    number = f"{value:.15g}" if isinstance(value, float) else str(value)
    if not number.isdecimal():
        return number
    text = _whole_number(number, (number_format or "General")[:255])
    # 13 digits get no padding or prefix, so that a caller can still recognise a Thai citizen ID.
    return text if len(number) != 13 or re.fullmatch(r"\d(?:[ -]?\d){12}", text) else number


def _whole_number(digits: str, number_format: str) -> str:
    """Padding and fixed text, as in 00000 or "S"00-000. An ID has no decimals or grouping."""
    pieces = PIECE.findall(number_format)
    for end in (";", "."):
        if end in pieces:
            pieces = pieces[: pieces.index(end)]
    places = [index for index, piece in enumerate(pieces) if piece in PLACES]
    if not places or "E" in pieces or "?/" in number_format:
        return digits
    for index in reversed(range(len(pieces))):
        piece = pieces[index]
        if piece in PLACES:
            taken = digits if index == places[0] else digits[-1:]
            digits = digits.removesuffix(taken)
            pieces[index] = taken or ("0" if piece == "0" else "")
        elif piece[0] in "[_*,t":  # "t" asks Thai Excel for Thai digits.
            pieces[index] = ""
        else:
            pieces[index] = piece.strip('"').removeprefix("\\")
    return "".join(pieces)
