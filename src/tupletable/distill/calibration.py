"""Sets, on held-out documents, how far a reader trusts itself."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np

from tupletable.distill.lessons import Lesson
from tupletable.distill.targets import label_of
from tupletable.readers.agreement import same_events
from tupletable.readers.learned.classifier import Classifier, Scored
from tupletable.readers.learned.network import COUNTS
from tupletable.schemas.event import Event

_NEVER_SURE, _ALWAYS_SURE = 0.5, 0.95


def calibrate(reader: Classifier, lessons: Sequence[Lesson], pass_on: float) -> None:
    """Fill in the manifest's blend, temperature, thresholds and held-out figures."""
    manifest = reader.manifest
    scored: list[Scored] = []
    labelled: list[list[Event]] = []
    wording, subject = [], []
    for one in lessons:
        sitting = reader.sit(one.text)
        scored += reader.score(sitting, list(one.events))
        labelled += one.events.values()
        wording.append(np.median(reader.familiarity.of_wording(sitting.lines)))
        subject.append(reader.familiarity.of_subject(sitting.lines))
    tallies = [Counter(map(label_of, events)) for events in labelled]
    wanted = np.array([[min(tally[x], COUNTS - 1) for x in manifest.labels] for tally in tallies])
    scores = np.array([(line.counts, line.phrase_counts) for line in scored]).swapaxes(0, 1)

    def surprise(setting: tuple[float, float]) -> float:
        manifest.phrase_share, manifest.temperature = setting
        chances = np.take_along_axis(reader.chances(*scores), wanted[..., None], -1)
        return float(-np.log(chances + 1e-9).sum())

    settings = product((n / 10 for n in range(7)), (n / 10 for n in range(7, 31)))
    manifest.phrase_share, manifest.temperature = min(settings, key=surprise)
    opinions = [next(reader.opinions(line)) for line in scored]
    chances = np.array([opinion.probability for opinion in opinions])
    pairs = zip(opinions, labelled, strict=True)
    right = np.array([same_events(o.events, events, bool(manifest.spotted)) for o, events in pairs])
    manifest.sure_above = round(
        float(np.quantile(chances, pass_on).clip(_NEVER_SURE, _ALWAYS_SURE)), 3
    )
    manifest.wording_above = round(float(min(0.1, *wording)) - 0.3, 3)
    manifest.subject_above = round(min(1, *subject) / 2, 3)
    sure = chances >= manifest.sure_above
    manifest.held_out = {
        "documents": len(lessons),
        "lines": len(right),
        "right": int(right.sum()),
        "sure": int(sure.sum()),
        "sure_and_right": int((sure & right).sum()),
    }
