"""Builds a `Pack` from plain data."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError, create_model

from tupletable.packfile.items import by_item, counted_thing
from tupletable.packfile.rules import Rules
from tupletable.readers.confirm import Confirmed
from tupletable.readers.notation import parse_events
from tupletable.schemas.event import Entity, Event, Unasked
from tupletable.schemas.pack import Example, Pack
from tupletable.schemas.packfile import EventSpec, FieldSpec, PackFile
from tupletable.schemas.spec import Column, Mistake, TableSpec
from tupletable.splitting import by_line, by_sentence

_SPLITTERS = {"layout": None, "line": by_line, "sentence": by_sentence, "item": by_item}
_SCALARS = {"text": str, "int": int, "number": Decimal, "bool": bool}


def build_pack(file: PackFile) -> Pack:
    """Raises `Mistake` or `ValidationError` where the parts do not fit together."""
    types = {kind: event_type(kind, spec) for kind, spec in file.events.items()}
    asked = [event for event in types.values() if event.asked]
    examples = []
    for index, example in enumerate(file.examples):
        try:
            events = parse_events(example.events, asked)
        except ValueError as error:
            raise Mistake(str(error), "examples", index, "events") from None
        examples.append(Example(text=example.text, events=events, topic=example.topic))
    rules = Rules(file.events, types)
    # Examples such as a cancellation give the model good reasons to pass over a counted item.
    excuses = {example.topic for example in file.examples} - {"none", "other"}
    return Pack(
        name=file.name,
        description=file.description,
        guidance=file.guidance,
        context=file.context,
        split=_SPLITTERS[file.split],
        events=list(types.values()),
        tables=[_typed(table, file.events) for table in file.tables],
        examples=examples,
        code=file.code,
        patterns=rules.patterns if rules.skips_lines else None,
        mentions=rules.mentions,
        expects=rules.expects,
        promising=counted_thing if file.split == "item" and not excuses else None,
        vet=rules.vet,
        arrange=rules.arrange,
        checks=[rules.values_are_copied, rules.cues_are_answered],
        declared=file,
    )


def event_type(kind: str, spec: EventSpec) -> type[Event]:
    """The class of one declared event."""
    fields: dict[str, Any] = {}
    for name, field in spec.fields.items():
        annotation, default = _annotation(name, field), ...
        if field.optional:
            try:
                default = TypeAdapter(annotation).validate_python(field.default)
            except ValidationError as error:
                path = ("events", kind, "fields", name, "default")
                raise Mistake(error.errors()[0]["msg"], *path) from None
        fields[name] = (annotation, Field(default, description=field.description or None))
    made: type[Event] = create_model(kind, __base__=Event, __doc__=spec.description, **fields)
    made.asked = not spec.roster
    return made


def _annotation(name: str, field: FieldSpec) -> Any:
    annotation: Any
    if field.choices:
        annotation = Literal[tuple(field.choices)]
    elif field.type in _SCALARS:
        annotation = _SCALARS[field.type]
    else:
        annotation = Annotated[str, Entity(field.group or name, person=field.type == "person")]
    absent = field.unknown or (field.optional and field.default is None)
    annotation = annotation | None if absent else annotation
    if field.phrase:
        return Annotated[annotation, Unasked()]
    return Annotated[annotation, Confirmed(field.category)] if field.category else annotation


def _typed(table: TableSpec, events: Mapping[str, EventSpec]) -> TableSpec:
    """The table, with the columns that copy a field taking that field's type."""

    def typed(column: Column) -> Column:
        fields = [
            events[kind].fields.get(column.value or "") for kind in column.of if kind in events
        ]
        types = {field.type if field else None for field in fields}
        copies = column.take in ("first", "last", "stated") and types in ({"int"}, {"number"})
        if copies and "type" not in column.model_fields_set:
            return column.model_copy(update={"type": "number"})
        return column

    return table.model_copy(update={"columns": [typed(column) for column in table.columns]})
