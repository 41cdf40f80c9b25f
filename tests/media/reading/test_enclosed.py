"""Email and zip archives."""

from email.message import EmailMessage

import pytest

from omniio_langgraph.errors import MediaError
from tests.support.reading import noise, notes_from, pdf, read, texts, zipped

CSV = "Fruit,Crates\nFigs,3\nLimes,8\n"


def email(subject="Figs for the café", body="Send 11 crates to the café."):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "shop@example.com", "depot@example.com", subject
    message.set_content(body, charset="iso-8859-1", cte="base64")
    return message


@pytest.mark.parametrize("name", ["order.eml", "order"])
def test_an_email_gives_its_headers_its_words_and_its_attachments(tmp_path, name):
    message = email()
    message.add_attachment(CSV, subtype="csv", filename="crates.csv")
    invoice = pdf(tmp_path / "a.pdf", "Pay by May.").read_bytes()
    message.add_attachment(invoice, maintype="application", subtype="octet-stream", filename="../bill.pdf")
    notes = read(tmp_path / name, message.as_bytes())
    assert texts(notes)[2:] == ["Subject: Figs for the café", "Send 11 crates to the café.", "Pay by May."]
    assert (notes.title, notes.passages[-1].place) == ("Figs for the café", "../bill.pdf, page 1")
    assert (notes.tables[0].place, notes.tables[0].rows) == ("crates.csv", [["Figs", "3"], ["Limes", "8"]])


def test_a_message_in_two_forms_is_read_once_and_a_forwarded_one_is_read_too(tmp_path):
    message = email("Fwd", "See below.")
    message.add_alternative("<p>See <b>below</b>.</p>", subtype="html")
    message.add_attachment(email())
    said = [text for text in texts(read(tmp_path / "a.eml", message.as_bytes())) if ":" not in text]
    assert said == ["See below.", "Send 11 crates to the café."]


@pytest.mark.slow
def test_an_archives_files_are_read_in_order_and_one_that_cannot_be_fails_alone(omni, tmp_path):
    noise().save(tmp_path / "a.png")
    files = {"w/part10.txt": "Ten", "w/part2.md": "Two", "w/stock.csv": CSV, "__MACOSX/w/._part2.md": "\0\5"}
    files |= {"w/photo.png": (tmp_path / "a.png").read_bytes(), "w/broken.pdf": "%PDF-1.4 and no more"}
    (tmp_path / "work.zip").write_bytes(zipped(files))
    turn = omni.task("understand-document", files=[tmp_path / "work.zip"])
    notes = notes_from(turn)
    assert [(one.place, one.text) for one in notes.passages] == [("w/part2.md", "Two"), ("w/part10.txt, line 1", "Ten")]
    assert (notes.tables[0].place, notes.facts["pictures"]) == ("w/stock.csv", 1)
    (problem,) = turn.problems
    assert (turn.status, "work.zip: w/broken.pdf was not read. The PDF is damaged" in problem) == ("partial", True)


def test_archives_are_opened_three_deep_and_no_further(tmp_path):
    data = zipped({"note.txt": "Level 5"})
    for level in (4, 3, 2, 1):
        data = zipped({"note.txt": f"Level {level}", "more.zip": data})
    notes = read(tmp_path / "a.zip", data)
    assert sorted(texts(notes)) == ["Level 1", "Level 2", "Level 3"]
    assert "nested more than 3 deep" in notes.caveats[0]


@pytest.mark.slow
def test_an_archive_with_nothing_to_read_is_refused(tmp_path):
    with pytest.raises(MediaError, match=r"no document or picture.*cube\.off.*by itself"):
        read(tmp_path / "a.zip", zipped({"cube.off": "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"}))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.txt": "a" * 2_000_000}, "limits.unpacked_megabytes"),
        ({f"{n}.zip": zipped({"a.txt": "a" * 400_000}) for n in range(4)}, "limits.unpacked_megabytes"),
        ({f"{n}.txt": "a" for n in range(1001)}, "1,001 files"),
    ],
    ids=["one large file", "several nested ones", "many files"],
)
def test_an_archive_past_a_limit_is_refused(make_omni, tmp_path, files, said):
    (tmp_path / "a.zip").write_bytes(zipped(files))
    turn = make_omni(config={"limits": {"unpacked_megabytes": 1}}).task(
        "understand-document", files=[tmp_path / "a.zip"]
    )
    assert turn.status != "done"
    assert said in turn.reply
