"""Languages, by the codes under which rows keep their names."""

from collections.abc import Collection, Mapping
from typing import Any

from oldensim.content.names import fold
from oldensim.errors import BadInput
from oldensim.speech import tr
from oldensim.speech.joining import series

# What the game's folders, Steam and players call each.
_CALLED = {
    "cs": ("czech",),
    "de": ("german", "deutsch"),
    "en": ("english",),
    "es": ("spanish", "español"),
    "es-419": ("latam",),
    "fr": ("french", "français"),
    "hu": ("hungarian",),
    "it": ("italian",),
    "ja": ("japanese", "日本語"),
    "ko": ("korean", "koreana", "한국어"),
    "pl": ("polish", "polski"),
    "pt": ("portuguese",),
    "pt-BR": ("brazilian", "BRportugese", "BRportuguese"),
    "ru": ("russian", "русский"),
    "tr": ("turkish",),
    "uk": ("ukrainian", "українська"),
    "zh": ("zhCN", "zh-Hans", "schinese", "chinese", "中文", "简体中文"),
    "zh-TW": ("zh-Hant", "tchinese", "繁體中文"),
}
_CODES = {fold(word): code for code, words in _CALLED.items() for word in (code, *words)}


def code_of(language: str) -> str:
    """An unknown language is its own code."""
    return _CODES.get(fold(language), language)


def to_speak(language: str) -> str:
    """The code for `speaking`, before any content says which languages it has."""
    try:
        return choose(language, _CALLED)
    except BadInput:
        return "en"


def languages_of(tables: Mapping[str, Any]) -> set[str]:
    """Those in which any row of this plain pack data has a name."""
    return {code for rows in tables.values() for row in rows.values() for code in row.get("names", ())}


def in_language(names: Mapping[str, str], code: str) -> str:
    """English where the language has no name, and empty where English has none either."""
    return str(names.get(code) or names.get("en", ""))


def choose(language: str, available: Collection[str]) -> str:
    """The code of the language that was meant. `de-AT` is `de`, unless it has names of its own."""
    codes = {fold(code): code for code in ("en", *available)}
    for typed in (language, language.replace("_", "-").partition("-")[0]):
        if fold(code_of(typed)) in codes:
            return codes[fold(code_of(typed))]
    raise BadInput(
        tr(
            "this content has no names in {language!r}; choose from: {codes}",
            language=language,
            codes=series(sorted(codes.values())),
        )
    )
