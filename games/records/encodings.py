"""From the bytes of an uploaded file to text, for records and class lists alike."""

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
OLDER = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "iso8859-9", "cp1255", "cp1256")
EAST_ASIAN = ("gb18030", "big5", "cp932", "cp949")
# A few names are too little to know a code page by. Windows saves in that of its user's language.
OWN = {"ar": ("cp1256",), "ru": ("cp1251",), "zh-hans": ("gb18030",)}
OWN |= dict.fromkeys(("de", "es", "fr", "pt-br"), ("cp1252",))


def text_of(data: bytes, language: str = "") -> str | None:
    """None if it is not text. A code page is a guess, so let people correct the names."""
    import chardet  # late: its models are large

    code_pages = OWN.get(language, OLDER + EAST_ASIAN)
    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=UNICODE + code_pages,
        no_match_encoding=code_pages[0],
    )["encoding"]
    return data.decode(encoding, "replace") if encoding else None
