"""The English that the parser knows. What calls for a skill is in that skill's words.yaml, not here."""

from omniio_langgraph.text.phrases import pattern_of


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


INDEFINITE = _words("a an some another")
POINTING = _words("the this these that those my our its their both each all attached")
PRONOUNS = _words("it them this these that those both everything above")
SEPARATORS = _words(", ; and & + plus then but - – — ( ) …")
TOPICAL = _words("about for of on re regarding called named titled entitled saying announcing promoting advertising")
BECOMING = _words("as into in to on onto")
ACCOMPANYING = _words("with including featuring showing")
PREPOSITIONS = TOPICAL | BECOMING | ACCOMPANYING | _words("from using based without at by like over under that which")
AUXILIARIES = _words("is are was were does do did has have can could would will should isn't aren't doesn't won't")
CONTRACTIONS = _words(  # those that mean nothing else without their apostrophe
    "i'm i've we've he's she's that's there's they're what's can't don't won't didn't doesn't isn't haven't"
    " man's woman's"
)
# A clause with one of these has a verb and a subject of its own, so it tells of something.
TELLING = AUXILIARIES | CONTRACTIONS | _words("i we he she they it's we're nobody came went got took sent forgot said")
QUESTIONING = _words("what what's which who who's whom whose when where where's why how how's")
NEGATING = _words("no not without don't skip omit except remove drop delete lose minus")
SUBJECTS = POINTING | _words("i we it they he she there here i'm i've we're we've it's that's they're there's here's")
BOUNDARIES = PREPOSITIONS | SEPARATORS | AUXILIARIES | QUESTIONING | NEGATING | SUBJECTS | _words(": them me so or if")

MAKING = _words(
    "make create generate produce build design draw compose craft render write draft prepare give get send provide"
    " show export save deliver output return do plot paint sketch record assemble typeset"
)
# "Turn this into a deck". These leave what the file says as it is, or pick from it.
CONVERTING = MAKING | _words(
    "turn convert put change transform format type summarise summarize sum condense boil distil distill squeeze"
    " transcribe extract have"
)
ADDING = _words("add include")
# Only someone else can do these, so they cannot change what else was asked for.
ERRANDS = _words("email e-mail mail upload publish print schedule fax buy deploy tweet book order share")
# Their object is nothing to be made.
NOT_MAKING = (
    ERRANDS
    | NEGATING
    | _words(
        "find search fetch download play open watch read see imagine cancel fix edit sign scan replace insert"
        " attach forget recommend suggest pick choose use keep got took saw found made shot"
    )
)
# Even beside a poster's wording, a sentence that opens with one of these is said to us.
INSTRUCTING = ADDING | _words(
    "make create generate design draw write put use change remove keep translate print send upload publish convert"
    " export resize replace avoid ensure sorry actually wait scratch scrap leave should must"
)
DESIGN = _words(
    "style theme look feel vibe mood tone tones palette colour colours color colors scheme aesthetic mode background"
    " accent accents"
)
# Words about a deliverable itself. No subject that has one is printed, since it is likelier an order.
FEATURES = DESIGN - _words("look feel") | _words(
    "font fonts typeface logo border layout margin margins px pixels dpi resolution kb mb transparent animation"
    " lettering letters title headline heading button template"
)
PRAISE = _words(
    "nice good great quick short small little brief new lovely beautiful pretty cool proper decent matching finished"
    " different separate single printable eye-catching interactive editable responsive self-contained basic whole"
    " full really very super kinda"
)
MEASURES = _words("set series pair couple batch collection versions variations takes bit")
COPIES = _words("version versions copy copies option options variations")
BUNDLES = _words("kit pack package materials things ways deliverables assets following")
# These ask for nothing, so a clause of them and of values is wholly understood.
FILLER = (
    INDEFINITE
    | PRAISE
    | DESIGN
    | COPIES
    | _words(
        "make give get send turn put set change switch keep use have be should must needs need go do add include"
        " it them they this these that which the its me us to into as in of on at by for with from and also too"
        " please pls plz thanks now just about around roughly approximately exactly bit slightly touch more much"
        " lot long lasting lasts length ratio aspect size shape format orientation file files one instead sure asap"
        " quickly out up only works work offline way ready maybe all overall once return play like save export"
        " convert part well time lol want my there completely tops max ish"
    )
)
AFTER_A_NAME = COPIES | _words(
    "file files track tracks clip clips design designs idea ideas please pls plz too each out needed"
)

PLEAS = _words("please pls plz too")

SHAPES = {"square": "1:1"} | dict.fromkeys(("vertical", "portrait", "upright"), "9:16")
SHAPES |= dict.fromkeys(("horizontal", "landscape", "wide", "widescreen"), "16:9")
ROLES = {  # of exact wording
    "subhead": r"sub-?(?:head(?:ing|line)?|title)d?|tag ?line|slogan|strapline|motto|underneath|below (?:it|that)",
    "action": r"button|call[- ]to[- ]action|cta",
    "title": r"headline|heading|header|(?:en)?titled?|called|named|call it|name|product|event",
    "line": r"sentences?|paragraph|body(?: text)?|caption|description|footer",
}

COURTESY = pattern_of(
    "hi [there], hello [there], hey [there], yo, ok, okay, so, now, then, also, and, but, next, finally, first, just,"
    " please, pls, plz, kindly, let's, lets, oh, um, maybe, quickly, separately, great, nice, perfect, cool, lovely,"
    " thanks [a lot|so much|in advance], thank you [very much|so much], thx, ty, cheers,"
    " good (morning|afternoon|evening), (that's|looks|that looks) (great|good|perfect|lovely), love it,"
    " if (possible|you can), when you (can|get a chance), (can|could|would|will) (you|u) [help], (would|do) you mind,"
    " (i was|i'm|was) (hoping|wondering if) you could, (any chance|do you think|wonder if) you (can|could),"
    " (is it|would it be) possible to, (would you be|are you) able to, go ahead and, help (me|us),"
    " (i|we) (want|need|would like) [you] to, (i'd|we'd) (like|love) [you] to, need to, help, mind",
    r"(?! cards?\b)",  # "thank you card"
)
WANTING = pattern_of(
    "(i|we|(our|my) <word>) [also|just|only|really|still|would|will] (need|want|like|love|require)[s], need, want,"
    " gimme, (i'd|we'd|id|i'll|we'll) [also|really] (like|love|need),"
    " (i'm|we're|i am|we are) (looking for|after|missing), looking for, (i|we) could [really] (use|do with),"
    " (can|could|may) (i|we) [please|also] (get|have), (how|what) about, any chance of, what (i|we) (need|want) iss?",
)
ORDERING = pattern_of("make, create, design, write, build, give me, (i|we) (want|need), i'd like, (can|could) you")
WELCOMING = pattern_of(
    "would be [really|very] (great|nice|good|lovely|useful|helpful|handy|perfect|ideal|amazing), would (do|help),"
    " (is|are) (needed|required), needed, if (possible|you can), as well"
)
TALLYING = pattern_of(
    "that's, that (is|makes), in (all|total), total, (reply|answer|respond) with,"
    " (your|the) (answer|reply|response) (should|must|needs to|has to) (contain|include|have|hold)"
)
WISHING = pattern_of(
    "(it|they|everything|(the|this|these|each|both) <word>|the <word> <word>) (should|must|needs|need|has to|have to),"
    " (can|could) (it|this|that|they|(the|this|these) <word>) (be|have|include),"
    " (it's|is|are|they're|that's) [way|a bit] too, i [also|really|would] (want|need|like|prefer|meant|mean),"
    " (i'd|we'd) [also] (like|love|prefer|rather), we [also] (want|need) (a|an|it|them), (can|could|would) (you|u),"
    " (i|we) (only|just|don't) (want|need|like), instead, make sure, (first|last|next|final) (slide|card)"
)
SAYING = pattern_of(
    "(mention|mentioning|saying|stating) [that], (add|say|state|note) that, tell (people|them|everyone) [that],"
    " (it|that|which|they|text|the text) [should|must|needs to|just] (say|says|reads|mention|mentions) [that],"
    " should say, (with|add|include) the (words|text|line)"
)
# Who or what it is for, where that says nothing of what it is to hold.
PURPOSE = pattern_of(
    "for (my|our|the|a) [<word>] (website|site|blog|listing|profile|pic|feed|channel|boss|manager|team|client|class"
    "|students|records|printer|printers), for (printing|print|sharing|the web|social|socials|social media|work),"
    " to (print|share|send|post)"
)
REASON = pattern_of("so [that] (i|we|people|they|my|our) <word>, that (i|we) can, because, cos, since")
PART_OF_A_FILE = pattern_of(
    "(page|slide|chapter|section|row|sheet|part) <number>, (pages|slides|chapters|rows) <time>, (only|just) the,"
    " (first|second|third|last|final|top) [<number>] (page|slide|chapter|section|row|half|part|paragraph|minute)s?",
)
LANGUAGES = _words(
    "french german spanish italian portuguese dutch russian chinese japanese korean arabic hindi polish welsh bilingual"
)
