import base64
import io
import wave

import pypdfium2
import pytest
from PIL import Image

from tests.support.models import ScriptedModel
from tests.support.reading import lettered, noise, notes_from, pdf, texts
from tests.support.sounds import encoded, tone, wav, without_the_local_extra

HEARD = {"sentences": [{"text": "Good morning.", "start": 0.2, "end": 99}], "language": "en", "other_sound": "A hum."}
HEARS = {"audio_inputs": True}


@pytest.fixture
def no_local_models(monkeypatch):
    without_the_local_extra(monkeypatch)


@pytest.fixture
def memo(tmp_path):
    return encoded(tmp_path / "memo.ogg", tone(1), "ogg", "libopus")


def sent(model):
    blocks = [block for call in model.calls for message in call for block in message.content_blocks]
    return [(block["mime_type"], base64.b64decode(block["base64"])) for block in blocks if block["type"] != "text"]


@pytest.mark.parametrize(("profile", "config"), [(HEARS, {}), ({}, {"host": {"accepts": ["audio"]}})])
def test_a_host_that_hears_by_profile_or_config_transcribes_a_wav(make_omni, memo, no_local_models, profile, config):
    model = ScriptedModel(replies=[HEARD], profile=profile)
    notes = notes_from(make_omni(model=model, config=config).task("understand-audio", files=[memo]))
    assert [(mime_type, data[:4]) for mime_type, data in sent(model)] == [("audio/wav", b"RIFF")]
    assert texts(notes) == ["Good morning.", "A hum."] and "scripted" in notes.caveats[0]
    assert notes.passages[0].end == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize(("profile", "config"), [({"image_inputs": True}, {}), (HEARS, {"host": {"accepts": []}})])
def test_a_host_that_does_not_hear_is_sent_no_sound(make_omni, memo, no_local_models, profile, config):
    model = ScriptedModel(replies=[HEARD], profile=profile)
    turn = make_omni(model=model, config=config).task("understand-audio", files=[memo])
    assert model.calls == [] and turn.json()["facts"]["sample rate"] == "48000 Hz"


def test_a_host_is_not_asked_about_silence_or_for_cheap_facts(make_omni, memo, tmp_path, no_local_models):
    model = ScriptedModel(replies=[HEARD], profile=HEARS)
    omni = make_omni(model=model)
    assert omni.task("understand-audio", files=[wav(tmp_path / "mute.wav", tone(1) * 0)]).status == "done"
    assert omni.task("understand-audio", params={"detail": "facts"}, files=[memo]).status == "done"
    assert model.calls == []


@pytest.mark.slow
def test_a_client_that_would_refuse_sound_is_sent_none_whatever_the_config(make_omni, memo, no_local_models):
    from langchain_anthropic import ChatAnthropic

    class Unreachable(ChatAnthropic):
        def _generate(self, *arguments, **named):
            raise AssertionError("The sound was sent.")

    model = Unreachable(model="claude-test", api_key="placeholder")
    turn = make_omni(model=model, config={"host": {"accepts": ["audio"]}}).task("understand-audio", files=[memo])
    assert turn.status == "done" and "Nothing was transcribed. That needs a model that hears" in turn.reply


@pytest.mark.slow
def test_a_long_recording_reaches_the_host_whole_in_pieces_cut_at_a_pause(make_omni, tmp_path, no_local_models):
    sound = tone(190, rate=8000)
    sound[175 * 8000 : 176 * 8000] = 0
    model = ScriptedModel(replies=[HEARD], profile=HEARS)
    notes = notes_from(make_omni(model=model).task("understand-audio", files=[wav(tmp_path / "a.wav", sound, 8000)]))
    pieces = [wave.Wave_read(io.BytesIO(data)) for _, data in sent(model)]
    first, second = (piece.getnframes() / piece.getframerate() for piece in pieces)
    assert 175 < first < 176 and first + second == pytest.approx(190, abs=0.01)
    assert [passage.start for passage in notes.passages[:2]] == pytest.approx([0.2, first + 0.2], abs=0.01)


@pytest.mark.slow
def test_when_the_host_fails_the_local_model_stands_in_and_the_reply_says_so(make_omni, memo):
    model = ScriptedModel(replies=[RuntimeError("overloaded")], profile=HEARS)
    turn = make_omni(model=model).task("understand-audio", files=[memo])
    assert turn.status == "done" and turn.json()["facts"]["speech"] == "none"
    assert "whisper-base stood in for scripted" in turn.reply


@pytest.mark.slow
def test_a_huge_or_tiny_picture_reaches_the_host_at_a_size_that_it_takes(make_omni, tmp_path, no_local_models):
    model = ScriptedModel(replies=["A picture."])
    omni = make_omni(model=model, config={"host": {"accepts": ["image"]}})
    Image.new("CMYK", (3200, 800)).save(tmp_path / "huge.tif")
    noise((4, 4)).save(tmp_path / "tiny.bmp")
    for name in ("huge.tif", "tiny.bmp"):
        omni.task("understand-image", params={"detail": "brief"}, files=[tmp_path / name])
    pictures = [Image.open(io.BytesIO(data)) for _, data in sent(model)]
    assert [(it.format, it.mode, it.size) for it in pictures] == [
        ("JPEG", "RGB", (1568, 392)),
        ("JPEG", "RGB", (32, 32)),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("takes", "mime_type"), [("pdf_inputs", "application/pdf"), ("image_inputs", "image/jpeg")])
def test_only_a_scanned_page_goes_to_the_host_in_a_form_it_takes(
    make_omni, tmp_path, no_local_models, takes, mime_type
):
    source = 'This page is typed, so it needs no model at all. #page(margin: 0pt, image("scan.png", width: 100%))'
    path = pdf(tmp_path / "mixed.pdf", source, scan=lettered((420, 590), {(30, 70): "Paid in full"}))
    model = ScriptedModel(replies=["Paid in full"], profile={takes: True})
    notes = notes_from(make_omni(model=model).task("understand-document", files=[path]))
    ((sent_as, data),) = sent(model)
    assert sent_as == mime_type and (takes != "pdf_inputs" or len(pypdfium2.PdfDocument(data)) == 1)
    assert (notes.passages[-1].place, notes.passages[-1].text) == ("page 2", "Paid in full")


@pytest.mark.slow
def test_a_text_only_host_is_sent_no_picture_and_the_small_models_caption_is_labelled(make_omni, tmp_path, capfd):
    Image.new("RGB", (200, 200), "red").save(tmp_path / "plain.png")
    model = ScriptedModel(replies=["Unused."])
    turn = make_omni(model=model).task("understand-image", params={"detail": "brief"}, files=[tmp_path / "plain.png"])
    notes = notes_from(turn)
    assert model.calls == [] and "red" in texts(notes, "caption")[0].lower()
    assert "SmolVLM-256M-Instruct, a small local model" in notes.caveats[0]
    assert capfd.readouterr().out == ""
