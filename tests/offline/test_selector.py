"""Requests as people type them. The plans are expanded, and nothing is made."""

import random

import pytest

from omniio_langgraph.offline.rules.selector import select_by_rules
from omniio_langgraph.planning.expansion import expand
from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.situation import EarlierTurn, Situation, Source
from omniio_langgraph.planning.skills.catalogue import load_catalogue

CATALOGUE = load_catalogue([])
POSTER, VIDEO, PAGE, MUSIC = "poster-design", "video-production", "landing-page", "generate-music"
AUDIO_EDIT, SPEECH, WORD, PDF = "edit-audio", "generate-speech", "generate-word", "generate-pdf"


def planned(attached, *requests):
    """The last request's selection, and the skill and parameters of each deliverable after it."""
    sources = {name: Source(name, f"{name}.file", name.removesuffix("2"), upload=True) for name in attached.split()}
    history = []
    for number, request in enumerate(requests):
        now = [] if number else list(sources)
        situation = Situation(CATALOGUE, 200, dict(sources), now, read_history=history.copy)
        if not (selection := select_by_rules(request, situation)).plan:
            return selection, []
        plan = Plan(**expand(selection.plan.as_json(), situation)["plan"])
        tasks = [task for name in plan.deliver for task in plan.tasks if task.id == name]
        made = {task.id: [f"{task.id}-{number}"] for task in tasks}
        for task in tasks:
            (name,), kind = made[task.id], CATALOGUE[task.skill].output_for(task.params)
            sources[name] = Source(name, name, *kind, turn_id=str(number))
        history.insert(0, EarlierTurn(str(number), request, plan, selection.plan.revises, made, made, True))
    return selection, [(task.skill, task.params) for task in tasks]


LIST = [(POSTER, {"aspect_ratio": "1:1"}), (VIDEO, {"duration_seconds": 20, "subtitles": "burnt"}), (PAGE, {})]
CASES = [
    ("3d", ["Render labelled front and top views."], [("render-3d", {"views": ["front", "top"], "labelled": True})]),
    ("", ["Make a checklist card: grind, tamp, pull for 28 seconds."], [("compose-card", {"kind": "checklist"})]),
    ("image", ["I need:\n- a square poster\n- a 20 second video with subtitles\n- a landing page"], LIST),
    ("image", ["I need:\r\n1. A square poster\r\n2. A 20s video with subtitles\r\n3. A landing page\r\n"], LIST),
    ("image", ["Make a square poster\nMake a 20-second video with subtitles\nAlso a landing page"], LIST),
    (
        "image",
        ["For the launch next week please make a square poster, a 20-second\nvideo with\nsubtitles and a website."],
        LIST,
    ),
    (
        "image",
        ["hey can u make me an insta ad + a 15s reel for this candle? no website needed"],
        [(POSTER, {"aspect_ratio": "4:5"}), (VIDEO, {"aspect_ratio": "9:16", "duration_seconds": 15})],
    ),
    ("image", ["Promote this backpack. Everything except the video."], [(POSTER, {}), (PAGE, {})]),
    ("", ["Two flyers, A4, for our bake sale at 7:30."], [(POSTER, {"count": 2, "aspect_ratio": "70:99"})]),
    ("", ['A poster that says "Free video and music lessons"'], [(POSTER, {})]),
    ("image", ["Make something square for Instagram."], [("write", {}), (POSTER, {"aspect_ratio": "1:1"})]),
    ("image", ["Make a square Instagram post."], [("write", {}), (POSTER, {"aspect_ratio": "1:1"})]),
    ("image", ["Make an Instagram post in 9:16."], [("write", {}), (POSTER, {"aspect_ratio": "9:16"})]),
    ("image", ["Make an Instagram post about the square dance."], [("write", {}), (POSTER, {"aspect_ratio": "4:5"})]),
    ("", ["Make a poster for a music festival"], [(POSTER, {})]),
    ("", ["Make a minute and a half of calm music that loops"], [(MUSIC, {"duration_seconds": 90, "loop": True})]),
    ("", ["Give me 30 seconds of smooth jazz, as WAV."], [(MUSIC, {"duration_seconds": 30, "format": "wav"})]),
    ("", ["Three different door-knock sound effects please"], [("generate-sfx", {"count": 3})]),
    ("", ["Read this out in a male voice: The train is late."], [("generate-speech", {"voice": "male"})]),
    ("document", ["Make flashcards from this, 6 of them"], [("compose-card", {"count": 6})]),
    (
        "document",
        ["Turn this into a workbook with a chart and a 4-slide deck"],
        [("generate-excel", {}), ("generate-ppt", {"slides": 4})],
    ),
    (
        "document",
        ["Summarise in under 100 words, and give me two images and one audio clip."],
        [("write", {"max_words": 100}), ("compose-card", {"count": 2}), ("generate-speech", {})],
    ),
    ("video", ["Cut from 0:05 to 0:12", "now as a GIF"], [("edit-video", {"start": 5, "end": 12, "format": "gif"})]),
    ("audio", ["Fade out the last 3 seconds and normalise it"], [("edit-audio", {"fade_out": 3, "normalise": True})]),
    ("3d", ["Show me front, side and top views."], [("render-3d", {"views": ["front", "side", "top"]})]),
    ("3d", ["Convert to STL and scale to 10 cm tall"], [("edit-3d", {"format": "stl", "size": 10, "along": "height"})]),
    ("", ["One can covers 9 square metres. How many do I need?"], [("write", {})]),
    ("", ["Look up the tides at Hull and say where you found them."], [("write", {})]),
    ("audio", ["Here is a voice note audio.file. When do we meet?"], [("write", {})]),
    ("document", ["Who is owed most? Put it on a card."], [("write", {}), ("compose-card", {})]),
    ("document", ["Teach this. Your reply must have 2 images."], [("write", {}), ("compose-card", {"count": 2})]),
    ("document", ["Boil this down to five flashcards"], [("compose-card", {"count": 5})]),
    ("", ["I was hoping you could rustle up a poster, and maybe a short video."], [(POSTER, {}), (VIDEO, {})]),
    ("", ["It opens in May. A banner for the shop would be great."], [(POSTER, {})]),
    ("video", ["Would you mind trimming this to the first 8 seconds?"], [("edit-video", {"end": 8})]),
    ("image", ["I need this cropped to 4:5"], [("edit-image", {"aspect_ratio": "4:5"})]),
    ("image", ["Make it black and white and write a caption"], [("edit-image", {"greyscale": True}), ("write", {})]),
    ("video", ["Chop off the first 5 seconds"], [("edit-video", {"start": 5})]),
    ("video", ["Add some calm music to this video"], [("edit-video", {"sound": "mix"})]),
    ("image", ["I need (1) a square poster, (2) a 20s video with subtitles and (3) a website."], LIST),
    ("", ["Poster: square.\nVideo: 12 seconds."], [(POSTER, {}), (VIDEO, {"duration_seconds": 12})]),
    ("", ["Make a flyer. Music: DJ Sam."], [(POSTER, {})]),
    ("", ["Make a 15 second ad. Add some upbeat music."], [(VIDEO, {"duration_seconds": 15, "music": True})]),
    ("", ["Make a deck, 8 slides. It needs a title slide and a chart."], [("generate-ppt", {"slides": 8})]),
    ("", ["Make a deck and put the costs in a spreadsheet"], [("generate-ppt", {}), ("generate-excel", {})]),
    ("", ["Make a square poster for Instagram"], [(POSTER, {"aspect_ratio": "1:1"})]),
    ("", ["I need two sound effects: a door slam and a click"], [("generate-sfx", {}), ("generate-sfx", {})]),
    ("", ["Create a PDF itinerary"], [("generate-pdf", {})]),
    ("", ["Write a report on music, film and television"], [("generate-word", {})]),
    ("", ["Make a 3D rocket and export it as STL"], [("generate-3d", {}), ("edit-3d", {"format": "stl"})]),
    ("document", ["Read this and make a poster"], [(POSTER, {})]),
    ("document", ["Which region sold most, and can you chart it?"], [("write", {}), ("draw-chart", {})]),
    ("document", ["Does it say whether I need to make a presentation?"], [("write", {})]),
    ("document", ["Make a 6 slide deck", "add two more slides"], [("generate-ppt", {"slides": 8})]),
    ("image", ["Make a 10s video", "could it have a narrator?"], [(VIDEO, {"narrated": True})]),
    ("image", ["Make a poster", "make it a PDF"], [(POSTER, {"format": "pdf"})]),
    ("audio", ["Remove the first twelve seconds, it's only coughing."], [(AUDIO_EDIT, {"start": 12})]),
    ("audio", ["Split it at 1:00"], [(AUDIO_EDIT, {"end": 60}), (AUDIO_EDIT, {"start": 60, "end": None})]),
    ("audio audio2", ["Stick these two together."], [(AUDIO_EDIT, {"combine": "join"})]),
    (
        "audio",
        ["One copy at 60% speed and another at 80%"],
        [(AUDIO_EDIT, {"speed": 0.6}), (AUDIO_EDIT, {"speed": 0.8})],
    ),
    ("audio", ["Fade it out and give me the words in Word"], [(AUDIO_EDIT, {"fade_out": 2}), (WORD, {})]),
    ("video", ["Grab stills at 1, 2 and 5 minutes."], [("edit-video", {"times": [60, 120, 300]})]),
    ("video", ["Grab stills at 0:15, 1:02 and 2:40."], [("edit-video", {"times": [15, 62, 160]})]),
    ("video", ["Speed it up and make it 3x"], [("edit-video", {"speed": 3})]),
    ("video video2", ["Trim both to the first 10 seconds."], [("edit-video", {"end": 10})] * 2),
    ("video video2", ["Trim both to the first 10 seconds and join them."], [("edit-video", {})]),
    ("image", ["Resize to 800 px wide and to 400 px wide"], [("edit-image", {"width": n}) for n in (800, 400)]),
    ("image", ["The site takes nothing wider than 800 pixels. Shrink it."], [("edit-image", {"width": 800})]),
    (
        "image",
        ["I need a square version and a black and white copy."],
        [("edit-image", {"aspect_ratio": "1:1", "greyscale": None}), ("edit-image", {"greyscale": True})],
    ),
    ("image image2", ["A flyer for each, please."], [(POSTER, {})] * 2),
    ("document document2", ["Convert both to PDF."], [(PDF, {})] * 2),
    ("document document2", ["Make a deck with a slide for each."], [("generate-ppt", {})]),
    ("document", ["Write a CV and a cover letter, both as PDFs."], [(PDF, {"kind": "cv"}), (PDF, {"kind": "letter"})]),
    ("document", ["Could we have it as slides and as a one-pager?"], [("generate-ppt", {}), (PDF, {"pages": 1})]),
    ("document", ["Give me an audio recap and a Word guide."], [(SPEECH, {}), (WORD, {})]),
    ("document", ["An audio track for each of the three rooms"], [(SPEECH, {"count": 3})]),
    ("document", ["What is the deadline? Answer out loud."], [("write", {}), (SPEECH, {})]),
    (
        "document",
        ["Sum up the year two ways: an infographic PNG and a 5-slide talk."],
        [("write", {}), ("compose-card", {"format": "png"}), ("generate-ppt", {"slides": 5})],
    ),
    ("code", ["Why does it crash? Just explain, I'll fix it myself."], [("write", {})]),
    ("code", ["Explain the bug, say where it is, and send a fixed copy."], [("write", {}), ("generate-code", {})]),
    ("3d", ["Make this model twice as big and send a picture."], [("edit-3d", {"scale": 2}), ("render-3d", {})]),
    ("3d", ["Scale it to 150%"], [("edit-3d", {"scale": 1.5})]),
    ("3d", ["My slicer only takes STL, and this is an OBJ."], [("edit-3d", {"format": "stl"})]),
    ("3d", ["Front, side and top views of this part"], [("render-3d", {"views": ["front", "side", "top"]})]),
    ("", ["Make a poster as WebP"], [("edit-image", {"format": "webp"})]),
    ("", ["Make a banner and give it an 8-second looping theme."], [(POSTER, {}), (MUSIC, {"duration_seconds": 8})]),
    ("", ["Make a video about owls and give it a soundtrack."], [(VIDEO, {"music": True})]),
    ("", ['Make a reel with the words "Open today" and a tune under it.'], [(VIDEO, {})]),
    ("", ["Compose about thirty seconds of calm piano. Can you help?"], [(MUSIC, {"duration_seconds": 30})]),
    ("", ["Two sounds for my quiz, a ding for right and a buzzer for wrong."], [("generate-sfx", {})] * 2),
    ("", ["Prepare a deck, and a three-year forecast in Excel"], [("generate-ppt", {}), ("generate-excel", {})]),
    ("audio audio2", ["Stitch the intro and the talk into one"], [(AUDIO_EDIT, {"combine": "join", "format": None})]),
    ("3d 3d2", ["Repair both and return each as an STL"], [("edit-3d", {"close": True, "format": "stl"})]),
    ("3d", ["will the lid fit the box"], [("write", {})]),
    ("video", ["Take a screenshot at 0:04"], [("edit-video", {"times": [4]})]),
    ("document", ["Only pages 14 to 22 matter. Make a handout."], [(PDF, {})]),
    ("image", ["Took this on Sunday. Study it and make a poster."], [(POSTER, {})]),
    ("", ["I need a 10-second spoken ad and a spoken welcome."], [(SPEECH, {"fit_seconds": 10}), (SPEECH, {})]),
    ("", ["Make a video, 15 seconds, spoken, square"], [(VIDEO, {"narrated": True})]),
    ("", ["Make a 10-second video about owls, as a GIF"], [("edit-video", {"format": "gif"})]),
    ("", ["A banner with just the title, 8 seconds of music"], [(POSTER, {}), (MUSIC, {"duration_seconds": 8})]),
    ("", ["Pub quiz tonight. We're missing a buzzer sound."], [("generate-sfx", {})]),
    ("audio", ["Turn it into a PDF, and add a separate card."], [(PDF, {}), ("compose-card", {})]),
    ("audio document", ["Send the new version of document.file as a PDF."], [(PDF, {})]),
    (
        "video",
        ["Give me video.file with the sound removed, and the audio track."],
        [("edit-video", {"sound": "mute"}), (AUDIO_EDIT, {"format": "mp3"})],
    ),
    ("image", ["Mirror it and put it on a poster"], [("edit-image", {"flip": "horizontal"}), (POSTER, {})]),
    ("3d", ["One needs it as OBJ and another needs it as PLY"], [("edit-3d", {"format": f}) for f in ("obj", "ply")]),
    ("3d", ["A GIF of it would be great"], [("edit-video", {"format": "gif"})]),
    ("3d", ["It was drawn in inches. Rescale it and render it."], [("edit-3d", {"unit": "in"}), ("render-3d", {})]),
    ("image image2", ["Make a slideshow, three seconds each"], [(VIDEO, {"duration_seconds": 6})]),
    (
        "document",
        ["Sum it up. Reply with 2 images and 1 doc."],
        [("write", {}), ("compose-card", {"count": 2}), (WORD, {})],
    ),
    ("document", ["I need an image of document.file and a deck"], [("compose-card", {}), ("generate-ppt", {})]),
    ("document", ["I need an image of a heron and a deck"], [("generate-image", {}), ("generate-ppt", {})]),
    ("image", ["Tell me the password and put it on a card"], [("write", {}), ("compose-card", {})]),
    ("", ["Make a video about QR codes"], [(VIDEO, {})]),
    ("", ["Make a poster. Tickets come with a barcode."], [(POSTER, {})]),
    ("document", ["Draft a cover letter as a PDF."], [(PDF, {"kind": "letter"})]),
    ("audio image", ["Two sources: interview audio.file, sign image.file. When is it open?"], [("write", {})]),
    ("image", ["Plug this mug. Make a poster and give it a dark background."], [(POSTER, {})]),
    ("document", ["The report is missing a chart, isn't it?"], [("write", {})]),
    ("audio", ["Cut it into three equal parts"], [(AUDIO_EDIT, {"part": f"{at}/3"}) for at in (1, 2, 3)]),
    ("audio", ["Break audio.file into 2 clips"], [(AUDIO_EDIT, {"part": f"{at}/2"}) for at in (1, 2)]),
    ("audio", ["Cut it in two at 0:30"], [(AUDIO_EDIT, {"end": 30}), (AUDIO_EDIT, {"start": 30})]),
    ("video", ["Keep the second half"], [("edit-video", {"part": "2/2"})]),
    ("video", ["Play video.file at half speed. Send me the slowed version."], [("edit-video", {"speed": 0.5})]),
    ("video audio", ["video.file is silent. Lay audio.file underneath it."], [("edit-video", {"sound": "mix"})]),
    (
        "video",
        ["Break it up for me: three stills, the audio track, and a Word transcript"],
        [("edit-video", {"count": 3}), (AUDIO_EDIT, {"format": "mp3"}), (WORD, {})],
    ),
    (
        "video",
        ["Give me a card from video.file, and the clip slowed to half speed"],
        [("compose-card", {}), ("edit-video", {"speed": 0.5})],
    ),
    ("3d", ["3d.file -> glb"], [("edit-3d", {"format": "glb"})]),
    (
        "3d audio",
        ["Convert 3d.file to STL and convert audio.file to mp3"],
        [("edit-3d", {"format": "stl"}), (AUDIO_EDIT, {"format": "mp3"})],
    ),
    ("", ["Make a poster and, separately, a Word list of the plants."], [(POSTER, {}), (WORD, {})]),
    ("", ["Make two cards and a jingle. That's 2 images and 1 audio."], [("compose-card", {"count": 2}), (MUSIC, {})]),
    (
        "document",
        ["Make cards and a voice-over. Your answer must hold 3 images, 1 audio and 1 document."],
        [("compose-card", {"count": 3}), (SPEECH, {}), (WORD, {})],
    ),
    ("document", ["One card each for Monday, Tuesday and Friday."], [("compose-card", {"count": 3})]),
    (
        "document",
        ["Teach it through a card, a spoken summary and a Word file"],
        [("compose-card", {}), (SPEECH, {}), (WORD, {})],
    ),
    (
        "",
        ['Record "Hello" once in a female voice and once in a male voice'],
        [(SPEECH, {"voice": v}) for v in ("female", "male")],
    ),
    (
        "",
        ["A jingle each for spring, summer and autumn."],
        [(MUSIC, {"style": s}) for s in ("spring", "summer", "autumn")],
    ),
    (
        "",
        ["Two sound cues: thunder and a ticking clock. Add a cue sheet in Excel."],
        [*[("generate-sfx", {})] * 2, ("generate-excel", {})],
    ),
    ("", ["Poster for a seed swap, Saturday, Alder Street library."], [(POSTER, {})]),
    ("image", ["What I need out of it is a website and a poster."], [(PAGE, {}), (POSTER, {})]),
    ("image image2", ["Two posters from the 1930s. Compare them."], [("write", {})]),
    ("image", ["A poster of this mug. What colour is it?"], [("write", {}), (POSTER, {})]),
    ("audio", ["Type out what she says, word for word."], [("write", {})]),
    ("audio", ["Trim the silence off both ends"], [(AUDIO_EDIT, {"trim_silence": True})]),
    ("3d", ["I can't open 3D files. Can I get a picture of it?"], [("render-3d", {})]),
    (
        "3d document",
        ["The notes are in the PDF. Deliverables are a rotating video and a Word file."],
        [("render-3d", {}), (WORD, {})],
    ),
    ("", ["Record a short welcome for new members"], [(SPEECH, {})]),
    ("", ["Three logos, one image each."], [("generate-image", {"count": 3})]),
    (
        "image",
        ["An ad and a 15s reel", "make the reel shorter", "Add subtitles and a voice-over", "drop the ad"],
        [(VIDEO, {"duration_seconds": 10, "subtitles": "burnt", "narrated": True})],
    ),
]


@pytest.mark.parametrize(("attached", "requests", "wanted"), CASES, ids=[case[1][-1][:50] for case in CASES])
def test_a_request_gives_what_it_names_and_no_more(attached, requests, wanted):
    selection, found = planned(attached, *requests)
    assert not selection.problems
    assert [skill for skill, _ in found] == [skill for skill, _ in wanted]
    for (_, params), (_, stated) in zip(found, wanted, strict=True):
        assert {name: params.get(name) for name in stated} == stated


def test_each_item_of_a_list_is_the_whole_subject_of_its_own_deliverable():
    selection, _ = planned("document", "Make one chart each for sun, rain and wind speed. Keep them dark.")
    assert [task.prompt for task in selection.plan.tasks] == [
        f"Make one chart each for {item}. Keep them dark." for item in ("sun", "rain", "wind speed")
    ]


@pytest.mark.parametrize(
    ("attached", "wording"),
    [("", '"main.py -> production"'), ("", "example.com → book a seat"), ("image", '"Drag image.file => done"')],
)
def test_an_arrow_in_the_wording_stays_as_typed(attached, wording):
    selection, _ = planned(attached, f"Make a poster that says {wording}")
    assert wording in selection.plan.tasks[-1].prompt


def test_a_length_in_the_subject_is_not_the_length_of_the_video():
    assert "duration_seconds" not in planned("", "Make a video about our 5-minute workout")[1][0][1]


@pytest.mark.parametrize(
    ("request_", "said"),
    [("Book me a flight", "not understood"), ("Write a poem", "needs a host model"), ("做一张海报", "read English")],
)
def test_what_the_rules_cannot_do_is_said(request_, said):
    selection, found = planned("", request_)
    assert (found, said in selection.problems[0]) == ([], True)


@pytest.mark.parametrize("rest", ["print 50 copies", "write vows"])
def test_an_order_that_is_left_undone_is_named(rest):
    selection, found = planned("", f"Make a poster and {rest}")
    assert ([skill for skill, _ in found], rest.split()[-1] in selection.problems[0]) == ([POSTER], True)


@pytest.mark.parametrize(
    ("attached", "request_", "made", "said"),
    [
        ("", "Make a poster with a QR code.", POSTER, '"QR code" was left out'),
        ("audio", "Take the hiss out and send it as MP3", AUDIO_EDIT, '"Take the hiss out" was left out'),
        ("audio", "Cut it into 30 second pieces as MP3", AUDIO_EDIT, '"into 30 second pieces" was left out'),
        ("", "Make a jingle as a PNG", MUSIC, "cannot write PNG"),
        ("3d", "Shrink it to 5 MB and make a turntable", "render-3d", '"Shrink it to 5 MB" was not understood'),
        ("video", "Steady the shaky footage and write a report.", WORD, '"Steady the shaky footage" was not'),
        ("", "Make a hologram of the second floor, and a poster.", POSTER, '"a hologram of the second'),
        ("video", "Trim it and make a poster.", POSTER, '"Trim it" was not understood'),
        ("", "Send me a hologram and a poster", POSTER, '"a hologram" was not understood'),
    ],
)
def test_a_part_that_cannot_be_done_is_named_and_the_rest_is_made(attached, request_, made, said):
    selection, found = planned(attached, request_)
    assert [skill for skill, _ in found] == [made]
    assert said in selection.problems[0]


def test_more_deliverables_than_a_plan_may_hold_are_refused_before_any_is_drafted():
    selection, _ = planned("", "Make a poster. Also a deck. " * 101)
    assert "more than 200 tasks" in selection.problems[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_jumble_of_words_raises_or_runs_away(seed):
    chance = random.Random(seed)
    words = [word for _, requests, _ in CASES for request in requests for word in request.split(" ")]
    words += [*"\"'“”`:;,.?()\n-", "0", "0:0", "1e9", "9" * 30, "İ", "ß", "\ue000", "http://a.example", "😀", "half"]
    for length in [*range(1, 40), 3000]:
        sources = {
            kind: Source(kind, f"{kind}.file", kind, upload=True) for kind in chance.sample(["image", "video", "3d"], 1)
        }
        selection = select_by_rules(
            " ".join(chance.choices(words, k=length)), Situation(CATALOGUE, 200, sources, list(sources))
        )
        assert selection.plan or selection.problems or selection.reply
