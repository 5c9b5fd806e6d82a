"""What the words of a header say about its column, and which row is the header."""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import zip_longest

from msgspec import Struct

from tourney.entries.sheets.cells import EMAIL, PHONE, fold
from tourney.entries.sheets.files import Rows
from tourney.entries.sheets.shapes import ANSWER_MARK, MOST_PLAYERS, NAMING, ColumnRole

# Each idea, and the words that people use for it.
_IDEAS = {
    "team": "team teams teamname squad equipe equipo mannschaft टीम संघ संघाचे दल அணி দল فريق الفريق",
    "group": "group house",
    "player": "player member participant competitor entrant student candidate athlete person employee p "
    "spieler joueur jugador खिलाड़ी खेळाडू खेळाडूचे வீரர் খেলোয়াড় لاعب اللاعب",
    "players": "players members participants entrants names pair pairs duo teammates partners اللاعبون",
    "captain": "captain leader lead skipper कप्तान कर्णधार",
    "partner": "partner teammate mate vice साथी जोडीदार पार्टनर الشريك",
    "reserve": "reserve substitute sub",
    "name": "name fullname nom nombre nome naam नाम नाव பெயர் নাম పేరు ಹೆಸರು പേര് નામ නම نام اسم الاسم",
    "given": "firstname given forename fname vorname prenom",
    "middle": "middle",
    "family": "last lastname surname family lname nachname apellido आडनाव उपनाम",
    "phone": "phone mobile mob whatsapp cell tel telephone ph telefon telefono "
    "फोन फ़ोन मोबाइल मोबाईल தொலைபேசி ফোন هاتف الهاتف جوال الجوال",
    "contact": "contact संपर्क",
    "email": "email mail gmail ईमेल بريد البريد",
    "id": "id roll rollno usn prn enrollment enrolment admission licence license membership uid regno",
    "register": "reg regn registration register",
    "number": "no number num nr code नंबर क्रमांक رقم",
    "serial": "s sl sr sno slno srno serial क्र",
    "club": "club college institution institute school university organization organisation company "
    "association academy affiliation verein क्लब نادي النادي",
    "category": "category categories event events competition discipline sport sports game games singles "
    "doubles division kategorie disziplin वर्ग गट",
    "seed": "seed seeding seeded सीड التصنيف",
    "rating": "rating elo रेटिंग التقييم",
    "paid": "paid received collected bezahlt",
    "amount": "amount amt fee fees payment rs inr betrag startgeld शुल्क रक्कम राशि फ़ीस الرسوم المبلغ",
    "method": "method mode via",
    "reference": "transaction txn utr reference ref upi rrn",
    "born": "dob birth birthdate birthday born geburtsdatum nascita naissance जन्मतिथि",
    "sex": "sex gender geschlecht sesso sexe लिंग الجنس",
    "nation": "nation nationality country fed federation nazione pays देश",
    "consent": "consent privacy",
    "naming": "named publish published public publicly",
    "time": "timestamp submitted",
    "status": "status approval approved decision",
    "": "of the full and your in please enter details info what is called which will you carrom का "
    "الإلكتروني",
    # A header with one of these is about something or someone else, whatever other words it has.
    "other": "father fathers mother mothers parent parents guardian coach manager emergency alternate "
    "alternative screenshot upload photo proof signature size shirt jersey age year "
    "department dept branch course class section city slot due balance outstanding refund date count many "
    "agree rules remarks comments notes match opponent score result winner experience user username nick "
    "nickname address organizer organiser umpire role type hostel file checked collector",
}
_IDEA_OF = {fold(word): idea for idea, words in _IDEAS.items() for word in words.split()}
_LONG_WORDS = [word for word in _IDEA_OF if len(word) >= 4]
_NUMBERS = {
    word: number
    for words in (
        "one two three four five six",
        "first second third fourth fifth sixth",
        "i ii iii iv v vi",
        "a b c d",
    )
    for number, word in enumerate(words.split(), 1)
}
_LOOKS_ABOVE = 40


class Hint(Struct, frozen=True):
    """`who` is "captain", "partner", "reserve" or empty. `plain` says that every word was known."""

    role: ColumnRole
    ideas: frozenset[str] = frozenset()
    who: str = ""
    number: int | None = None
    plain: bool = False
    misspelt: bool = False
    doubtful: bool = False
    """It has a word that is not known and is no aside, so it may be about something else."""


@lru_cache(maxsize=2048)
def understand(header: str) -> Hint:
    if header.startswith(ANSWER_MARK):
        return Hint(ColumnRole.ANSWER, frozenset({"other"}))
    if len(header) > 150 or EMAIL.search(header) or PHONE.search(header):
        return Hint(ColumnRole.ANSWER)
    if header.strip() == "#":
        return Hint(ColumnRole.SKIP, plain=True)
    header = re.sub(r"^Q?\d+[.)]\s*", "", header)
    if either := re.fullmatch(r"(\w+) ?(?:/| or ) ?(\w+)( name)?", header, re.IGNORECASE):
        for hint in map(understand, either.group(1, 2)):
            if hint.role is ColumnRole.CLUB:
                return hint
    # What stands in brackets is often only advice: "Phone (WhatsApp)", "Name (as on your college ID)".
    header = re.sub(r"[(\[（](?:[^\s()]+\s){3}[^()]*[)\]）]", "", header) or header
    text = fold(
        re.sub(
            r"['’][sS]\b|(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-z])(?=ID|[A-Z]\b)", " ", header.replace("(s)", "s")
        )
    )
    for written, meant in (
        (r"\bwhats app", "whatsapp"),
        (r"\be mail", "email"),
        (r"\bdate of birth|\bbirth date|\bd o b\b", "dob"),
        (r"(?<=mail) ?address", ""),
        (r"^user ?name$", ""),  # An older Google Form's word for the sender's address. The cells will say.
        (r"\b(paid|received|collected) (on|at|to)$|\b(received|collected) by$", "collector"),
        (r"\bfirst( name|$)", "given"),
        (r"\bage (group|category)|\b(event|game) type", "category"),
        (r"\bpayment type", "method"),
        (r"\btime stamp|\b(completion|submission) (time|date)", "timestamp"),
        (r"\b(partner|player|member)s (?=name\b|id|phone|mobile|contact|email|roll)", r"\1 "),
        (r"(?<=\d)(st|nd|rd|th)\b", ""),
    ):
        text = re.sub(written, meant, text)
    words = [part for word in re.findall(r"\d+|[^\d\s]+", text) for part in _unglued(word)]
    ideas: set[str] = set()
    numbers, unknown, misspelt = [], 0, False
    for place, word in enumerate(words):
        if word.isdecimal():
            numbers.append(int(word))
        elif word in _NUMBERS and (len(word) > 1 or place == len(words) - 1 > 0):
            numbers.append(_NUMBERS[word])
        elif word in _IDEA_OF:
            ideas.add(_IDEA_OF[word])
        elif respelt := _respelt(word):
            ideas.add(_IDEA_OF[respelt])
            misspelt = True
        else:
            unknown += 1
    who = next((who for who in ("partner", "reserve", "captain") if who in ideas), "")
    number = numbers[0] if numbers and 0 < numbers[0] <= MOST_PLAYERS else None
    role = _role(ideas - {""}, unknown, number)
    plain = not unknown and len(numbers) == (number is not None) and (role.personal or not numbers)
    bare = re.sub(r"[(\[（].*", "", header).strip()
    doubtful = understand(bare).doubtful if bare not in ("", header.strip()) else bool(unknown)
    return Hint(role, frozenset(ideas), who, number, plain and bool(ideas), misspelt, doubtful)


def _unglued(word: str) -> tuple[str, ...]:
    """Two known words without their space, as in "AMOUNTPAID"."""
    cuts = () if word in _IDEA_OF else ((word[:at], word[at:]) for at in range(4, len(word) - 1))
    return next((cut for cut in cuts if all(part in _IDEA_OF for part in cut)), (word,))


def _respelt(word: str) -> str | None:
    if len(word) < 3:
        return None
    near = [known for known in _LONG_WORDS if known[0] == word[0] and abs(len(known) - len(word)) <= 2]
    swapped = [known for known in near if sorted(known) == sorted(word)]
    # One wrong letter in four would turn too many words into others, so only these two may have one.
    short = [known for known in ("team", "name") if known in near and len(word) == 4]
    slips = [known for known in short if sum(a != b for a, b in zip(word, known, strict=True)) == 1]
    return next(iter(get_close_matches(word, near, 1, 0.82) or swapped or slips or _shortened(word)), None)


def _shortened(word: str) -> list[str]:
    """The words that this is with letters left out, as "plyr" is, or "RtgI" before its last."""
    stems = [stem for stem in (word, word[:-1]) if re.fullmatch("[b-df-hj-np-tv-z]{3,5}", stem)]
    return [known for stem in stems for known in _LONG_WORDS if re.fullmatch(".*".join(stem) + "e?", known)]


def _role(ideas: set[str], unknown: int, number: int | None) -> ColumnRole:
    def has(*any_of: str) -> bool:
        return not ideas.isdisjoint(any_of)

    person = has("player", "captain", "partner", "reserve")
    tests = (
        (has("other") or unknown > 5, ColumnRole.ANSWER),
        (has("consent") and has("naming", "name"), ColumnRole.CONSENT),
        (has("consent", "naming") or (has("born", "sex", "nation") and unknown > 0), ColumnRole.ANSWER),
        (has("born"), ColumnRole.BORN_ON),
        (has("sex"), ColumnRole.SEX),
        (has("nation") and not has("id", "number", "name"), ColumnRole.NATION),
        (has("time"), ColumnRole.TIMESTAMP),
        (has("email"), ColumnRole.EMAIL),
        (has("phone") or (has("contact") and not has("name", "player")), ColumnRole.PHONE),
        (has("contact") and has("number"), ColumnRole.PHONE),
        (has("contact") and not has("name") and (number is not None or has("partner")), ColumnRole.PHONE),
        (has("method"), ColumnRole.METHOD),
        (has("reference") or (has("amount") and has("id", "number")), ColumnRole.REFERENCE),
        (has("paid", "amount") and has("name"), ColumnRole.ANSWER),
        (has("paid", "amount"), ColumnRole.PAID),
        (has("seed"), ColumnRole.SEED),
        (has("rating"), ColumnRole.RATING),
        (has("status"), ColumnRole.STATUS),
        (has("contact"), ColumnRole.ANSWER),
        (has("team", "group", "players") and has("id", "number") and not person, ColumnRole.TEAM_ID),
        (has("id") or (has("number") and (person or has("register"))), ColumnRole.ID),
        (not unknown and bool(ideas) and ideas <= {"serial", "number"}, ColumnRole.SKIP),
        (has("club") and not has("player"), ColumnRole.CLUB),
        (has("club") and not has("name"), ColumnRole.CLUB),
        (has("category") and not has("player", "players", "partner", "team"), ColumnRole.CATEGORY),
        (unknown > 3 or (unknown > 1 and not has("name")), ColumnRole.ANSWER),
        (has("given"), ColumnRole.FIRST_NAME),
        (has("middle"), ColumnRole.MIDDLE_NAME),
        (has("family"), ColumnRole.LAST_NAME),
        (has("players") and number is None, ColumnRole.PLAYERS),
        (has("team", "group") and not person, ColumnRole.TEAM),
        (person or has("name", "players"), ColumnRole.NAME),
    )
    role = next((role for applies, role in tests if applies), ColumnRole.ANSWER)
    return ColumnRole.PARTNER_ID if role is ColumnRole.ID and has("partner") else role


def header_score(row: list[str]) -> int:
    """How many cells of a row read as headers; 0 if the row is more likely something else."""
    cells = [cell for cell in row if cell]
    if any(EMAIL.fullmatch(cell) or PHONE.fullmatch(cell) or cell.isdecimal() for cell in cells[:3]):
        return 0
    known = [hint for hint in map(understand, cells) if hint.role is not ColumnRole.ANSWER]
    named = any(
        hint.role in (*NAMING, ColumnRole.TEAM) and hint.plain and not hint.misspelt for hint in known
    )
    roles = {hint.role for hint in known}
    sure = named or len(roles) > 2 or sum(hint.plain or hint.role in NAMING for hint in known) > 1
    return len(known) if sure and len(cells) > 1 and not cells[0].endswith(":") else 0


def find_header(rows: Rows) -> int | None:
    """The index of the header row; of a header in two rows, the lower."""
    filled = [index for index, row in enumerate(rows) if any(row)][:_LOOKS_ABOVE]
    scores = {index: header_score(rows[index]) for index in filled}
    best = max(scores.values(), default=0)
    if not best:
        return None
    index = next(index for index in filled if scores[index] > best / 2)
    below = rows[index + 1] if index + 1 < len(rows) else []
    under_gaps = any(low and not high for high, low in zip_longest(rows[index], below))
    return index + 1 if under_gaps and is_plain_header(below) else index


def has_known_word(cell: str) -> bool:
    """Quick enough to ask of every row, which `understand` is not."""
    return not _IDEA_OF.keys().isdisjoint(fold(cell).split())


def is_plain_header(row: list[str]) -> bool:
    return all(understand(cell).plain for cell in row if cell) and header_score(row) > 1


def stacked(above: list[str], header: list[str]) -> list[str]:
    """Join "Player 2" over "Name" and "Phone", as merged cells show it."""
    if sum(map(bool, above)) < 2:
        return header
    joined, group = [], ""
    for high, low in zip_longest(above, header, fillvalue=""):
        hint = understand(high)
        if high:
            group = high if hint.role is ColumnRole.NAME and (hint.number or hint.who) else ""
        joined.append(f"{group} {low}".strip() if low else high if hint.plain else "")
    return joined
