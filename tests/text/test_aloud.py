import random
import re

import pytest

from omniio_langgraph.text.aloud import as_said

READINGS = """
World War II | World War two
After World War I he left | After World War one he left
WWII | World War two
Henry VIII's wives | Henry the eighth's wives
Elizabeth I was queen | Elizabeth the first was queen
Pope John Paul II | Pope John Paul the second
It starred Henry V. He won | It starred Henry the fifth. He won
Super Bowl LVIII | Super Bowl fifty-eight
Rocky IV | Rocky four
Parts I-III | Parts one to three
Read Part I first | Read Part one first
the XIX century | the nineteenth century
MCMLXXXV | nineteen eighty-five
an IV drip | an I V drip
at 8:00 | at eight o'clock
at 8:05 | at eight oh five
at 14:00 or 00:00 | at fourteen hundred or midnight
8:00 AM sharp | eight a.m. sharp
Come at 7.30pm. | Come at seven thirty p.m.
open 9-5pm | open nine to five p.m.
09:00–17:30 | nine o'clock to seventeen thirty
ran 2:05:01 | ran two hours, five minutes, one second
16:9 | sixteen to nine
a scale of 1:50 | a scale of one to fifty
1985 | nineteen eighty-five
In 1985 sales rose | In nineteen eighty-five sales rose
1985 was hot | nineteen eighty-five was hot
our 2024 results | our twenty twenty-four results
1985 crates | one thousand nine hundred and eighty-five crates
packed in 1200 crates | packed in one thousand two hundred crates
we sold 1500 wooden toys | we sold one thousand five hundred wooden toys
built in 1985 despite protests | built in nineteen eighty-five despite protests
1 000 000 votes | one million votes
1905, 1900 and 2005 | nineteen oh five, nineteen hundred and two thousand and five
1914–18 | nineteen fourteen to eighteen
between 1939-1945 | between nineteen thirty-nine and nineteen forty-five
mid-2025 | mid-twenty twenty-five
AD 79 | A.D. seventy-nine
the 1990s | the nineteen nineties
the '80s and 2000s | the eighties and two thousands
wait for 30s | wait for thirty seconds
3 March 2026 | the third of March, twenty twenty-six
on the 21st of May | on the twenty-first of May
Sept. 3, 1939 | September third, nineteen thirty-nine
3–5 June | the third to the fifth of June
2026-03-14 | March fourteenth, twenty twenty-six
25/12/2026 | the twenty-fifth of December, twenty twenty-six
3/4/2026 | three, four, twenty twenty-six
In March 3 ships sank | In March three ships sank
$4.50 | four dollars and fifty cents
$1 or $0.99 | one dollar or ninety-nine cents
£2.5m | two point five million pounds
a $5 million grant | a five million dollar grant
$10-20k | ten to twenty thousand dollars
$1,200.00/month | one thousand two hundred dollars per month
4,50 € | four euros and fifty cents
USD 1985 | one thousand nine hundred and eighty-five US dollars
50p | fifty pence
1 kg and 2.5kg | one kilogram and two point five kilograms
a 5 km run | a five kilometre run
5–10 km/h | five to ten kilometres per hour
-5°C | minus five degrees Celsius
10%-15% | ten to fifteen percent
80 m² | eighty square metres
2.5m people | two point five million people
1500 m | one thousand five hundred metres
3x4 | three by four
3x faster | three times faster
3x equals 12 | three x equals twelve
1½ tsp | one and a half teaspoons
3/4 of them | three quarters of them
rated 9/10, open 24/7 | rated nine out of ten, open twenty-four seven
pages 10-20 | pages ten to twenty
won 3-1 | won three one
the 101st and 2nd | the one hundred and first and second
No. 1 and #2 | number one and number two
3.14 | three point one four
1,000,001 | one million and one
v2.10.3 | version two point ten point three
Room 101 | Room one oh one
1600 Pennsylvania Avenue | sixteen hundred Pennsylvania Avenue
(415) 555-0132 | four one five, five five five, zero one three two
+44 20 7946 0958 | plus four four, two zero, seven nine four six, zero nine five eight
Call 911. | Call nine one one.
call 200 people | call two hundred people
500-1000 | five hundred to one thousand
Dr. Lee of St. Louis | Doctor Lee of Saint Louis
"""
UNCHANGED = [
    "I think I'm right, and so am I.",
    "MIX the DC and CD tracks, size XL, Dr Li MD.",
    "I told Henry I was late for the part I like.",
    "Malcolm X, John V. Smith, vitamin C, Part D and an X-ray.",
    "The Book I Read",
    "An MP3 on A4 paper, B2B, H2O.",
    "Xi said no. We mix and live.",
]


def test_figures_are_read_as_people_say_them():
    expected = dict(row.split(" | ") for row in READINGS.strip().splitlines())
    assert {written: as_said(written, "en") for written in expected} == expected


def test_words_and_names_that_look_like_figures_are_left_alone():
    assert [as_said(text, "en") for text in UNCHANGED] == UNCHANGED


@pytest.mark.parametrize(
    ("language", "written", "said"),
    [
        ("de", "Um 8:00 Uhr kostet es $5, seit 1985.", "Um 8 Uhr kostet es 5 $, seit 1985."),
        ("fr", "Louis XIV, au XVIIe siècle, à 8:05.", "Louis 14, au 17ème siècle, à 8 heures 5."),
        ("es", "A las 8:00, 5 km y 10%.", "A las 8, 5 km y 10%."),
        ("ru", "3 марта 2026, 8:00, Пётр I", "3 марта 2026, 8:00, Пётр I"),
    ],
)
def test_other_languages_get_no_english_words(language, written, said):
    assert as_said(written, language) == said


def test_any_jumble_of_figures_and_signs_is_read_and_keeps_its_other_words():
    pieces = [*"0159.,:/-–$£%+ ()½٣", "00", "1985", "9" * 30, "March ", "th", "pm", " km", "II", " ", "s", "x"]
    chance = random.Random(1)
    for _ in range(400):
        jumble = "".join(chance.choices(pieces, k=chance.randint(1, 9)))
        assert re.fullmatch("Otters .+ swim", as_said(f"Otters {jumble} swim", "en")), jumble
