import pytest

from tests.support import editing


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    return tmp_path_factory.mktemp("originals")


@pytest.fixture(scope="session")
def contract(originals):
    return editing.contract(originals / "contract.docx")


@pytest.fixture(scope="session")
def deck(originals):
    return editing.deck(originals / "review.pptx")


@pytest.fixture(scope="session")
def workbook(originals):
    return editing.workbook(originals / "sales.xlsx")


@pytest.fixture(scope="session")
def form(originals):
    return editing.form(originals / "form.pdf")


@pytest.fixture(scope="session")
def logo(originals):
    (originals / "logo.png").write_bytes(editing.picture("crimson", (90, 90)).read())
    return originals / "logo.png"
