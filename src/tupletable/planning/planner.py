"""The planner's steps, in order."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from tupletable.packfile.build import build_pack
from tupletable.packfile.mistakes import explain, first_mistake
from tupletable.packfile.rules import may_tell, states_numbers
from tupletable.planning.columns import Design, design
from tupletable.planning.draft import Draft
from tupletable.planning.examples import Labeller, of_stated_numbers, with_openings, without_value
from tupletable.planning.nouns import with_values
from tupletable.planning.outline import outline
from tupletable.planning.sample import Sample
from tupletable.planning.trial import NothingFound, Unplannable, cross_examine, try_out
from tupletable.quantities import stated
from tupletable.readers.confirm import part_of
from tupletable.readers.notation import write_events
from tupletable.runtime import Job
from tupletable.schemas.event import Event
from tupletable.schemas.pack import Example, Pack, Splitter
from tupletable.schemas.packfile import ExampleSpec, PackFile
from tupletable.schemas.spec import Mistake
from tupletable.schemas.text import Text
from tupletable.wording import roster_line

Cut = Callable[[Splitter | None], Text]
"""Gives the sample, cut into lines in one way."""

_EXAMPLES = 10
_TRIED = 6


@dataclass(frozen=True)
class Plan:
    """A pack, with the events of its trial and the columns that still need code."""

    pack: Pack
    text: Text
    events: Sequence[Event] = ()
    uncovered: Sequence[str] = ()


async def make_plan(job: Job, request: str, cut: Cut, *, headings_only: bool) -> Plan:
    """Raises `Unplannable`, or `ModelError` when a step gets no usable reply."""
    sample = Sample(cut(None), request)
    designs = [await design(job, table, sample) for table in await outline(job, request)]
    try:
        draft = Draft(designs, sample, await _groups(job, designs, sample))
        bare = build_pack(draft.file)
        if headings_only:
            return Plan(bare, sample.text)
        sample = Sample(cut(bare.split), request)
        pack, events = await _tried(job, draft, sample)
    except (ValidationError, Mistake) as error:
        raise Unplannable(explain("its outline is unsound", None, first_mistake(error))) from None
    if not events:
        raise NothingFound
    uncovered = [h.name for table in designs for h in table.headings if h.how == "code"]
    return Plan(_with_units(pack, events, sample.text), sample.text, events, uncovered)


async def _tried(job: Job, draft: Draft, sample: Sample) -> tuple[Pack, list[Event]]:
    """The pack with its examples, once it has passed its trial, and the events that were found."""
    text = sample.text
    file = await with_values(job, draft.file, text) if draft.file.split == "item" else draft.file
    specs = [spec for spec in file.events.values() if not spec.roster]
    lines = [
        line
        for line in sample.varied(list(draft.things.values()))
        if any(may_tell(spec, line.text) for spec in specs)
        and not (sample.roster and roster_line(line.text))
    ]
    if all(map(states_numbers, specs)):
        pack = _taught(file, list(of_stated_numbers(build_pack(file))))
        return pack, await try_out(job, pack, text, {line.index: None for line in lines[:_TRIED]})
    labeller = Labeller(job, build_pack(file), file, draft.things)
    labelled = [await labeller.label(line, text) for line in lines[: _EXAMPLES + _TRIED]]
    taught = _choose(labelled)
    examples = [labelled[at] for at in taught]
    events = [event for example in examples for event in example.events]
    if not events:
        raise NothingFound
    made = [*without_value(examples, file)]
    made += with_openings(examples) if file.split == "item" else ()
    pack = _taught(file, [*examples, *made])
    others = {lines[at].index: e.events for at, e in enumerate(labelled) if at not in taught}
    events += await try_out(job, pack, text, others)
    if sample.formulaic:
        uncued = {kind: t for kind, t in draft.things.items() if not file.events[kind].cues}
        await cross_examine(job, pack, sample, uncued)
    return pack, events


async def _groups(job: Job, designs: Sequence[Design], sample: Sample) -> set[str]:
    """The keys that name a roster's groups, such as the team of a player."""
    if sample.roster is None:
        return set()
    group, member = sample.roster
    return {
        key.name
        for table in designs
        for key in table.keys
        if await part_of(job, group, key.name) and not await part_of(job, member, key.name)
    }


def _choose(labelled: Sequence[Example]) -> list[int]:
    """The positions of the examples to teach with: each combination of events in turn."""
    most = min(_EXAMPLES, len(labelled) - len(labelled) // 3)
    seen: Counter[frozenset[str]] = Counter()
    turns = []
    for at, example in enumerate(labelled):
        kinds = frozenset(event.kind for event in example.events)
        turns.append((seen[kinds], at))
        seen[kinds] += 1
    return sorted(at for _, at in sorted(turns)[:most])


def _taught(file: PackFile, examples: Sequence[Example]) -> Pack:
    specs = [
        ExampleSpec(text=e.text, events=write_events(e.events))
        if e.events
        else ExampleSpec(text=e.text, topic="other")
        for e in examples
    ]
    return build_pack(file.model_copy(update={"examples": specs}))


def _with_units(pack: Pack, events: Sequence[Event], text: Text) -> Pack:
    """The pack, each column of measures having the unit that the sample uses most."""
    assert pack.declared
    file = pack.declared.model_copy(deep=True)
    for column in (column for table in file.tables for column in table.columns):
        if column.take in ("sum", "mean", "median", "min", "max") and not column.unit:
            units = Counter(
                quantity.unit.name
                for event in events
                if event.kind in column.of and (value := getattr(event, str(column.value)))
                if file.events[event.kind].fields[str(column.value)].type == "number"
                for quantity in stated(value, text.lines[event.line].text)[:1]
                if quantity.unit
            )
            if units:
                column.unit = units.most_common(1)[0][0]
    return build_pack(file)
