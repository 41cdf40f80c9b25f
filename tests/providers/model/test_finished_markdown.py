"""Whether generate-markdown's prompt is the file, or asks for one."""

import pytest

from tests.support.models import ScriptedModel


@pytest.mark.parametrize(
    "prompt", ["# Task\nA guide to tides.", "# Tides\n\nWrite a guide.", "# Draft a guide\nShort."]
)
def test_a_request_that_is_laid_out_in_markdown_is_not_the_file(make_omni, prompt):
    turn = make_omni(model=ScriptedModel(replies=["# Tides\n\nThe sea rises."])).task("generate-markdown", prompt)
    assert turn.files[0].read_text() == "# Tides\n\nThe sea rises.\n"


def test_a_prompt_that_is_saved_as_typed_is_said_to_be(make_omni):
    turn = make_omni(model=ScriptedModel(replies=["No"])).task("generate-markdown", "# Tasks\n\n- Write to Ann")
    assert (turn.files[0].read_text(), "saved as typed" in turn.reply) == ("# Tasks\n\n- Write to Ann\n", True)
