"""Each vendor's own SDK against our fakes, so that something we did not write checks their routes and replies.

Tripo's SDK is left out, since importing it contacts geolocation services. SearXNG has none.
"""

import base64
import re

import pytest

from tests.support.services import HITS, KEY, SEEN, png, wav
from tests.support.vendors import TRANSCRIPT

pytestmark = pytest.mark.slow


def test_googles_sdk_reads_the_fake(start):
    from google import genai

    fake = start("gemini")
    client = genai.Client(api_key=KEY, http_options={"base_url": fake.url, "retry_options": {"attempts": 1}})
    create = client.interactions.create

    image = create(model="m", input="A kite", response_format={"type": "image", "aspect_ratio": "1:1"})
    assert base64.b64decode(image.output_image.data) == png((320, 320))
    assert create(model="m", input="What is this?").output_text == SEEN
    speech = create(
        model="m",
        input="Hello",
        response_format={"type": "audio"},
        generation_config={"speech_config": [{"voice": "K"}]},
    )
    assert base64.b64decode(speech.output_audio.data).startswith(b"RIFF")
    heard = create(model="m", input="-", generation_config={"transcription_config": {"mode": {"type": "verbatim"}}})
    assert heard.steps[-1].content[0].annotations[0].start_offset == "0.2s"

    pending = create(model="m", input="A kite", background=True, response_format={"type": "video", "duration": "3s"})
    assert pending.status == "in_progress"
    video = client.interactions.get(pending.id).output_video
    assert b"ftyp" in client.files.download(file=re.search(r"files/\w+", video.uri)[0])[:16]
    assert client.interactions.cancel(pending.id).status == "cancelled"

    fake.faults = ["long"]
    assert create(model="m", input="Go on").output_text == SEEN * 2
    fake.faults = ["quota"]
    with pytest.raises(Exception, match="Daily limit"):
        create(model="m", input="A kite")


def test_googles_sdk_sends_our_requests_unchanged(start, served, photo):
    from google import genai

    fake = start("gemini")
    omni = served(fake)
    omni.task("generate-image", "A kite", {"aspect_ratio": "1:1"}, [photo])
    omni.task("generate-video", "A kite", {"aspect_ratio": "16:9", "duration_seconds": 3}, [photo])
    omni.task("generate-speech", "Tides turn.")
    client = genai.Client(api_key=KEY, http_options={"base_url": fake.url})

    assert len(fake.submissions) == 3
    for ours in [request.fields for request in fake.submissions]:
        client.interactions.create(**ours)  # it drops or refuses what its types do not know
        assert {name: value for name, value in fake.submissions[-1].fields.items() if name != "stream"} == ours


def test_openais_sdk_reads_the_fake(start):
    import openai

    fake = start("openai")
    client = openai.OpenAI(api_key=KEY, base_url=fake.url, max_retries=0)

    made = client.images.generate(model="m", prompt="A kite", size="1024x1024")
    assert base64.b64decode(made.data[0].b64_json) == png((256, 256))
    assert client.images.edit(model="m", prompt="Bluer", image=("a.png", png((8, 8)))).data
    assert fake.submissions[-1].fields["image"] == png((8, 8))
    assert client.audio.speech.create(model="m", voice="v", input="Hello").content.startswith(b"RIFF")
    heard = client.audio.transcriptions.create(model="m", file=("a.wav", wav(1)), response_format="verbose_json")
    assert (heard.text, heard.segments[1].start) == (TRANSCRIPT, 1.2)
    chat = client.chat.completions.create(model="m", messages=[{"role": "user", "content": "?"}])
    assert chat.choices[0].message.content == SEEN

    fake.faults = ["refusal"]
    with pytest.raises(openai.BadRequestError) as refused:
        client.images.generate(model="m", prompt="A kite")
    assert refused.value.code == "moderation_blocked"


def test_elevenlabs_sdk_reads_the_fake(start):
    from elevenlabs import ElevenLabs

    client = ElevenLabs(api_key=KEY, base_url=start("elevenlabs").url)

    voice = client.voices.search().voices[0].voice_id
    assert b"".join(client.text_to_speech.convert(voice, text="Hello", model_id="m"))
    assert b"".join(client.text_to_sound_effects.convert(text="A door", duration_seconds=1))
    assert b"".join(client.music.compose(prompt="Calm", music_length_ms=3000))
    heard = client.speech_to_text.convert(model_id="scribe_v2", file=wav(1))
    assert (heard.text, heard.words[0].end) == (TRANSCRIPT, 0.6)


def test_fals_sdk_reads_the_fake(start, monkeypatch):
    import fal_client

    fake = start("fal")
    fake.polls = 1
    monkeypatch.setattr("fal_client.client.QUEUE_URL_FORMAT", f"{fake.url}/")  # it has no setting for this
    client = fal_client.SyncClient(key=KEY)

    handle = client.submit("google/nano-banana-2.1/edit", {"prompt": "A kite"})
    assert isinstance(handle.status(), fal_client.Queued)
    assert handle.get()["images"][0]["url"].startswith(fake.files.url)
    assert isinstance(client.status("google/nano-banana-2.1/edit", handle.request_id), fal_client.Completed)
    handle.cancel()
    assert fake.cancelled == [handle.request_id]


def test_tavilys_sdk_reads_the_fake(start):
    import tavily

    fake = start("tavily")
    client = tavily.TavilyClient(api_key=KEY, api_base_url=fake.url)

    assert client.search("tides")["results"] == HITS
    fake.faults = ["quota"]
    with pytest.raises(Exception, match="exceeds your plan"):
        client.search("tides")
