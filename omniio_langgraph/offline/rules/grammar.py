"""The English that the rules know. What calls for a skill is in that skill's folder, not here."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CREATING = _words("make create generate produce build design draw compose craft render")
WANTING = _words("need needs want wants like love require appreciate prefer requested fancy wanna gimme lack expect")
MAKING = (
    CREATING
    | WANTING
    | _words(
        "write draft prepare give get send provide show export save deliver output return include add attach put do"
        " plot paint sketch record synthesise synthesize cut hand whip knock set code develop assemble typeset have"
        " contain hold supply offer looking model illustrate animate film shoot print throw come cook work"
    )
)
HANDLING = _words(
    "turn convert use keep take change switch swap replace base aim redo remake rework revise update restyle recolour"
    " recolor try go leave let start end open finish format try shorten lengthen extend tighten raise lower remove drop"
    " delete skip lose rewrite regenerate redesign reword adapt adjust fix correct mention say transform trim place"
    " call title name feature lighten darken brighten tweak edit teach"
)
VERBS = MAKING | HANDLING
# Their object is nothing to be made: "imagine a poster", "here's a video".
NOT_ASKING = _words(
    "imagine picture suppose ignore forget avoid remember consider see watch here's there's got made saw found took"
    " bought shot wrote drew sent built"
)
# Only someone else can do these.
ERRANDS = _words("email e-mail mail upload publish print schedule fax buy deploy tweet")
COURTESY = _words(
    "hi hello hey ok okay so now then also and but next finally just please pls plz kindly let's lets help me us to can"
    " could would will you u i we i'd we'd i'm we're am are i'll we'll really still quickly first maybe actually great"
    " thanks thank good nice perfect oh plus may additionally lastly yo um hmm ideally afterwards basically"
    " cool yes yeah sorry only perhaps possibly roughly approximately honestly separately"
)
PARTICLES = _words("me us up together over back out also just only both for exactly precisely with please")
ADVERBS = _words(
    "today tomorrow tonight yesterday soon here there along alongside across against behind beside during throughout"
    " until upon towards off down though either both once since such perhaps sometime max tops most less more well"
)
HEDGES = _words("any maybe perhaps possibly ideally finally lastly even definitely probably obviously")
ACCEPTING = _words("takes accepts opens supports plays")  # "my printer only takes STL" asks for one
PERUSING = _words("read watch look listen review check inspect study skim scan")
UNITS = _words("page pages minutes")  # after a number, these name no deliverable
BEFORE_TO = _words("you help sure forget me possible trying able hoping looking time")
BEFORE_GERUNDS = _words("mind help")
OPENING_AN_ASIDE = _words("from using with based for going working given in if out on")
QUESTIONING = _words("what what's whats which who who's whom whose when where where's why how how's")
AUXILIARIES = _words("is are was were does do did has have can could would will should isn't aren't doesn't")
OBLIGING = _words("should must shall needs ought")

INDEFINITE = _words("a an some another")
DEFINITE = _words("the its their both each every all")
POINTING = _words("this these that those my our attached your his her")
DETERMINERS = INDEFINITE | DEFINITE | POINTING
PRONOUNS = _words("it them they i we you me us everything one's it's")

JOINING = _words("and plus & + , then or ; also")
BECOMING = _words("into as to in")
ACCOMPANYING = _words("with including featuring showing over under containing")
TOPICAL = _words("about for of on called named titled entitled saying regarding explaining announcing promoting")
NEGATING = _words("no not without don't dont never skip omit except remove drop delete lose minus nor exclude mute")
PREPOSITIONS = (
    BECOMING
    | ACCOMPANYING
    | TOPICAL
    | _words("from using at by between after before like than via through per inside around within lasting based")
)
LINKING = _words("that which who whose where when while so but if because")
STOPS = frozenset(".!?\n")
BOUNDARIES = (
    PREPOSITIONS | JOINING | LINKING | NEGATING | AUXILIARIES | OBLIGING | PRONOUNS | STOPS | _words(": ( ) - – —")
)

# "A set of three cards": these lead on to the thing itself.
MEASURES = _words(
    "set series pair couple batch collection version versions variations variants takes kinds piece bit clap roll burst"
    " snatch handful"
)
# Before a colon, these announce a list of deliverables and not their wording.
ANNOUNCING = _words("ways forms formats things deliverables files pieces")
# These may follow a deliverable's name without making it a part of another ("a music festival").
AFTER_A_NAME = _words(
    "file files version versions copy copies track tracks clip clips please too also now again instead only each"
    " next first out up together set ready suitable fit made aimed built drawn variant variants variation variations"
    " option options design designs episode"
    " format output outputs asset assets idea ideas concept concepts response reply long thanks asap here draft"
    " cut bed piece template mockup edit layout similar shown taken written told sung spoken done kept people"
    " png pngs jpg jpgs jpeg jpegs svg webp someone anyone everyone something say needed export"
)
# These say nothing by themselves, so a stretch of them and of values is all instruction.
FILLER = (
    DETERMINERS
    | BOUNDARIES
    | COURTESY
    | PARTICLES
    | MAKING
    | HANDLING
    | MEASURES
    | _words(
        "be been being long length duration ratio aspect size shape format orientation exactly roughly approximately"
        " about around last lasts run runs running very more less much little slightly too instead "
        "rather again same one"
        " ones file files whole entire package campaign sure total overall time way suitable suited sized pixels px"
        " audience tone new better enough fine off down part section portion itself"
    )
)
LOOK_NOUNS = _words(
    "style styled theme themed look feel vibe mood tone tones palette colour colours color colors scheme aesthetic mode"
    " background accent accents"
)
AUDIENCES = (
    r"(?:[\w-]+ ){0,2}(?:kids|children|child|toddlers|families|parents|beginners|novices|students|pupils|visitors|teens"
    r"|teenagers|adults|seniors|experts|executives|investors|engineers|developers|teachers|artists|audiences?|readers"
    r"|learners|graders|[\w]+[- ]year[- ]olds?)"
)
SHAPES = {
    "square": "1:1",
    "vertical": "9:16",
    "vertically": "9:16",
    "upright": "9:16",
    "portrait": "9:16",
    "tall": "9:16",
    "horizontal": "16:9",
    "landscape": "16:9",
    "wide": "16:9",
    "widescreen": "16:9",
}
SMALL_TALK = _words(
    "hi hello hey thanks thank you cheers ok okay great good nice perfect lovely there very much a lot so that's it"
    " looks is this that morning afternoon evening bye love i wonderful brilliant awesome cool"
)
