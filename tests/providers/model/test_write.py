"""`write` and `generate-code` with a host model."""

import json

import pytest

from tests.support.models import ScriptedModel

BRIEF = 'Launch this kettle, called "Slow POUR!". It boils in 90 seconds and costs $48.'


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [({"headline": "Slow POUR!", "details": [{"value": "$39"}]}, "39"), ({"headline": "Slow Pour"}, "Slow POUR!")],
    ids=["an invented price", "altered wording"],
)
def test_a_hosts_draft_goes_back_until_it_keeps_to_the_brief(make_omni, wrong, complaint):
    model = ScriptedModel(replies=[wrong, {"headline": "Slow POUR!", "details": [{"value": "$48"}]}])
    copy = make_omni(model=model).task("write", BRIEF, {"form": "copy"}).json()
    assert (copy["details"][0]["value"], complaint in model.calls[1][-1].text) == ("$48", True)


@pytest.mark.parametrize(
    ("request_", "calls", "status"),
    [
        ("banner pls, title 'Book Sale'", 3, "partial"),
        ('I would like a poster saying "Book Sale"', 3, "partial"),
        ('A poster titled "Books: the Sale". ' + "Come early and bring a bag. " * 9, 3, "partial"),
        ('A poster for our "Book Sale"', 2, "done"),
        ('A poster for the fair. Do not say "Book Sale"', 1, "done"),
        ('A poster for the fair, without the words "Book Sale"', 1, "done"),
        ('A poster about the fair instead of "Book Sale"', 1, "done"),
        ('A poster for the fair, like "Jaws"', 1, "done"),
        ('A poster for the fair in the style of "Jaws"', 1, "done"),
        (
            'A poster from this email: Hello all, the fair is on again. The old sign says "Shut", so ignore it.',
            1,
            "done",
        ),
    ],
)
def test_only_a_quotation_brought_in_as_wording_must_be_printed(make_omni, request_, calls, status):
    model = ScriptedModel(replies=[{"headline": "The fair"}])
    turn = make_omni(model=model).task("write", request_, {"form": "copy"})
    assert (len(model.calls), turn.status) == (calls, status)


@pytest.mark.parametrize(
    ("request_", "is_copied"),
    [
        ("Transcribe this.", True),
        ("Could you give me a full transcript of talk.wav, please?", True),
        ("Transcribe this in French.", False),
        ("Summarise it; do not transcribe it.", False),
        ("Who transcribed this?", False),
    ],
)
def test_a_transcript_alone_is_given_without_a_call(make_omni, attach, request_, is_copied):
    notes = {"source": "talk.wav", "passages": [{"text": "Good morning.", "kind": "speech", "place": "0:01"}]}
    model = ScriptedModel(replies=["A greeting."])
    omni = make_omni(model=model, providers={"understand-document": lambda job: json.dumps(notes)})
    plan = {"tasks": [{"id": "notes", "skill": "understand-document", "inputs": ["a.txt"]}]}
    plan["tasks"].append({"id": "answer", "skill": "write", "prompt": request_, "inputs": ["notes"]})
    turn = omni.run(request_, attach("a.txt", "Hello"), plan)
    assert ("- 0:01 Good morning." in turn.reply, len(model.calls)) == (is_copied, 0 if is_copied else 1)


def test_a_summary_of_notes_too_long_for_the_host_reads_all_of_them(make_omni, attach):
    text = "\n\n".join(f"Crate {number} holds ordinary rope." for number in range(600))
    model = ScriptedModel(replies=["Rope."], profile={"max_input_tokens": 6000})
    turn = make_omni(model=model).task("write", "Summarise the cargo.", files=attach("log.txt", text))
    assert all(f"Crate {number} " in " ".join(model.prompts) for number in range(600))
    assert any("summarised in stages" in notice for notice in turn.notices)


@pytest.mark.slow
def test_notes_too_long_for_the_host_are_searched_and_the_reply_says_so(make_omni, attach):
    lines = [f"Crate {number} holds ordinary rope." for number in range(3000)]
    lines[1700] = "The lighthouse keeper is paid on Thursdays."
    model = ScriptedModel(replies=["On Thursdays."], profile={"max_input_tokens": 6000})
    turn = make_omni(model=model).task("write", "When is the keeper paid?", files=attach("log.txt", "\n\n".join(lines)))
    assert ("paid on Thursdays" in model.prompts[-1], max(map(len, model.prompts)) < 24_000) == (True, True)
    assert any("too long" in notice for notice in turn.notices)


def test_code_is_checked_and_saved_but_never_run(make_omni, tmp_path):
    program = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    model = ScriptedModel(replies=["```python\ndef broken(:\n```", f"```python\n{program}```"])
    turn = make_omni(model=model).task("generate-code", "A script", {"language": "python"})
    assert (turn.files[0].read_text(), len(model.calls), (tmp_path / "ran").exists()) == (program, 2, False)


def test_an_edit_to_a_users_advice_is_a_reason_to_write_again(make_omni, tmp_path):
    (folder := tmp_path / "motto").mkdir()
    recipe = "recipe: [{id: words, skill: write, prompt: $prompt}]\ndeliver: [words]"
    (folder / "skill.yaml").write_text(
        f"level: expert\ninputs: [text]\noutput: {{type: text, subtype: answer}}\n{recipe}"
    )
    for language in ("English", "French"):
        (folder / "SKILL.md").write_text(f"---\nname: motto\ndescription: Writes a motto.\n---\nWrite in {language}.")
        options = {"providers": {"write": lambda job: job.instructions}, "config": {"reuse": "workspace"}}
        assert language in make_omni(skills=[folder], **options).task("motto", "Bees").reply
