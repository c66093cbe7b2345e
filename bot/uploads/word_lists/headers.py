"""Tells a header row, such as `English, Spanish`, from a pair, such as `English, inglés`."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from babel import Locale

# Words that name a column. The words of one line translate each other.
_COLUMN_WORDS = (
    "front anverso frente vorderseite recto 表 表面",
    "back reverso verso rückseite 裏 裏面",
    "word words palabra palavra wort mot 単語 단어 كلمة الكلمة სიტყვა слово",
    "term término termo begriff terme 用語",
    "vocabulary vocab vocabulario vocabulário vokabel vocabulaire 語彙",
    "expression phrase sentence expresión frase expressão ausdruck satz 表現",
    "meaning meanings significado bedeutung sens signification 意味 뜻 의미 معنى المعنى",
    "translation traducción tradução übersetzung traduction 訳 翻訳 번역 الترجمة თარგმანი перевод",
    "definition definición definição définition 定義",
    "reading pronunciation transliteration romaji pinyin pronunciación aussprache 読み 발음",
    "question pregunta pergunta frage 問題 質問",
    "answer respuesta resposta antwort réponse 答え",
    "country país land pays 国",
    "capital hauptstadt capitale 首都",
    "kanji hanzi 漢字",
    "kana hiragana",
    "source",
    "target",
    "emoji",
    "name nombre nome nom 名前",
    "side column field",
)
# Babel gives the names of all languages in these six, so only other names are listed below.
_NAMING_LANGUAGES = ("en", "es", "pt", "de", "fr", "ja")
_OWN_NAMES = {
    "ar": "العربية عربي", "it": "italiano", "ka": "ქართული", "ko": "한국어", "nl": "nederlands",
    "pl": "polski", "ru": "русский", "tr": "türkçe", "zh": "中文",
    "en": "영어 английский الإنجليزية ინგლისური",
}  # fmt: skip


def is_header(cells: Iterable[str], *, typed: bool) -> bool:
    """Whether two of the cells name columns, and are not translations of each other.

    Codes of languages are words too, so they name no column in a list that was `typed`.
    """
    cells = {cell.lower() for cell in cells if not (typed and len(cell) == 2 and cell.isascii())}
    if cells == {"es", "it"}:  # German and English
        return False
    return len({meaning for cell in cells if (meaning := _meaning(cell))}) > 1


def _meaning(cell: str) -> frozenset[str] | None:
    """What the words of `cell` mean, if all of them are words that name a column."""
    words = re.findall(r"[^\W_]+", _folded(cell[:100].partition("(")[0]))
    known = _meanings()
    names = [word for word in words if word in known]
    # A digit or a letter may follow a name, as in `Side 1` and `Side B`.
    if names and all(word in known or len(word) == 1 for word in words):
        return frozenset(known.get(word, word) for word in words)
    return None


@cache
def _meanings() -> dict[str, str]:
    """For each known word, a key that it shares with its translations."""
    meanings = {
        _folded(name): code
        for language in _NAMING_LANGUAGES
        for code, name in Locale(language).languages.items()
        if len(code) == 2
    }
    meanings |= {code: code for code in (*_NAMING_LANGUAGES, *_OWN_NAMES)}
    for key, words in (*_OWN_NAMES.items(), *((line, line) for line in _COLUMN_WORDS)):
        meanings |= dict.fromkeys(_folded(words).split(), key)
    return meanings


def _folded(text: str) -> str:
    """Lower case, with no accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))
