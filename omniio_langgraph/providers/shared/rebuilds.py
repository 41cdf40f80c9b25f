"""Saying that a generated document is a new file, where it could be taken for an edit of an input."""

import re

from omniio_langgraph.execution.job import Job
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import name_of

_FORMATS = {"word": "docx", "ppt": "pptx", "excel": "xlsx", "pdf": "pdf"}
# Whichever kind of word comes first decides: "write a memo and add a table" asks for a new file.
_ORDER = re.compile(
    r"(?P<new>\b(?:write|create|draft|produce|generate|build|design|prepare|summar|convert|export|turn "
    r"|make (?:me )?an? |new (?:file|document|deck|workbook)"
    r"|schreib|erstell|écri|cré[ea]|rédige|escrib|crea|escrev|scriv|напиш|созда)"
    r"|\A\W*an? (?!updated|edited|revised|corrected)|写|创建|生成|作成)"
    r"|\b(?:(?:add|insert|append|edit|correct|fix|amend|fill|sort|adjust|swap|extend|shorten|reword|redline)(?:ed)?\b"
    r"|(?:change|update|replace|rename|delete|remove|merge|combine|rotate|translate|revise|move)d?\b"
    r"|(?:split|modify|raise|increase|reduce|set|put|make (?:it|the|its))\b"
    r"|änder|ersetz|füg|lösch|entfern|übersetz|aktualisier|ajout|modifi|remplac|supprim|tradu[icz]|fusionn|añad|agreg"
    r"|cambi|reemplaz|elimin[ae]\b|actualiz|aggiung|sostitu|adicion|substitu[ai]\b|wijzig|vervang|verwijder"
    r"|добав|измени|замени|удали|переведи|объедини)"
    r"|添加|修改|替换|删除|合并|翻译|更改|追加|変更|置換|削除|翻訳",
    re.IGNORECASE,
)


def own_up_to_rebuild(job: Job) -> None:
    """Always a notice. If the prompt plainly ordered an edit, the turn is `partial`."""
    alike = [
        one
        for one in inputs_of(job, "document")
        if one.asset["measured"].get("format") == _FORMATS.get(job.output_subtype, "")
    ]
    template = job.params.get("template")
    if names := [name_of(one.asset) for one in alike if template not in (name_of(one.asset), one.asset["asset_id"])]:
        order = _ORDER.search(job.prompt)
        (job.shortfall if order and not order["new"] else job.notice)(
            f"This is a new file, not an edited copy of {', '.join(names)}, whose layout and formatting it does not "
            "keep. To change a file in place, use `edit-document`."
        )
