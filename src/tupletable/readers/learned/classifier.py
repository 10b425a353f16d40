"""Turns the network's scores into readings of lines, each with its probability."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import combinations
from math import prod

import numpy as np
from pydantic import ValidationError
from threadpoolctl import ThreadpoolController

from tupletable.readers.learned.encoding import Encoded, Encoder
from tupletable.readers.learned.familiarity import SEEN, Familiarity
from tupletable.readers.learned.folder import Manifest
from tupletable.readers.learned.network import COUNTS, Batch, Maths, Network, Seen, pointer_scores
from tupletable.readers.learned.phrases import PHRASES, phrases
from tupletable.schemas.errors import UsageError
from tupletable.schemas.event import Event, asked_fields, kind_of
from tupletable.schemas.pack import Pack
from tupletable.schemas.text import Text

_BATCH = 16
_THREADS = min(8, os.cpu_count() or 1)


@dataclass(frozen=True)
class Opinion:
    """One way to read a line."""

    events: list[Event]
    probability: float


@dataclass(frozen=True)
class Scored:
    """A line, the one before it, and the network's outputs for both."""

    index: int
    line: Encoded
    before: Encoded | None
    counts: np.ndarray
    phrase_counts: np.ndarray
    seen: Seen
    earlier_words: np.ndarray


@dataclass
class Sitting:
    """One document, and what the network has made of its lines so far."""

    lines: list[Encoded]
    familiar: np.ndarray
    """By line: whether it is like the training text."""
    seen: dict[int, Seen]


class Classifier:
    """A trained reader, loaded for one pack."""

    def __init__(
        self, manifest: Manifest, vocabulary: list[str], weights: dict[str, np.ndarray], pack: Pack
    ) -> None:
        self.manifest, self.maths = manifest, Maths()
        self.types = {kind_of(event_type): event_type for event_type in pack.asked_types}
        taught = {(slot.kind, slot.field) for slot in manifest.slots}
        taught |= {(label.kind, field) for label in manifest.labels for field, _ in label.choices}
        kinds = {label.kind for label in manifest.labels}
        asked = {
            (k, field) for k in kinds & self.types.keys() for field in asked_fields(self.types[k])
        }
        if manifest.pack != pack.name or asked != taught or kinds - self.types.keys():
            raise UsageError(
                f"the learned reader was made for other events (of the pack '{manifest.pack}') "
                f"than '{pack.name}' has: distill it again"
            )
        self._blas = ThreadpoolController()
        self.encoder = Encoder(manifest, vocabulary, pack)
        self.familiarity = Familiarity(weights[SEEN], vocabulary)
        self.network = Network(weights, manifest.heads, self.maths)

    def sit(self, text: Text) -> Sitting:
        lines = [self.encoder.encode(text, line.index) for line in text.lines]
        on_subject = self.familiarity.of_subject(lines) >= self.manifest.subject_above
        familiar = self.familiarity.of_wording(lines) >= self.manifest.wording_above
        return Sitting(lines, familiar & on_subject, {})

    def score(self, sitting: Sitting, todo: Sequence[int]) -> Iterator[Scored]:
        """Run the network over some of a document's lines, and their neighbours."""
        lines, seen = sitting.lines, sitting.seen
        needed = {
            j for i in todo for j in (i - 1, i, i + 1) if 0 <= j < len(lines) and j not in seen
        }
        by_length = sorted(needed, key=lambda i: len(lines[i].pieces))
        groups = [by_length[at : at + _BATCH] for at in range(0, len(by_length), _BATCH)]
        batches = [Batch([lines[i] for i in group]) for group in groups]
        # BLAS's own threads gain little on matrices this small, and stall when a core is busy.
        with self._blas.limit(limits=1, user_api="blas"), ThreadPoolExecutor(_THREADS) as pool:
            outputs = list(pool.map(self.network.see, batches))
        for group, batch, output in zip(groups, batches, outputs, strict=True):
            for row, i in enumerate(group):
                own = output.words[batch.starts[row] : batch.starts[row + 1]]
                seen[i] = Seen(output.counts[row], output.gist[row], own, output.elsewhere[row])
        for i in todo:
            gists = (seen[j].gist if j in seen else 0 * seen[i].gist for j in (i - 1, i, i + 1))
            counts = self.network.in_context(seen[i].counts, *gists)
            before = lines[i - 1] if i else None
            linear = self.network.weights[PHRASES][phrases(lines[i])].sum(0).reshape(counts.shape)
            yield Scored(i, lines[i], before, counts, linear, seen[i], seen[max(0, i - 1)].words)

    def chances(self, network: np.ndarray, linear: np.ndarray) -> np.ndarray:
        """The probability of each count of each label, from the scores of the two models."""
        scores = network + self.manifest.phrase_share * (linear - network)
        return np.asarray(self.maths.softmax(scores / self.manifest.temperature))

    def opinions(self, scored: Scored) -> Iterator[Opinion]:
        """The likeliest reading, then those that differ from it in one or two labels' counts."""
        chances = self.chances(scored.counts, scored.phrase_counts)
        best, odds = chances.argmax(-1), chances / chances.max(-1, keepdims=True)
        odds[np.arange(len(best)), best] = 0
        singles = [divmod(int(at), COUNTS) for at in np.argsort(-odds, axis=None)[:4]]
        changes = [(one,) for one in singles] + [
            (a, b) for a, b in combinations(singles, 2) if a[0] != b[0]
        ]
        changes.sort(key=lambda change: -prod(odds[one] for one in change))
        for change in [(), *changes]:
            counts = best.copy()
            for label, count in change:
                counts[label] = count
            chance = float(chances[np.arange(len(counts)), counts].prod())
            try:
                events, certainty = self._fill(counts, scored)
            except ValidationError:  # a field that must be given was not found
                events, certainty = [], 0
            yield Opinion(events, chance * certainty)

    def _fill(self, counts: np.ndarray, scored: Scored) -> tuple[list[Event], float]:
        """The events with these counts, in order, and how sure their values are."""
        labels = [
            label for label, n in zip(self.manifest.labels, counts, strict=True) for _ in range(n)
        ]
        totals, used = Counter(label.kind for label in labels), Counter[str]()
        placed, certainty = [], 1.0
        for label in labels:
            values: dict[str, object] = dict(label.choices)
            known: dict[str, str] = {}
            place, total = len(scored.line.pieces), totals[label.kind]
            for at, slot in enumerate(self.manifest.slots):
                if slot.kind != label.kind:
                    continue
                if slot.group in known:
                    values[slot.field] = known[slot.group]
                    continue
                ranked = self._values(at, scored)[:total]
                ranked = [found for found in ranked if found[0] > ranked[0][0] / 5]
                certainty *= sum(found[0] for found in ranked) ** (1 / total)
                ranked.sort(key=lambda found: found[1])
                _, piece, value, implied = ranked[min(used[label.kind], len(ranked) - 1)]
                if (
                    value is not None
                    or asked_fields(self.types[slot.kind])[slot.field].is_required()
                ):
                    values[slot.field] = value
                known |= {group: name for group, name in implied.items() if group != slot.group}
                place = min(place, piece) if value else place
            used[label.kind] += 1
            placed.append((place, self.types[label.kind](line=scored.index, **values)))
        # Nothing says which choices go with which words.
        certainty *= prod(0.5 for kind in totals if len({x for x in labels if x.kind == kind}) > 1)
        return [event for _, event in sorted(placed, key=lambda pair: pair[0])], certainty

    def _values(
        self, slot: int, scored: Scored
    ) -> list[tuple[float, int, str | None, dict[str, str]]]:
        """A slot's values, likeliest first: probability, piece, value, and what else it implies."""
        found = self.encoder.candidates(self.manifest.slots[slot].group, scored.line, scored.before)
        scores = pointer_scores(
            found,
            scored.seen.words[:, slot],
            scored.earlier_words[:, slot],
            scored.seen.elsewhere[slot],
            self.maths,
        )
        chances = self.maths.softmax(scores / self.manifest.temperature)
        groups = defaultdict(list)
        for at in np.argsort(-chances):
            groups[found[at].value].append(at)
        values = [
            (float(chances[ats].sum()), found[ats[0]].first, value, found[ats[0]].known or {})
            for value, ats in groups.items()
        ]
        return sorted(values, key=lambda value: -value[0])
