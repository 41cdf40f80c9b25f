"""Characters of the Symbol and Wingdings fonts, which files store by their place in the font. One is the minus sign."""

_FIRST = 0xF000  # where Unicode's private characters stand in for them
_FONTS = {
    "symbol": dict(
        zip(
            "ABCDEFGHIKLMNOPQRSTUWXYZabcdefghiklmnopqrstuwxyz%+-<=>£¥¬®°±³´¶·¸¹º»Öåò",
            "ΑΒΧΔΕΦΓΗΙΚΛΜΝΟΠΘΡΣΤΥΩΞΨΖαβχδεφγηικλμνοπθρστυωξψζ%+−<=>≤∞←→°±≥×∂•÷≠≡≈√∑∫",
            strict=True,
        )
    ),
    "wingdings": dict(zip("o§¨àèûüýþ", "☐▪☐→→✗✓☒☑", strict=True)),
}
# For text whose font is not known: only the signs that go with numbers, and that no list has for its bullet.
SIGNS = {_FIRST + ord(key): _FONTS["symbol"][key] for key in "%+-<=>£°±³´¸¹»m"}


def symbol(font: str, code: int) -> str:
    return _FONTS.get(font.lower(), {}).get(chr(code % 256), chr(code) if code < _FIRST else "\ufffd")
