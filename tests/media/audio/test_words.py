from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from omniio_langgraph.media.audio.sentences import as_words, sentences
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.transcript import timed_word
from omniio_langgraph.media.audio.whisper import whole_words
from omniio_langgraph.media.audio.word_times import aligned, envelope_of
from omniio_langgraph.media.content.notes import Word
from tests.support.sounds import tone, wav


@pytest.mark.parametrize(
    ("pieces", "words", "text"),
    [
        ([" A", " 3", ".5", " well", "-known", " one."], ["A", "3.5", "well-known", "one."], "A 3.5 well-known one."),
        (["我们", "用", "Py", "thon", "写", "。"], ["我们", "用", "Python", "写。"], "我们用Python写。"),
        (["สวัสดี", "ครับ", " วันนี้"], ["สวัสดี", "ครับ", "วันนี้"], "สวัสดีครับ วันนี้"),
        ([" 안녕", "하세요", " 여러분"], ["안녕하세요", "여러분"], "안녕하세요 여러분"),
    ],
)
def test_whispers_pieces_become_words_that_are_written_as_their_script_is(pieces, words, text):
    heard = whole_words([SimpleNamespace(word=piece, start=at, end=at + 1) for at, piece in enumerate(pieces)])
    (sentence,) = sentences(timed_word(*word) for word in heard)
    assert (sentence.text, [word.text for word in sentence.words]) == (text, words)


@pytest.mark.parametrize(
    ("phrase", "bare", "expected"),
    [
        ("Well-known — isn't it?", "Well known isn't it", [("Well-known —", 0, 2), ("isn't", 2, 3), ("it?", 3, 4)]),
        ("今日は、晴れ。", "今日 は 晴れ", [("今日", 0, 1), ("は、", 1, 2), ("晴れ。", 2, 3)]),
        ("Other words.", "Not these", []),
    ],
)
def test_a_services_bare_words_take_the_punctuation_of_its_phrases(phrase, bare, expected):
    words = [Word(text, at, at + 1) for at, text in enumerate(bare.split())]
    (sentence,) = sentences(as_words([Speech(phrase, 0, 4)], words))
    assert (sentence.text, list(sentence.words)) == (phrase, expected)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_times_are_stated_every_word_is_kept_in_order_with_a_length(tmp_path, seed):
    random = np.random.default_rng(seed)
    sound = tone(2) * np.repeat(random.random(20) < seed / 5, 4800)
    times = np.sort(random.choice(np.linspace(0, 2.5, 12), (15, 2)).ravel()).reshape(-1, 2)
    stated = [timed_word(f"w{number}", *span) for number, span in enumerate(times.tolist())]
    found = aligned(stated, envelope_of(wav(tmp_path / "a.wav", sound)))
    assert [word.text for word in found] == [word.text for word in stated]
    assert all(one.start < one.end <= following.start for one, following in pairwise(found))
