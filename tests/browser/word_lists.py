"""Lists whose sides differ as much as possible in width."""

WORD_LISTS = {
    "german": [
        ("das Mädchen", "the girl"), ("verstehen", "to understand"), ("WOMAN", "illi"),
        ("die Geschwindigkeitsbegrenzung", "speed limit"), ("versprechen", "to promise"),
        ("sein", "to be (a place, a mood, or any state that will not last for very long)"),
    ],
    "japanese": [
        ("子どもたち", "children"), ("猫", "🐱"), ("ありがとうございました", "thank you"),
        ("図書館", "library"), ("コンピューター", "computer"), ("家族", "👨‍👩‍👧"),
    ],
    "arabic": [
        ("خبز طازج", "fresh bread"), ("مستشفى", "hospital"), ("لا", "no"), ("شمس", "жёлтое солнце"),
        ("السلام عليكم ورحمة الله وبركاته", "greetings"), ("كِتَابٌ", "book"),
    ],
    "three-across": [
        ("Hund", "dog"), ("Wurm", "worm"), ("図書館", "library"), ("مستشفى", "clinic"),
        ("Mädchen", "girl"), ("ليل", "night"),
    ],
    "four-across": [
        ("犬", "dog"), ("猫", "🐱"), ("Ei", "egg"), ("شمس", "sun"),
        ("大人", "adult"), ("Öl", "oil"),
    ],
}  # fmt: skip
