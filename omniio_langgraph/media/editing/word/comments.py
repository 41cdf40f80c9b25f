"""Comments in a Word file's margin."""

from collections.abc import Iterable

from omniio_langgraph.media.editing.package import Package, kind_of
from omniio_langgraph.media.editing.runs import new_runs
from omniio_langgraph.media.editing.word.tracking import signature
from omniio_langgraph.media.editing.xml import Element, every, fragment, local, new, remove, tag


def add_comment(package: Package, runs: list[Element], text: str, author: str) -> None:
    """On everything from the first of these runs to the last."""
    if not (parts := package.related(package.main, "comments")):
        pattern = "word/comments{}.xml" if "word/comments.xml" in package.parts else "word/comments.xml"
        parts = [package.add(pattern, fragment("word_part", name="comments"), "wordprocessingml.comments")]
        package.link(package.main, parts[0], "comments")
    comments = package.xml(parts[0])
    number = 1 + max(map(int, every(comments, "w:comment/@w:id")), default=-1)
    comment = new("w:comment", signature(author, number), comments)
    for line in text.split("\n"):
        paragraph = new("w:p", parent=comment)
        paragraph.extend(new_runs(paragraph, line, None))
    # Outside any insertion, so that rejecting that does not take half of the comment's marks with it.
    start, end = (run.getparent() if local(run.getparent()) == "ins" else run for run in (runs[0], runs[-1]))
    start.addprevious(new("w:commentRangeStart", {"w:id": number}))
    end.addnext(reference := new("w:r"))
    new("w:commentReference", {"w:id": number}, reference)
    end.addnext(new("w:commentRangeEnd", {"w:id": number}))


def comments_on(package: Package, paragraph: Element) -> list[str]:
    numbers = every(paragraph, ".//w:commentReference/@w:id")
    parts = package.related(package.main, "comments") if numbers else []
    found = (one for part in parts for one in package.xml(part) if one.get(tag("w:id")) in numbers)
    return ["".join(every(one, ".//w:t/text()")) for one in found]


def all_comments(package: Package) -> list[Element]:
    return [one for part in package.related(package.main, "comments") for one in every(package.xml(part), "w:comment")]


def remove_comments(package: Package, stories: Iterable[Element], comments: list[Element]) -> None:
    """With the last of them go the parts that name their authors and threads."""
    numbers = {one.get(tag("w:id")) for one in comments}
    for root in stories:
        for mark in every(root, "//w:commentRangeStart | //w:commentRangeEnd | //w:commentReference"):
            if mark.get(tag("w:id")) in numbers:
                remove(mark, *every(mark, "parent::w:r[count(*[not(self::w:rPr)]) = 1]"))
    remove(*comments)
    if comments and not all_comments(package):
        remove(*(link for link in package.links(package.main) if kind_of(link).startswith(("comments", "people"))))
