import pytest

from tests.support.loopback import Reply, Server
from tests.support.services import png
from tests.support.vendors import Searxng

BODY = "The moon pulls the sea towards it, and the turning earth carries each coast through the bulge twice a day. " * 3
ARTICLE = f"""<!doctype html><html><head><title>Why tides turn</title>
<meta property="article:published_time" content="2025-03-04"></head><body>
<nav><a href="/">Home</a> <a href="/shop">Shop our deals</a></nav>
<article><h1>Why tides turn</h1><p>{BODY}</p><h2>Ranges</h2><p>Funnel-shaped bays see the <b>largest</b> ranges.</p>
<ul><li>Spring tides are strongest.</li><li>Neap tides are weakest.</li></ul>
<table><tr><th>Bay</th><th>Metres</th></tr><tr><td>Fundy</td><td>16</td></tr><tr><td>Severn</td><td>15</td></tr></table>
</article><footer>Cookie settings</footer><script>count()</script></body></html>"""
APP = """<!doctype html><html><head><title>Tides</title></head><body><div id="root"></div><script>
const text = url => fetch(url).then(reply => reply.text(), () => "");
Promise.all([text("/text"), ...OTHERS.map(text)])
  .then(all => root.innerHTML = `<article><p>${all.join(" ")}</p></article>`)
</script></body></html>"""


@pytest.fixture
def browser(make_omni):
    return lambda **rules: make_omni(config={"fetch": {"allow": ["site.test"]} | rules})


def words_of(turn):
    return " ".join(passage["text"] for passage in turn.json()["passages"])


def test_a_page_gives_its_main_text_and_tables_under_its_final_address(site, browser):
    site.routes = {"GET /old": Reply(status=301, headers={"location": "/tides"}), "GET /tides": ARTICLE}
    turn = browser().task("browse", f"Read {site.address}/old, please.")
    notes = turn.json()
    assert (notes["source"], notes["title"]) == (f"{site.address}/tides", "Why tides turn")
    assert notes["facts"]["published"] == "2025-03-04"
    assert "see the largest ranges" in words_of(turn) and "Neap tides" in words_of(turn)
    assert "deals" not in words_of(turn) and "Cookie" not in words_of(turn)
    assert notes["tables"][0]["rows"] == [["Fundy", "16"], ["Severn", "15"]]
    assert not turn.notices


@pytest.mark.parametrize("stated", ["shift_jis", "utf-8"], ids=["rightly", "wrongly"])
def test_a_page_is_read_in_its_own_character_set_however_that_is_stated(site, browser, stated):
    page = f"<html><body><article><p>{'潮の満ち引きは月の引力によって起こります。' * 20}</p></article></body></html>"
    site.routes = {"GET /": Reply(page.encode("shift_jis"), headers={"content-type": f"text/html; charset={stated}"})}
    assert "月の引力" in words_of(browser().task("browse", params={"url": site.address}))


@pytest.mark.parametrize(
    ("own", "title"), [("Why tides turn | Sea News", "Why tides turn"), ("A guide to the sea", "A guide to the sea")]
)
def test_a_heading_is_the_title_only_where_the_pages_own_agrees(site, browser, own, title):
    site.routes = {"GET /": ARTICLE.replace("<title>Why tides turn", f"<title>{own}")}
    assert browser().task("browse", site.address).json()["title"] == title


def test_a_missing_page_is_named_as_it_was_typed(site, browser):
    assert f"{site.address}/gone answered 404" in browser().task("browse", f"{site.address}/gone").problems[0]


def test_a_page_is_read_again_on_the_next_turn(site, browser):
    site.routes, omni = {"GET /": ARTICLE}, browser()
    assert [omni.task("browse", site.address).tasks[0]["status"] for _ in "ab"] == ["done", "done"]


def test_a_file_goes_to_the_skill_that_understands_it(site, browser):
    site.routes = {"GET /ranges.csv": b"Bay,Metres\nFundy,16\nSevern,15\n"}
    notes = browser().task("browse", f"{site.address}/ranges.csv").json()
    assert (notes["source"], notes["tables"][0]["header"]) == (f"{site.address}/ranges.csv", ["Bay", "Metres"])


@pytest.mark.slow
def test_a_pdf_and_a_picture_are_known_by_their_bytes(site, make_omni, tmp_path):
    import typst

    from tests.support.models import ScriptedModel

    (source := tmp_path / "a.typ").write_text("The moon pulls the sea.")
    mislabelled = {"content-type": "text/html"}
    site.routes = {"GET /paper": Reply(typst.compile(source), headers=mislabelled), "GET /shot": png((64, 48))}
    model = ScriptedModel(replies=["A gradient."], profile={"image_inputs": True})
    omni = make_omni(model=model, config={"fetch": {"allow": ["site.test"]}})
    assert omni.task("browse", f"{site.address}/paper").json()["passages"][0]["place"] == "page 1"
    assert words_of(omni.task("browse", f"{site.address}/shot")) == "A gradient."


def test_a_private_address_fails_the_task_and_names_the_setting(site, omni):
    turn = omni.task("browse", site.address)
    assert turn.status == "partial" and 'allow = ["site.test"]' in turn.problems[0]
    assert not site.requests


def test_a_result_of_a_search_can_be_opened(site, make_omni):
    site.routes = {"GET /tides": ARTICLE}
    with Searxng() as engine:
        engine.routes = {"GET /search": {"results": [{"url": f"{site.address}/{page}"} for page in ("other", "tides")]}}
        chain = {"service": "searxng", "base_url": engine.url}
        omni = make_omni(config={"providers": {"search": chain}, "fetch": {"allow": ["site.test"]}})
        find = {"id": "find", "skill": "search", "prompt": "tides"}
        turn = omni.run(
            plan={"tasks": [find, {"id": "read", "skill": "browse", "params": {"result": 2}, "inputs": ["find"]}]}
        )
    assert "Funnel-shaped" in words_of(turn)


def test_without_a_browser_a_page_of_scripts_says_what_it_needs(site, browser, tmp_path):
    site.routes = {"GET /": APP}
    turn = browser(chromium=tmp_path / "absent").task("browse", site.address)
    assert "JavaScript" in turn.problems[0] and "No Chromium" in turn.problems[0]


@pytest.mark.slow
def test_a_pages_scripts_run_and_are_held_to_the_address_rules(site, browser):
    with Server({"GET /": Reply("PRIVATE", headers={"access-control-allow-origin": "*"})}) as inner:
        others = [f"http://inner.test:{inner.port}/", f"{inner.url}/"]
        site.routes = {"GET /": APP.replace("OTHERS", repr(others)), "GET /text": BODY}
        assert words_of(browser(chromium_sandbox=False).task("browse", site.address)) == BODY.strip()
        assert not inner.requests
        assert "PRIVATE" in words_of(browser(chromium_sandbox=False, allow_private=True).task("browse", site.address))
