"""One file: its preview, the roles of its columns, and what it gives."""

from dataclasses import fields

from dec_demo import tables
from dec_demo.kit import work
from dec_demo.kit.controls import button, choice, field, saver
from dec_demo.kit.markup import Rich, counted, say
from dec_demo.kit.nodes import Node, bullets, card, fold, prose, row, strip, table, text
from dec_demo.kit.page import View
from dec_demo.kit.params import Choice, Flag, Integer, Words
from dec_demo.kit.state import State
from dec_demo.kit.upload import LARGEST_UPLOAD, Upload, drop_zone
from dec_demo.views import keys
from dec_demo.views.data import results
from dec_demo.views.data.examples import EXAMPLES
from dec_demo.views.data.reading import (
    MOST_TARGETS,
    RUNS,
    TABLE_RIVALS,
    Corrections,
    Reading,
    read,
    read_example,
)
from dec_demo.views.panels.looks import introductions
from dec_demo.views.panels.settings import new_draws

_KINDS = {"table": "a table", "labelled": "labelled examples", "log": "a log"}
_MOST_SHOWN, _MOST_LISTED, _LONGEST_CELL = 40, 300, 18
_ROLES = dict.fromkeys(("use", "label", "action", "outcome", "propensity", "target", "more", "run"))


class Seeded(State):
    seed = keys.seed()


class Own(Seeded):
    example = Choice("table", list(EXAMPLES))
    file = Upload()
    kind = Choice("auto", ["auto", *_KINDS])
    header = Choice("auto", ["auto", "yes", "no"])
    more = Choice("auto", ["auto", "better", "worse"])
    use = Words("", 10_000, about="The columns to use, parted by commas")
    label = Words("", about="A column's name")
    action = Words("", about="A column's name")
    outcome = Words("", about="A column's name")
    propensity = Words("", about="A column's name")
    target = Integer(0, 0, MOST_TARGETS)
    run = Flag(False)


PRESETS = {
    name: {**_ROLES, "example": example, "file": None, "kind": None, "header": None}
    for name, example in (
        ("A table: clicks on headlines", "table"),
        ("Labelled examples: digits", "labelled"),
        ("A log: three offers", "log"),
    )
}


def view(state: Own) -> View:
    promise = (
        f"CSV, Excel or pasted rows, up to {LARGEST_UPLOAD // 10**6} MB. Your file is never kept "
        "or shown to anyone else, and on the static site it never leaves your browser."
    )
    zone = drop_zone(promise, "./data?show=file")
    if state.file and state.file.data is None:
        lost = (
            "A file stays in the tab that opened it, so a link or a reload has none. Open it again."
        )
        return View([zone, text(lost, "warn")])
    asked = Corrections(*(getattr(state, key.name) for key in fields(Corrections)))
    if state.file:
        found, name = work.private(read, state.file.data, asked), state.file.name
    else:
        found, name = work.streamed(read_example, state.example, asked), EXAMPLES[state.example][0]
    picture, sentence = _result(state, found)
    source = _source(state, found, name)
    notes = found.notes and card(
        bullets(*(say("{note}", note=n) for n in found.notes)), title="Set aside or assumed"
    )
    race = found.race
    body = [
        zone,
        row(_file(state, found, name) if found.names else None, picture, weights=[1, 1.15]),
        sentence,
        strip(
            introductions(race.played) if race else None,
            new_draws(state.seed) if picture else None,
            saver("Download the DEC rule's log", "log.csv") if race else None,
        ),
        notes or None,
        _explanation(),
    ]
    files = {"log.csv": lambda: tables.write_log(race, policy="dec")} if race else {}
    return View(body, python=source, files=files)


def _result(state: Own, found: Reading) -> tuple[Node | None, Node]:
    if found.problem:
        return None, text(say("{problem}", problem=found.problem), "warn")
    if found.race:
        return results.race_chart(found.race), text(results.race_sentence(found.race), "live")
    if found.verdicts and found.roles:
        unit = "reward" if found.roles.rewards else "loss"
        picture = results.verdicts_chart(found.verdicts, "What other policies would get", unit)
        verdict = found.verdicts[min(state.target, len(found.verdicts) - 1)]
        return picture, text(results.log_sentence(verdict, found.replay), "live")
    waiting = text(
        "This file is large, and may take minutes. Check its columns, then run it.", "live"
    )
    return None, strip(waiting, button("Run it", {"run": True}, primary=True))


def _file(state: Own, found: Reading, name: str) -> Node:
    roles, names = found.roles, found.names[:_MOST_SHOWN]

    def cell(words: str) -> Rich:
        return say("{words}", words=words[:_LONGEST_CELL] + "…" * (len(words) > _LONGEST_CELL))

    lines = [[_role(column, roles) for column in names]] if roles else []
    lines += [[cell(words) for words in line[:_MOST_SHOWN]] for line in found.preview]
    size = say(
        "{example}**{name}**: {rows}, {columns}.",
        example="" if state.file else "Example: ",
        name=name,
        rows=counted(found.rows, "row"),
        columns=counted(len(found.names), "column"),
    )
    headers = {"auto": "as it looks", "yes": "names", "no": "data"}
    afresh = dict.fromkeys(_KINDS, _ROLES)
    return card(
        text(size),
        table([cell(column) for column in names], lines, "The file's first rows", compact=True),
        strip(
            choice(
                "kind",
                "It is",
                _KINDS,
                also=afresh,
                selected=roles.kind if roles else None,
                menu=True,
            ),
            choice("header", "First row", headers, also=dict.fromkeys(headers, _ROLES), menu=True),
            *(_corrections(state, found, roles) if roles else ()),
        ),
    )


def _role(column: str, roles: tables.Proposal) -> Rich:
    for role in ("label", "action", "outcome", "propensity"):
        if getattr(roles, role) == column:
            return f"<p|{role}>"
    if column in (roles.columns if roles.kind == "table" else roles.features):
        return "<p|an action>" if roles.kind == "table" else "<fhat|feature>"
    return "<muted|unused>"


def _corrections(state: Own, found: Reading, roles: tables.Proposal) -> list[Node | None]:
    def picker(role: str) -> Node:
        chosen = getattr(roles, role)
        if len(found.names) > _MOST_LISTED:
            return field(role, role.capitalize())
        options: dict[str, Rich] = {} if chosen else {"": "choose…"}
        options |= {name: say("{name}", name=name) for name in found.names}
        return choice(role, role.capitalize(), options, selected=chosen or "", menu=True)

    ways = {"better": "better", "worse": "worse"}
    more = choice(
        "more", "More is", ways, selected="better" if roles.rewards else "worse", menu=True
    )
    hint = "Names, parted by commas."
    if roles.kind == "table":
        return [more, field("use", "Use only these columns", hint=hint)]
    if roles.kind == "labelled":
        return [picker("label"), field("use", "Use only these features", hint=hint)]
    targets: dict[str, Rich] = {
        str(i): say("{name}", name=v.target) for i, v in enumerate(found.verdicts)
    }
    judge = choice("target", "Judge", targets, menu=True) if targets else None
    return [*map(picker, ("action", "outcome", "propensity")), more, judge]


def _source(state: Own, found: Reading, name: str) -> str | None:
    """For a visitor's own file, which they can open from Python too."""
    roles = found.roles
    if not (state.file and roles and (found.race or found.verdicts)):
        return None
    header = {"yes": ", header=True", "no": ", header=False"}.get(state.header, "")
    options = f"rewards={roles.rewards}, runs={RUNS[roles.kind]}, seed={state.seed}"
    if roles.kind == "log":
        target = found.verdicts[min(state.target, len(found.verdicts) - 1)].target
        columns = ", ".join(map(repr, (roles.action, roles.outcome, roles.propensity, target)))
        call = f'print("SNIPS", tables.evaluate_log(sheet, {columns}).snips)'
    else:
        call = f"race_table(sheet, {list(TABLE_RIVALS)}, columns={list(roles.columns)}, {options})"
        if roles.kind == "labelled":
            call = (
                f"race_labelled(sheet, {roles.label!r}, features={list(roles.features)}, {options})"
            )
        call = f'race = tables.{call}\nprint("the DEC rule", race.played["dec"].total.mean())'
    return (
        "from pathlib import Path\n\nfrom dec_demo import tables\n\n"
        f"sheet = tables.read_sheet(Path({name!r}).read_bytes(){header})\n{call}"
    )


def _explanation() -> Node:
    return fold(
        "The three kinds of file",
        prose(
            "**A table** has a row a round and a column an action: what each action would have "
            "given. Each rule goes down the rows, and sees only the cell that it picks.",
            "**Labelled examples** make a [[bandit]] with a [[context]]. The actions are the "
            "labels, and the learner hears only whether its guess was right. Its [[oracle]] is "
            "online ridge regression.",
            "**A log** holds what some policy did: the action, its outcome, and the chance, or "
            "*propensity*, with which it was picked. Weighing each row by another policy's "
            "chance over that propensity estimates what the other would get. IPS divides the "
            "weighted sum by the number of rows, and SNIPS by the sum of the weights.",
            "The [[ledger]] needs [[realizability]], which no file can promise, so this page "
            "reports what happened and claims no guarantee.",
        ),
    )
