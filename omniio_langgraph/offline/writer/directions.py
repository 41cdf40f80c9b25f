"""Telling what a request says to us ("make a 4:5 poster") from what it wants said. All text here is masked."""

import re
from dataclasses import dataclass, field

from omniio_langgraph.text.masking import MASKED, PARTICULAR, QUOTE

# Always something to be made. The words of _GOODS may also be a product's features: "live music", "holds two photos".
_WORKS = (
    r"(?:poster|fl[yi]er|leaflet|banner|(?:landing|web|product|lesson) ?page|website|video|teaser|trailer|reel|promo"
    r"|advert(?:isement)?|ad|campaign|invit(?:e|ation)|thumbnail|slideshow|deck|presentation|powerpoint|handout|pdf|docx"
    r"|pptx|xlsx|mp[34]|png|spreadsheet|workbook|storyboard|infographic|voice-?over|narration|explainer|post|brochure"
    r"|(?:fact|flash|social|event|step|quiz|title) ?card|(?:picture|step|step-by-step) guide|announcement|graphic"
    r"|promotion)s?"
)
_GOODS = (
    r"(?:page|site|card|cover|image|picture|photo|music|soundtrack|jingle|slide|document|doc|report|summary|note|letter"
    r"|sheet|table|chart|graph|quiz|guide|lesson|tutorial|masterclass|script|caption|sign|clip|story|recap|version|file"
    r"|checklist|timeline|comparison|cv|r[eé]sum[eé]|minutes|set|package|kit|material|render|model|viewer|loop|copy"
    r"|tweet|subtitle|headline|title|tagline|bullet|paragraph|text|exhibit|piece|panel|one-pager|memo|agenda|speech|board|diagram|frame|spin|question|cloud|map|glb)s?"
)
_THING = rf"(?:{_WORKS}|{_GOODS})\b"
_MAKING = (
    r"(?:(?:re)?(?:make|create|design|generate|produce|build|write|draft|draw|do|work|cut)|prepare|put|turn|give|get|send"
    r"|provide|render|compose|convert|add|use|show|export|save|deliver|hand|set|format|plot|whip|knock|include|keep|trim"
    r"|summari[sz]e|change|take|tell|narrate|animate|end|start|open|finish|feature|place|base|aim|tighten|read|list)\b"
)
_LOOKS = (
    r"(?:\d+ ?[:x×] ?\d+|[\w.]+[- ](?:seconds?|secs?|minutes?|pages?|slides?|words?)(?: long)?|\d+s|a[345]|\d+p|square"
    r"|vertical|horizontal|portrait|landscape|widescreen|dark|light|bold|minimal(?:ist)?|playful|elegant|modern|retro"
    r"|vintage|clean|simple|colou?rful|bright|warm|calm|upbeat|fun|professional|classy|cute|nice|short|quick|catchy|brief"
    r"|small|big|large|beautiful|cool|pastel|navy|gold|black|white|red|blue|green|pink|purple|orange|yellow|teal|formal"
    r"|friendly|narrated|voiced|animated|silent|matching|printable|eye-catching|responsive|self-contained|luxury)\b"
)
_STYLING = (
    r"(?:style|theme|look|feel|vibe|mood|tone|palette|colou?r(?: scheme)?|font|typeface|background|layout|format|ratio"
    r"|size|aesthetic|transition|logo|design|voice|lettering)s?\b"
)
_OUTLETS = (
    r"(?:instagram|insta|ig|tiktok|youtube|facebook|linkedin|twitter|x|pinterest|xiaohongshu|douyin|whatsapp"
    r"|social(?: media)?|print(?:ing)?|sharing|the web|mobile|phones?|stor(?:y|ies)|reels?|shorts)\b"
)
_READERS = (
    r"(?:[\w-]+ ){0,2}(?:kids|children|families|beginners|students|visitors|teens|teenagers|adults|customers|investors"
    r"|\w+[- ]year[- ]olds|my (?:boss|team|class|manager)|the (?:team|board))(?=[,.]|$)"
)
_SOURCE = (
    r"(?:this|these|that|the|my|our|attached)(?: [\w-]+){0,2}? (?:photo(?:graph)?|picture|image|pic|file|clip|video"
    r"|footage|recording|point cloud|document|paper|pdf|report|deck|notes|data|sheet|spreadsheet|table|speech"
    r"|audio|logo|attachment"
    r"|presentation|article|text|track|narration|model|cv|transcript|shot|csv|column)s?\b"
)
_COURTESY = re.compile(
    r"^(?:(?:hi|hello|hey|ok(?:ay)?|so|now|then|also|and|next|finally|just|please|pls|kindly|let['’]s|help me(?: to)?"
    rf"|(?:can|could|would|will) you|i(?:['’]d| would)? (?:like|want|need) you to)\b[,!]? )+"
    rf"|^(?:from|using|with|based on|going by|working from|given) (?:[^,]{{1,80}}?(?=,? {_MAKING})|{_SOURCE}),? ",
    re.IGNORECASE,
)
_WANTING = (
    r"(?:(?:i|we)(?:['’]d| would| also| just| still| will|['’]ll)* (?:need|want|like|love)|need|want|looking for)\b"
)
_MODIFIERS = r"(?:(?!(?:is|are|has|have|with|for|in|on|at|of|to|it|we|our|free|your)\b)[\w:.'’×-]+,? ){0,5}?"
_NUMBER = r"(?:an?|one|two|three|four|five|six|seven|eight|nine|ten|some|another|\d+)"
_ENDS_NAME = (
    rf"(?=$|[,.:;!?]| ?{MASKED}| [-–(]| (?:for|about|on|of|from|with|that|which|in|and|to|please|titled"
    r"|called|\w+ing)\b)"
)
_NAMED_WORK = rf"(?:{_MODIFIERS}{_WORKS}|(?:{_NUMBER} )?(?:{_LOOKS} )+{_MODIFIERS}{_GOODS}){_ENDS_NAME}"
_SOMETHING = rf"something(?:,? (?:and )?{_LOOKS}){{0,4}}"
_ORDER = re.compile(
    rf"(?:{_WANTING}|{_MAKING})(?! (?:your|yourself)\b).*\b(?:{_THING}|{_STYLING})|{_NAMED_WORK}"
    rf"|{_NUMBER} {_MODIFIERS}{_GOODS} (?:for|about|on|of|from|titled|called|saying|that)\b"
    rf"|(?:make|keep|turn|do|have) (?:it|them|this|these|everything|sure)\b|i (?:need|want|would like)\b"
    rf"|(?:the|each|every|both|all|its) (?:[\w-]+ )?(?:{_THING}|{_STYLING}) (?:should|must|needs?|has to|can|to be)\b"
    rf"|(?:it|they|everything) (?:should|must|needs? to)\b|(?:don['’]t|do not|never|avoid) (?:{_MAKING}|say"
    r"|mention|invent)"
    rf"|(?:no|without) (?:{_THING}|{_STYLING}|sound|audio)(?:\W+(?:please|pl[sz]|thanks|though|this time))*\W*$"
    r"|(?:thanks?|thank you|cheers|hi|hello|hey)(?: there| a lot| so much)?\W*$"
    rf"|(?:{_WANTING}|{_MAKING})(?: \w+){{0,2}} {_SOMETHING} (?:to \w+ )?(?:for|on) (?:(?:my|our) )?{_OUTLETS}"
    rf"|\w+ (?:it|this|these) (?:down to|(?:\w+ )?into) {_NUMBER} {_MODIFIERS}{_THING}"
    rf"|\w+ (?:it|this|these)\b.*\b(?:into|as) an? |\w+(?: \w+){{0,3}} (?:that|this) {_WORKS}\b|{_SOURCE} (?:is"
    r"|are|has) (?!of|an?\b)"
    r"|(?:look up|search (?:for|online|the web)|google|research|find out(?! more))\b"
    rf"|{_MAKING}.* {_SOURCE}|same\b.*\bagain|(?:use|go for|go with) (?:an? )?{_LOOKS}"
    rf"|(?:make|create|design|generate|produce) (?:me |us )?{_MODIFIERS}(?:for|about) (?:this|these|my|our)\b",
    re.IGNORECASE,
)
_ONLY_LOOKS = re.compile(
    rf"(?:(?:{_LOOKS}|{_STYLING}|{_OUTLETS}|(?:an?|the|in|with|and|or|for|very|please|but|it|is|on|to)\b"
    rf"|[\w-]+ (?={_STYLING}))\W*)+",
    re.IGNORECASE,
)
_ORDER_MIDWAY = re.compile(
    rf"(?:[,;]| [-–—]| and| so)+ (?=(?:please |can you |could you |now |then )*(?:{_WANTING}|make|create"
    r"|design|generate"
    rf"|produce|build|write|give me|turn (?:it|this))\b[^,]*\b{_THING})",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    rf"\s*\b(?:(?:from|using|based on|out of|with) (?:{_SOURCE}|(?:this|these|it)\b(?=$|[,.]| (?:with|for|and)\b))"
    rf"|(?:with|without|and|plus) (?:[\w-]+ ){{0,2}}(?:(?<!live )music|sound|narration|subtitles"
    r"|captions|voice-?over)\b"
    rf"|(?:in|with|using) (?:[\w-]+,? ){{0,4}}{_STYLING}|(?:in|as"
    rf"|at) (?:an? )?{_LOOKS}(?: and {_LOOKS})?(?=$|[,.]| with)"
    rf"|(?:for|on) (?:(?:an?|my|our) )?{_OUTLETS}(?: {_THING})?(?=$|[,.:]| (?:about|for|and|with)\b)|(?:for"
    rf"|aimed at) {_READERS}"
    r"|(?:lasting|of|in|under|about|around) (?:\d+ to )?\d+ (?:seconds|words|pages|slides)|please\b"
    r"|briefly\b|for me\b|one (?:\w+ )?(?:per|for each|on each)\b[^,.:]*)",
    re.IGNORECASE,
)
_NEXT_WORK = re.compile(
    rf"(?:,? (?:and|plus|then|as)|,) (?=(?:also )?(?:{_NUMBER} {_MODIFIERS}{_THING}{_ENDS_NAME}|{_NAMED_WORK}))", re.I
)
_PART_OF_WORK = re.compile(rf"(?:with|including|plus) {_MODIFIERS}(?:chart|graph|table|quiz|summary)s?\b", re.I)
_TOPIC = re.compile(
    rf"(?:\b{_THING}|\b{_SOMETHING}(?= about)|^(?:make|create|design|generate|produce) {_MODIFIERS}\w+(?= for| about))"
    rf"(?: {QUOTE})?,? "
    r"(?:(?:(?<=invitation )|(?<=invite ))to|for|about|on|of|explaining|showing(?= how)|(?:to |that |which )?(?:announc"
    r"|advertis|promot|explain|introduc|launch"
    r"|celebrat|teach|sell|compar|cover|describ|thank|invit)\w*(?: (?:people|everyone"
    r"|(?:\w+ )?\w+s) (?:to|about))?) (.+)",
    re.IGNORECASE,
)
_TO_BE_SAID = re.compile(
    r"(?:^|\b(?:and|that|which|should|must|to) )(?:mentions?|say|states?|highlight|emphasi[sz]e|stress|note that"
    r"|point out|tell (?:people|them|everyone))(?: that)?:? (.+)|\b(?:mentioning|stating|highlighting)(?: that)? (.+)",
    re.IGNORECASE,
)
_NOT_A_TOPIC = re.compile(
    rf"(?:{_SOURCE}|(?:it|this|these|that|them|both|each|all|me|us|one|every|what|which)\b|{_OUTLETS}$"
    r"|\d+ (?:to \d+ )?\w+s\b"
    rf"|{_LOOKS}$|(?:the )?(?:same|above|following|main|key)\b)(?! (?!of|and|for|in|with)\w)|{_SOURCE}|each\b"
    rf"|(?:the )?(?:main|key) |(?:the )?(?:facts|benefits|features|{_WORKS})$|(?:{_NUMBER} ){_MODIFIERS}{_THING}$",
    re.IGNORECASE,
)
_NOT_DESCRIPTIVE = re.compile(
    rf"\b{_LOOKS}|\b{_OUTLETS}|\b(?:{_NUMBER}|{_WORKS}|{_STYLING}|the|me|us|my|our|this|new|and|word|excel|markdown|web|launch"
    r"|product|promotional|marketing|picture|fact|bar|line|pie|scatter|whole|full|single|up|together|finished|event"
    r"|well|media|tutorial|cover|landing|step|quiz|flash|more|few|good|great|html|little)\b",
    re.IGNORECASE,
)


@dataclass
class Salvage:
    """The content that an order carries."""

    topic: str = ""  # "our bake sale on Saturday", from "make a poster for our bake sale on Saturday"
    label: str = ""  # "lost cat", from "a lost cat poster"
    said: list[str] = field(default_factory=list)  # further content, to be read as sentences


def without_courtesy(sentence: str) -> str:
    while (shorter := _COURTESY.sub("", sentence, count=1)) != sentence:
        sentence = shorter
    return sentence


def is_order(sentence: str) -> bool:
    bare = without_courtesy(sentence)
    return bool(_ORDER.match(bare) or _TO_BE_SAID.match(bare) or is_about_looks(bare))


def is_about_looks(clause: str) -> bool:
    """ "4:5 please" is, but "Light" or "Warm and soft" could as well describe a product."""
    telling = (
        rf"\d[:x×]\d|\b(?:{_STYLING}|{_OUTLETS}|please|vertical|horizontal|portrait|landscape|square|seconds?|a[345])"
    )
    return bool(re.search(telling, clause, re.IGNORECASE) and len(clause) < 90 and _ONLY_LOOKS.fullmatch(clause))


def parted(sentence: str) -> list[str]:
    """ "We open on Friday, so make a poster" is content and then an order."""
    return [sentence] if is_order(sentence) else _ORDER_MIDWAY.split(sentence, maxsplit=1)


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text).strip(" ,.?:")


def salvage(order: str) -> Salvage:
    head, *tail = re.split(r": ?(?=\D)|: (?=\d)| [-–—] ", without_courtesy(order), maxsplit=1)
    found = Salvage(said=[] if re.search(rf"{_STYLING}$", head, re.IGNORECASE) else tail)
    if re.match(r"(?i)don['’]t|do not|never|avoid|no |without", head):
        return Salvage()
    if to_say := _TO_BE_SAID.search(head):
        head, found.said = head[: to_say.start()], [to_say[1] or to_say[2], *found.said]
    for work in _NEXT_WORK.split(without_asides(head)):
        clauses = [clause for clause in work.split(", ") if not is_about_looks(clause)]
        clauses[1:] = [clause for clause in clauses[1:] if not (is_order(clause) or _PART_OF_WORK.match(clause))]
        work = ", ".join(clauses)
        topic = _TOPIC.search(work)
        if topic and not found.topic and not _NOT_A_TOPIC.match(topic[1]):
            found.topic = re.split(
                r" (?:that|which) (?:shows?|plays?|loops|needs)\b| into an? | built around ", topic[1]
            )[0]
            work = work[: topic.start(1)]
        elif (rest := work.partition(", ")[2]) and not re.search(rf"\b(?:{_THING}|its?\b|they\b|so\b|^and\b)", rest):
            found.said.append(rest)
            work = work.partition(", ")[0]
        found.said += re.findall(rf"(?:\b(?:from|until|by) )?{PARTICULAR}", work)
    found.label = _label_in(_NEXT_WORK.split(head)[0]) if len(_NEXT_WORK.split(head)) < 3 else ""
    return found


def _label_in(work: str) -> str:
    noun = r"(?:poster|fl[yi]er|banner|invit(?:e|ation)|sign|card|announcement|checklist|quiz|spreadsheet|letter|video)"
    match = re.search(rf"(?:^(?!{_MAKING}|{_WANTING})|\b{_NUMBER} )({_MODIFIERS}){noun}s?\b", work, re.IGNORECASE)
    return " ".join(_NOT_DESCRIPTIVE.sub("", match[1]).replace(",", " ").split()).strip(" -") if match else ""
