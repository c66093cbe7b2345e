"""Which two columns of a list are the sides of its cards, and whether a line names them."""

import re
import unicodedata
from functools import cache
from itertools import islice
from statistics import median_high

from babel import Locale, localedata

from bot.uploads.word_lists.results import Alternative, RefusedList
from bot.uploads.word_lists.rows import Row, Sheet
from bot.uploads.word_lists.separators import Mark

_MOST_COLUMNS_SHOWN = 12
_EXAMPLES = 2

# Words that name a column. The words of one line translate each other.
_COLUMN_WORDS = (
    "front anverso frente vorderseite recto 表 表面",
    "back reverso verso rückseite 裏 裏面",
    "word words palabra palavra wort mot 単語 단어 كلمة الكلمة სიტყვა слово",
    "term término termo begriff terme 用語",
    "vocabulary keyword vocab vocabulario vocabulário vokabel vocabulaire 語彙",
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
    "kana hiragana hangul ひらがな 한글",
    "source",
    "target",
    "emoji",
    "name nombre nome nom 名前",
    "side column field",
)
# Other codes of languages, such as `he` and `no`, are more often words.
_CODES = "ar de en es fr it ja ka ko nl pl pt ru tr zh"


def usual_width(rows: list[Row]) -> int:
    """A cell that lies beyond the end of most rows is a fault in its line, and not a column."""
    return median_high([len(row.cells) for row in rows if row.filled > 1] or [0])


def without_gaps(rows: list[Row]) -> list[Row]:
    """Unless the rows have three columns, their empty cells only line up the sides."""
    width = usual_width(rows)
    if any(len(list(filter(None, row.cells[:width]))) > 2 for row in rows):
        return rows
    return [row._replace(cells=tuple(filter(None, row.cells))) for row in rows]


def choose_columns(sheet: Sheet, front: int | None, back: int | None) -> tuple[int, int]:
    """The indexes of the two sides. `front` and `back` are what the user asked for."""
    rows = [row for row in sheet.rows if row.filled > 1]
    if not rows:
        raise RefusedList("list_has_no_pairs")
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    width = usual_width(rows)
    usual = sorted(index for index in used if index < width and index not in sheet.ignored)
    asked = [number - 1 for number in (front, back) if number is not None]
    names = [cell.lower() for cell in rows[0].cells]

    if missing := [index for index in asked if index not in used]:
        refusal = RefusedList("list_column_empty", number=missing[0] + 1)
    elif len(asked) == 2 and front != back:
        return asked[0], asked[1]
    elif asked:
        refusal = RefusedList("list_needs_two_columns")
    elif len(usual) == 2:
        return usual[0], usual[1]
    elif len(usual) < 2:
        raise RefusedList("list_has_no_pairs")
    elif "front" in names and "back" in names:
        return names.index("front"), names.index("back")
    else:
        refusal = RefusedList("list_is_wide", columns=len(usual))
    for index in usual[:_MOST_COLUMNS_SHOWN]:
        cells = filter(None, (row.cell(index) for row in rows))
        refusal.columns += (Alternative(str(index + 1), tuple(islice(cells, _EXAMPLES))),)
    raise refusal


def is_header(first: Row, sheet: Sheet) -> bool:
    """Whether two cells name columns, and do not translate each other as `English, inglés` do."""
    if sheet.is_from_anki and first.filled == 2:  # Anki and `as_file` write no header
        return False
    others = [row for row in sheet.rows if row.cells != first.cells]
    names = {cell.lower(): n for n, cell in enumerate(first.cells) if _meaning(cell)}
    if names.keys() == {"es", "it"} or isinstance(sheet.separator, Mark):  # there, codes are words
        names = {name: n for name, n in names.items() if name not in _CODES.split()}
    # A name that fills much of its column is a value, as in Google Translate's exports.
    repeats = {name: sum(r.cell(n).lower() == name for r in others) for name, n in names.items()}
    return len({_meaning(name) for name in names if 3 * repeats[name] <= len(others)}) > 1


def _meaning(cell: str) -> frozenset[str] | None:
    """What the words of `cell` mean, if all of them are words that name a column."""
    name, known = _folded(cell[:100].partition("(")[0]).strip(), _meanings()
    words = [name] if name in known else re.findall(r"[^\W_]+", name)
    # A digit or a letter may follow a name, as in `Side 1` and `Side B`.
    if known.keys() & words and all(word in known or len(word) == 1 for word in words):
        return frozenset(known.get(word, word) for word in words)
    return None


@cache
def _meanings() -> dict[str, str]:
    """For each known word, a key that it shares with its translations."""
    languages = sorted(code for code in localedata.locale_identifiers() if len(code) == 2)
    meanings = {
        _folded(name): code
        for language in languages
        for code, name in Locale(language).languages.items()
        if len(code) == 2
    }
    meanings |= {code: code for code in _CODES.split()} | {"عربي": "ar"}
    return meanings | {word: line for line in _COLUMN_WORDS for word in _folded(line).split()}


def _folded(text: str) -> str:
    """Lower case, with no accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))
