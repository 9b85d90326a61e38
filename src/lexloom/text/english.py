"""English words that say little about a subject, and wording that hints at a sentence's role.

Published stop lists also hold words such as "computer" and "world", which may well be a topic.
"""

import re

_GRAMMAR = """
a an the this that these those each every either neither some any no all both few several many much
more most less least other others another such own same enough
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
she her hers herself it its itself they them their theirs themselves one ones
someone somebody something anyone anybody anything everyone everybody everything nobody nothing none
who whom whose which what whatever whichever whoever when whenever where wherever why how whether
be am is are was were been being have has had having do does did done doing
can cannot could may might must shall should will would ought
about above across after against along among amongst around as at before behind below beneath beside
besides between beyond by despite down during except for from in inside into like near of off on
onto out outside over per since than through throughout till to toward towards under unless unlike
until up upon versus via vs with within without
and or nor but yet so if because although though while whereas then else
not also too very quite rather just only even still already again ever never always often sometimes
here there now thus hence therefore however moreover furthermore nevertheless meanwhile otherwise
instead indeed almost perhaps maybe really actually probably basically anyway well away once
thereof therein thereby herein hereby whereby e.g i.e etc et al mr mrs ms dr
"""
_LIGHT = """
say says said saying tell tells told get gets got getting go goes going gone went come comes came
make makes made making take takes took taken taking put let want wants wanted think thinks thought
know knows knew see seen saw seem seems seemed mean guess thing things stuff kind sort lot lots bit
two three
"""
_SPEECH = """
yes yeah yep yup nope ok okay alright oh ah uh um er erm eh hm hmm mm mhm huh hi hey please thank
thanks sorry gonna wanna gotta kinda cuz
"""
# What is left of a contraction that was cut at its apostrophe.
_ENDINGS = ["s", "d", "m", "re", "ve", "ll"]
_NEGATED = "isn aren wasn weren hasn haven hadn don doesn didn can couldn mustn shouldn won wouldn"

FUNCTION_WORDS = frozenset(
    [
        *f"{_GRAMMAR} {_LIGHT} {_SPEECH}".split(),
        *_ENDINGS,
        *(f"{word}'{ending}" for word in [*_GRAMMAR.split(), "let"] for ending in _ENDINGS),
        *(f"{word}'t" for word in _NEGATED.split()),
    ]
)
FILLERS = frozenset(_SPEECH.split())
PERSONAL_WORDS = frozenset(["i", "i'm", "me", "my", "you", "your"])

_VAGUE = """
good better best bad great nice fine big small little large long high low new old first second last
next right wrong sure true real whole certain different possible able easy hard important
interesting pretty exactly definitely certainly obviously simply usually especially currently
completely far back ago today people person guy guys time times day days year years week way ways
point points part parts case cases fact idea ideas question questions example number place end side
reason issue issues problem problems sense use used uses using work works worked working need needs
needed look looks looked looking try trying tried give gives given gave find found keep start
started talk talked talking ask asked call called show shows shown happen happened happens feel felt
sound sounds help run set add added include includes including included following provide provided
based suppose believe understand
"""
# These may be a text's subject, but are frequent in any text.
VAGUE_WORDS = frozenset(_VAGUE.split())

DANGLING_START = re.compile(
    r"(?i)\W*(?:he|she|it|they|this|that|these|those|his|her|its|their|such|but|and|so|or|yet"
    r"|however|thus|therefore|then|also|instead|still|whereas|for example|for instance)\b"
    r"(?! (?:paper|article|report|study|document|essay|act)\b)"
)
SUMMING_UP = re.compile(
    r"\b(?:[Tt]his (?:paper|article|report|study|document|essay)|[Ii]n (?:summary|conclusion|short)"
    r"|[Ww]e (?:have )?(?:present|propose|introduce|describe|show|conclude|decide|agree))"
)
POINTER = re.compile(r"\b(?:Table|Figure|Fig\.|Equation|Appendix) ?\(?\d|\b(?:above|below)[.,:)]")
# What people write in a survey's box when they have nothing to say.
NON_ANSWER = re.compile(
    r"(?i)\W*(?:n/?a|n\.a|nil|null|nan|idk|dunno|not (?:sure|applicable)|all (?:good|fine)"
    r"|(?:i )?do(?:n['’]?t| not) know"
    r"|(?:no|nothing|none)(?: (?:further|more|else|other|additional))?"
    r"(?: (?:comments?|feedback|idea|opinion|answer|suggestions?|to (?:add|say|report)))?)\W*"
)
