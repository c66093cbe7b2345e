"""Word lists as people and programs save them."""

import io
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.refusal import Refused
from bot.text.catalogue import LANGUAGES, Words
from bot.text.packs import shortened
from bot.text.word_lists import list_refusal, pairs_to_check, preview
from bot.uploads.word_lists import MOST_BYTES, Choices, Skip, read_file, read_text
from bot.uploads.word_lists.drafts import Draft, Part
from bot.uploads.word_lists.writing import as_file, as_form

PAIRS = (
    ("dog", "perro"), ("the child", "el niño"), ("it's late", "es tarde"), ("song", "canción"),
    ("year", "año"), ("well-known", "conocido"), ("tomorrow", "mañana"), ("bread", "pan"),
)  # fmt: skip


def written(form, pairs=PAIRS):
    return "".join(form.format(*pair, n=n) + "\n" for n, pair in enumerate(pairs, 1))


def refusal(data, filename="list.txt", *columns):
    with pytest.raises(Refused) as caught:
        read_file(data.encode() if isinstance(data, str) else data, filename, Choices(*columns))
    return list_refusal(Words(), caught.value, shortened)


@pytest.mark.parametrize(
    "form",
    [
        "{}\t{}", "{},{}", "{};{}", "{}, {}", "{} ; {}", '"{}","{}"', '"{}", "{}"',
        "{}:{}", "{}: {}", "{} :{}", "{}  :  {}", "{}：{}", "{} - {}", "{} – {}", "{}- {}",
        "{} = {}", "{}={}", "{},{},", "{};{};;;", "{}\t{}\t", "{} : {} :", "{} = {} =", ",{},{}",
        "{n}. {} = {}", "- {}: {}", "{},{}\r", "{},{}\n\n,,", " {} \t\u200e{}\u00a0",
        "{}/////{}", "{} => {}", "{}->{}", "{} :: {}", "{} -- {}", "{}|{}", "{} → {}", "{} / {}",
        "{} = {};", "{},{};", '"{}","{}";', "{}\t{};", "{} - {},", "{}|{};;", "{}: {} |",
        "{}；{}", "| {} | {} |",
    ],
)  # fmt: skip
def test_each_way_to_write_a_line_gives_the_same_pairs(form):
    read = read_text(written(form))
    assert (read.pairs, read.skipped) == (PAIRS, {})


def test_spaces_and_separators_at_the_end_may_differ_from_line_to_line():
    colons = (
        written("{}:{}", PAIRS[:3]) + written("{} : {}", PAIRS[3:6]) + written("{}: {}", PAIRS[6:])
    )
    assert read_text(colons).pairs == PAIRS
    assert read_text(written("{};{};", PAIRS[:4]) + written("{};{}", PAIRS[4:])).pairs == PAIRS


@pytest.mark.parametrize(
    ("form", "extra"),
    [
        ("{},{}", "; uno; dos"), ("{};{}", ", uno"), ("{}\t{}", ", uno, dos;tres"),
        ("{} = {}", ", uno"), ("{} : {}", "; uno"), ("{}: {}", " a las 10:30"),
        ('{},"{}"', ", uno;dos"), ("{} = {}", ",-s"), ("{} - {}", " (algo, uno)"),
        ("{}/////{}", ", uno"), ("{},{}", " (https://rae.es)"), ("{},{}", " o/u otro"),
        ("{} - {}", " **uno**"),
    ],
)  # fmt: skip
def test_other_separators_inside_every_side_stay_there(form, extra):
    pairs = tuple((front, back + extra) for front, back in PAIRS)
    assert read_text(written(form, pairs)).pairs == pairs


def test_semicolons_with_no_space_stay_inside_comma_separated_sides():
    pairs = tuple((front, back + ";x" * (n % 4 + 1)) for n, (front, back) in enumerate(PAIRS))
    assert read_text(written("{},{}", pairs)).pairs == pairs


@pytest.mark.parametrize(
    ("first", "second"), [(",", ";"), (",", ": "), (",", " - "), (": ", " - ")]
)
def test_a_file_that_two_separators_fit_is_refused_until_one_is_chosen(first, second):
    text = written(f"{{}}{first}{{}}{second}n{{n}}")
    assert f"dog ↔ perro{second}n1" in refusal(text)
    assert f"dog{first}perro ↔ n1" in refusal(text)
    assert read_text(text, Choices(separator=first)).pairs[0] == ("dog", f"perro{second}n1")
    assert read_text(text, Choices(separator=second)).pairs[0] == (f"dog{first}perro", "n1")


def test_a_markdown_table_gives_its_rows():
    assert read_text("| Word | Meaning |\n|---|---|\n" + written("| {} | {} |")).pairs == PAIRS


def test_each_other_reading_is_offered_once():
    read = read_text(written("{} - {}, uno", PAIRS[:5]))
    assert read.separators == (("–", ("dog", "perro, uno")), (",", ("dog - perro", "uno")))


def test_a_first_line_can_name_the_separator():
    assert read_text("sep=;\n" + written("{},{};{n}")).pairs[0] == ("dog,perro", "1")
    assert read_text("#separator:tab;\n#html:true;\n" + written("{};{}")).pairs == PAIRS


@pytest.mark.parametrize(
    ("form", "name"),
    [("{}\t{}", "tab"), ("{}\t{}", "\\t"), ("{} means {}", "means"), ("{}xx{}", "xx")],
)
def test_any_separator_can_be_chosen(form, name):
    assert read_text(written(form), Choices(separator=name)).pairs == PAIRS


def test_a_few_lines_with_a_comma_never_become_the_whole_list():
    pairs = tuple((f"big{n}", f"grande{n}" + ", amplio" * (n % 70 == 0)) for n in range(280))
    assert read_text(written("{}/////{}", pairs)).pairs == pairs
    assert "Only 4 of 280 lines" in refusal(
        written("{} is {}", pairs)
        .replace("amplio", "x", 1)
        .replace("amplio", "y", 1)
        .replace("amplio", "z", 1)
    )


@pytest.mark.parametrize("separator", [" = ", "\t"])
def test_a_plural_after_a_comma_stays_with_its_noun(separator):
    pairs = (
        ("der Hund,-e", "dog"),
        ("die Katze,-n", "cat"),
        ("das Kind,-er", "child"),
        ("der Tag,-e", "day"),
    )
    assert read_text(written(f"{{}}{separator}{{}}", pairs)).pairs == pairs


@pytest.mark.parametrize("end", ["", "\n", "{}"])
@pytest.mark.parametrize(
    ("inside", "between"),
    [
        (",", ";"),
        ("\t", ";"),
        (",", "\t"),
        (";", ","),
        (" = ", "; "),
        (" - ", ", "),
        ("///", "|||"),
    ],
)
def test_a_list_on_one_line_is_read(inside, between, end):
    many = tuple((f"dog{n}", f"perro{n}") for n in range(400))
    for pairs in (PAIRS[:4], many):
        text = between.join(map(inside.join, pairs)) + end.format(between)
        assert read_text(text).pairs == pairs


def test_a_semicolon_at_the_end_of_a_few_lines_or_of_an_entity_is_no_line_end():
    assert read_text(written("{} = {}") + "end = fin;").pairs[-1] == ("end", "fin;")
    assert read_text(written("{}\t{}&nbsp;")).pairs == PAIRS


@pytest.mark.parametrize("form", ["{} = {}", "{}={}", "{}: {}", "{},{}", "{}\t{}&nbsp;"])
@pytest.mark.parametrize("emoji", [":wave_{}:", "<:wave:12{}>", "<a:wave:12{}>"])
def test_the_colons_of_an_emoji_separate_nothing(form, emoji):
    pairs = tuple((emoji.format(n), back) for n, (_, back) in enumerate(PAIRS))
    assert read_text(written(form, pairs)).pairs == pairs


@pytest.mark.parametrize(
    ("cell", "side"),
    [
        ("<ruby>食<rp>(</rp><rt>た</rt><rp>)</rp></ruby>べる", "食べる"),
        ("el {{c1::perro}} y {{c2::el {{c3::gato}}::animal}}", "el perro y el gato"),
        ('"<style>' + "\n.card { color: red; }" * 40 + '</style>perro"', "perro"),
        ("<div>to eat</div><div>to live on</div>", "to eat / to live on"),
        ("<ul><li>one<li>two</ul>", "one / two"),
        ("to eat,<br><br>to live on<br>(food)", "to eat, to live on (food)"),
        ('"to eat\nto live on"', "to eat / to live on"),
        ('<span title="a > b">pe</span><!-- x -->rro', "perro"),
        ("1 < 2 &amp; <b>3</b> > 2", "1 < 2 & 3 > 2"),
    ],
)
@pytest.mark.parametrize("head", ["", "#separator:tab\n#html:true\n"])
def test_a_side_is_what_anki_shows(head, cell, side):
    read = read_text(head + written("{}\t{}") * 8 + f"x\t{cell}\n")
    assert read.pairs == (*PAIRS, ("x", side))


@pytest.mark.parametrize(
    "header",
    ["front,back", "English,Spanish", "Word,Meaning", "Inglés,Español", "en,es", "Side 1,Side 2",
     "English word,Spanish (Mexico)", "単語,意味", "한국어,English", "Türkçe,İngilizce",
     "한글,영어", "Keyword,Definition", "Tiếng Việt,Tiếng Anh", "हिन्दी,अंग्रेज़ी", "suomi,ruotsi",
     "Українська,Англійська", "العربية,الإنجليزية", "ქართული,ინგლისური", "中文,英语"],
)  # fmt: skip
def test_a_header_is_skipped_wherever_it_is_repeated(header):
    read = read_text(f"{header}\n{written('{},{}')}{header}\n")
    assert (read.pairs, read.skipped) == (PAIRS, {Skip.HEADER: [1, 10]})


@pytest.mark.parametrize(
    "first",
    [
        "English,inglés",
        "word,palabra",
        "name,fama",
        "es = it",
        "es,it",
        "de = en",
        "Turkish,Türkçe",
        "he,el",
    ],
)
def test_a_first_pair_that_looks_like_a_header_is_kept(first):
    separator = "," if "," in first else " = "
    text = first + "\n" + written(f"{{}}{separator}{{}}")
    assert read_text(text).pairs == (tuple(first.split(separator)), *PAIRS)


@pytest.mark.parametrize("form", ["{},{}", "{}\t{}", "{}: {}", "{} = {}"])
def test_skipped_lines_are_named_with_their_reason(form):
    lines = written(form).splitlines()
    three = form.format("a", form.format("b", "c"))
    text = ["Unit 1: Animals", *lines[:4], "", "# Food, drink", *lines[4:], lines[0].upper(), three]
    read = read_text("\n".join(text))
    assert read.pairs == PAIRS
    assert read.skipped == {Skip.ONE_SIDE: [1, 7], Skip.REPEATED: [12], Skip.EXTRA_SIDES: [13]}


def test_one_front_may_have_several_backs():
    pairs = (*PAIRS, ("dog", "can"))
    assert read_text(written("{},{}", pairs)).pairs == pairs


def test_a_quoted_side_may_have_several_lines_and_a_stray_quote_takes_none():
    text = f'cat,"gato\n(m.)"\n"Hi" she said,hola\n"open,abierto\n{written("{},{}")}alone\n'
    read = read_text(text)
    assert read.pairs == (
        ("cat", "gato (m.)"), ('"Hi" she said', "hola"), ('"open', "abierto"), *PAIRS,
    )  # fmt: skip
    assert read.skipped == {Skip.ONE_SIDE: [13]}


def test_an_anki_export_loses_its_markup_and_its_own_columns():
    head = "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:6\n"
    form = 'g;{n}\tSpanish::A1\t<b>{}</b>&nbsp;\t"<div class=""x"">{}</div><img src=a.png>"'
    read = read_text(head + written(form + "\t[sound:{n}.mp3]\tverbs"))
    assert (read.pairs, read.skipped) == (PAIRS, {})


def test_html_is_found_without_ankis_settings_but_a_lone_tag_is_text():
    text = written("{}\t{}") + "a<br>b\tc &amp; d [sound:c.mp3]\n<div>\ta < b\n"
    assert read_text(text).pairs[-2:] == (("a / b", "c & d"), ("<div>", "a < b"))
    assert read_text(f"{text}a\t&#{'1' * 5000};").skipped == {Skip.UNREADABLE: [11]}


WIDE = "Batch,Reading,English,Spanish,Notes\n" + written("Batch 1,/{n}/,{},{},") + "2,x,a,b,note\n"


def test_a_wide_file_shows_its_columns_until_two_are_chosen():
    message = refusal(WIDE)
    assert "5 columns" in message
    assert "`1` Batch · Batch 1\n`2` Reading · /1/\n`3` English · dog\n" in message
    read = read_text(WIDE, Choices(3, 4))
    assert (read.pairs, read.skipped) == ((*PAIRS, ("a", "b")), {Skip.HEADER: [1]})
    assert read_text(WIDE, Choices(4, 3)).pairs[0] == ("perro", "dog")


@pytest.mark.parametrize(
    ("columns", "cause"),
    [((3, None), "both"), ((None, 3), "both"), ((3, 3), "different"), ((3, 9), "Column 9")],
)
def test_wrong_column_numbers_are_explained(columns, cause):
    message = refusal(WIDE, "list.csv", *columns)
    assert cause in message
    assert "`4` Spanish · perro" in message


@pytest.mark.parametrize("others", ["English,Spanish", "Spanish,English"])
def test_languages_that_fill_their_columns_are_no_header(others):
    text = written("English,Spanish,{},{}", PAIRS[:5]) + written(others + ",{},{}", PAIRS[5:])
    read = read_text(text, Choices(3, 4))
    assert (read.pairs, read.skipped) == (PAIRS, {})


@pytest.mark.parametrize("head", ["", "Nr;Deutsch;Französisch\n", "A;B;C\n"])
@pytest.mark.parametrize("line", ["9;die Bank;le banc ; la banque", "9;die Bank; -en;le banc"])
def test_a_line_with_more_cells_than_columns_is_named(head, line):
    read = read_text(head + written("{n};{};{}") + line, Choices(2, 3))
    assert read.pairs[-1] == PAIRS[-1]
    assert read.skipped[Skip.EXTRA_SIDES] == [9 + bool(head)]


def test_a_note_after_a_tab_leaves_the_chosen_columns_whole():
    assert read_text(written("{}\t{}") + "a\tb\tnote", Choices(1, 2)).pairs[-1] == ("a", "b")


@pytest.mark.parametrize("end", ["", "\t"])
def test_two_filled_cells_are_a_pair_wherever_they_are(end):
    by_eye = (front + "\t" * (3 - len(front) // 4) + back + end for front, back in PAIRS)
    assert read_text("\n".join(by_eye)).pairs == PAIRS
    for stray in ("moon\t\tluna", "\tmoon\tluna"):
        assert read_text(written("{}\t{}" + end) + stray).pairs == (*PAIRS, ("moon", "luna"))


def test_a_sparse_third_column_never_stands_in_for_a_missing_side():
    assert "3 columns" in refusal(written("{},{},") + "a,b,note\nc,,note")


@pytest.mark.parametrize(
    ("cell", "side"),
    [
        ("学校[がっこう]", "学校"), ("食[た]べる", "食べる"), ("お 茶[ちゃ]", "お茶"),
        ("日本[にほん] 語[ご]を 話[はな]す", "日本語を話す"), ("食べる[たべる]", "食べる"),
        ("<b>人々[ひとびと]</b>", "人々"), ("to eat 食[た]べる", "to eat 食べる"),
        ("静か[な]", "静か[な]"), ("run [verb]", "run [verb]"), ("学校[名詞]", "学校[名詞]"),
        (", いぬ", "いぬ"), ("; いぬ", "いぬ"), (",5", ",5"),
    ],
)  # fmt: skip
def test_readings_and_a_stray_comma_go_and_other_marks_stay(cell, side):
    assert read_text(written("word {n}\t" + cell), whole=False).pairs[0] == ("word 1", side)


@pytest.mark.parametrize(
    ("line", "pair"),
    [
        ("apple{n} a n.苹果,苹果树", ("apple1 a", "n.苹果,苹果树")),
        ("{} vt.&vi.吃；喝", ("dog", "vt.&vi.吃；喝")),
        ("{} [dɒɡ] собака, пёс", ("dog [dɒɡ]", "собака, пёс")),
        ("{},n. 苹果 苹果树", ("dog", "n. 苹果 苹果树")),
        ("{} - n. 苹果", ("dog", "n. 苹果")),
        ("{} 苹果\tpíngguǒ", ("dog 苹果", "píngguǒ")),
    ],
)
def test_a_space_separates_two_scripts_unless_a_mark_comes_first(line, pair):
    assert read_text(written(line), whole=False).pairs[0] == pair


def test_columns_named_front_and_back_need_no_numbers():
    assert read_text("Id,Front,Back\n" + written("{n},{},{}")).pairs == PAIRS


SCRIPTS = {
    "cp1252": [back for _, back in PAIRS],
    "cp1256": ["كلب", "الطفل", "الوقت متأخر", "أغنية", "سنة", "معروف", "غدا", "خبز"],
    "cp932": ["犬", "子ども", "もう遅いです", "歌", "年", "有名な", "あした", "パン"],
    "cp949": ["개", "아이", "늦었어요", "노래", "해", "유명한", "내일", "빵"],
    "utf-8": ["ძაღლი", "ბავშვი", "გვიანია", "სიმღერა", "წელი", "ცნობილი", "ხვალ", "პური"],
}


@pytest.mark.parametrize("code_page", SCRIPTS)
def test_each_script_is_read_in_its_code_page_and_in_unicode(code_page):
    pairs = tuple(zip((front for front, _ in PAIRS), SCRIPTS[code_page], strict=True))
    text = ("sep=;\n" + written("{};{}", pairs)).replace("\n", "\r\n")
    for encoding in (code_page, "utf-8-sig", "utf-16", "utf-16-le"):
        read = read_file(text.encode(encoding), "list.csv")
        assert read.pairs == pairs
        assert bool(read.encodings) == encoding.startswith("cp")


@pytest.mark.parametrize("first", ["BMW", "MZ", "ID3", "RIFF", "PK"])
def test_a_list_that_starts_like_another_kind_of_file_is_text(first):
    pairs = ((first, "Germany"), *PAIRS)
    assert read_file(written("{} = {}", pairs).encode(), "list.txt").pairs == pairs


PLAIN = written("word{n},palabra{n}", [()] * 9)


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("cp1252", "año"), ("cp1250", "żółw"), ("cp932", "犬"), ("mac-roman", "año")],
)
def test_a_guessed_encoding_shows_its_letters_and_offers_the_right_one(encoding, word):
    data = f"{PLAIN}last,{word}\n".encode(encoding)
    read = read_file(data, "list.csv")
    assert [front for front, _ in pairs_to_check(read)] == ["last"]
    [name] = [name for name, example in read.encodings if example == (word,)]
    assert read_file(data, "list.csv", Choices(encoding=name)).pairs[-1] == ("last", word)


def test_one_line_in_another_encoding_is_shown_first_or_skipped():
    years = written("year{n},año{n}", [()] * 9)
    read = read_file(years.encode("cp1252") + "bakery,Bäckerei".encode(), "list.csv")
    assert pairs_to_check(read)[0][0] == "bakery"
    data = years.encode() + "bakery,Bäckerei".encode("cp1252")
    assert "UTF-8" in [name.upper() for name, _ in read_file(data, "list.csv").encodings]
    read = read_file(data, "list.csv", Choices(encoding="UTF-8"))
    assert (read.pairs[0], read.skipped) == (("year1", "año1"), {Skip.UNREADABLE: [10]})


@pytest.mark.parametrize("name", ["klingon", "base64", "idna", "a\0b"])
def test_an_unknown_encoding_is_refused(name):
    assert "no encoding of that name" in refusal(PLAIN, "list.txt", None, None, None, name)


@pytest.mark.parametrize(
    ("filename", "member", "advice"),
    [
        ("words.xlsx", "xl/workbook.xml", "no password"),
        ("renamed.csv", "xl/workbook.xml", "no password"),
        ("deck.apkg", "collection.anki2", "Notes in Plain Text"),
        ("words.docx", "word/document.xml", "not text"),
    ],
)
def test_a_file_that_is_not_text_is_refused_with_how_to_export_it(filename, member, advice):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(member, "dog,perro")
    assert advice in refusal(data.getvalue(), filename)


def test_each_limit_is_exact():
    assert len(read_text(written("a{n},b{n}", [()] * 5000)).pairs) == 5000
    assert "line 5001" in refusal(written("a{n},b{n}", [()] * 5001))
    assert read_text(written("{},{}") + "a," + "é" * 200).pairs[-1] == ("a", "é" * 200)
    read = read_text(written("{},{}") + "a," + "é" * 201)
    assert (read.pairs, read.skipped) == (PAIRS, {Skip.TOO_LONG: [9]})
    assert read_text(written("{},{}") * 6250).pairs == PAIRS
    assert "more than 50000 lines" in refusal(written("{},{}") * 6250 + "a,b")
    full = written("{},{}").encode().ljust(MOST_BYTES)
    assert read_file(full, "list.txt").pairs == PAIRS
    assert "`list.txt` is larger than 8 MiB" in refusal(full + b" ")
    assert "In Anki" in refusal(full + b" ", "deck.apkg")


def test_a_list_that_cannot_fill_a_board_is_refused():
    assert "No line has two sides" in refusal("")
    assert "No line has two sides" in refusal("dog\ncat\n")
    assert "this list has 3" in refusal(written("{},{}", PAIRS[:3]))
    assert "(2, 3, 4): a heading, or a side is missing" in refusal("a,b\nc,\nd,\ne,\n")
    assert "this list has 2" in refusal("a,der\nb,der\nc,die\nd,die\ne,der\n")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(',;\t:=-"#<>&\n\r \0\u200b\u200dab1'), st.sampled_from(["", written("{},{}")]))
def test_any_text_gives_sides_that_fit_a_button_or_is_refused(noise, start):
    try:
        read = read_text(start + noise)
    except Refused as refused:
        assert list_refusal(Words(), refused)
    else:
        sides = [side for pair in read.pairs for side in pair]
        assert all(
            side.strip(" \u200d") and side.replace("\u200d", "").isprintable() for side in sides
        )


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_preview_and_refusal_fit_in_a_message(language):
    stars, words = "*" * 190, Words(language)
    good = written(stars + "{n}é," + stars + "{n}x") + written(":" + "e" * 31 + "{n}:,{}")
    bad = f"a\na,b,c\na,{stars * 2}\na,?\n" * 20
    data = ("front,back\n" + "\n" * 100_000 + good * 20 + bad).encode().replace(b"?", b"\xff")
    draft = Draft("n" * 32, file=data, choices=Choices(encoding="utf-8"))
    typos = tuple((f"{stars}{n}é", f"{stars}{n}y") for n in range(1, 5))
    read, change = draft.read(
        [], tuple((f"{stars}{n}", f"{stars}{-n}") for n in range(9)) + typos, 1
    )
    assert read.skipped.keys() == set(Skip) and change.dropped and change.extended
    assert change.corrected
    assert len(preview(words, draft.name, read, change, exists=True)) <= 2000
    with pytest.raises(Refused) as caught:
        read_text(written(",".join([stars] * 30)))
    assert len(list_refusal(words, caught.value)) < 2000


def test_the_copy_of_the_largest_list_is_read():
    pairs = tuple((chr(0x20000 + n) * 200, chr(0x22000 + n) * 200) for n in range(5000))
    assert read_file(as_file(pairs), "list.txt").pairs == pairs


SIDES = st.text(',;\t:=-"#<>&|. ab1', min_size=1, max_size=6).map(
    lambda text: " ".join(text.split())
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.tuples(SIDES.filter(bool), SIDES.filter(bool)), min_size=1, max_size=6, unique=True)
)
def test_a_list_that_is_downloaded_or_edited_is_read_as_it_was(noise):
    for pairs in (tuple(noise), (("front", "back"), *noise), (("学校[がっこう]", ", x"), *noise)):
        old = (*pairs, *PAIRS)
        edit = Draft("name", as_form(pairs), part=Part(0, len(pairs), 1))
        assert edit.read([], old, 1)[1].replaced == old
        assert read_file(as_file(pairs), "list.txt", whole=False).pairs == pairs


@pytest.mark.slow
def test_pelman_pack_prints_pairs_and_keeps_notes_apart(tmp_path):
    def pelman_pack(*arguments):
        command = [sys.executable, "-m", "bot", "pack", str(tmp_path / "wide.csv"), *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    (tmp_path / "wide.csv").write_text(WIDE, "utf-16")
    done = pelman_pack("--front", "3", "--back", "4")
    assert (done.returncode, done.stdout) == (0, written("{}\t{}") + "a\tb\n")
    assert done.stderr == "Read 9 pairs.\nSkipped line 1: names of columns.\n"
    assert pelman_pack("--front=3", "--back=4", "--no-header").stdout.startswith("English\t")
    assert pelman_pack("--front=2", "--back=3", "--header").stdout.startswith("/1/\t")
    refused = pelman_pack()
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "--front and --back" in refused.stderr

    (tmp_path / "wide.csv").write_text(written("{},{};x"), "cp1252")
    assert "use --separator" in pelman_pack().stderr
    assert "give another as --encoding" in pelman_pack("--separator", ",").stderr
    told = pelman_pack("--separator", ",", "--encoding", "cp1252")
    assert (told.stdout, told.stderr) == (written("{}\t{};x"), "Read 8 pairs.\n")
