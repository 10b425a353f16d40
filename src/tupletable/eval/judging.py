"""Adds to a record the scores that take a model to compute."""

from functools import cached_property

from tupletable.eval.assistant import Assistant
from tupletable.eval.data.sample import Question, Sample
from tupletable.eval.data.text_tables import write_text_tables
from tupletable.eval.experiment import Experiment
from tupletable.eval.metrics.judged import coverage, p_score, screened_questions
from tupletable.eval.metrics.neural import CHECKPOINTS, neural_score
from tupletable.eval.metrics.struc import as_texts
from tupletable.eval.records import Record
from tupletable.extras import require_extra


class Judges:
    """The models behind the chosen metrics, each loaded when it is first needed."""

    def __init__(self, settings: Experiment) -> None:
        self._settings = settings
        self._checkpoints = CHECKPOINTS | settings.checkpoints
        self._questions: dict[str, list[Question]] = {}
        if CHECKPOINTS.keys() & set(settings.metrics):
            require_extra("this score", "scores", "torch", "transformers", "bert_score")

    @cached_property
    def _judge(self) -> Assistant:
        return Assistant(self._settings.judge, self._settings.base_url, self._settings.store)

    def judged(self, record: Record, sample: Sample) -> Record:
        """`record` with its scores. A document without gold tables gets AutoQA unasked."""
        metrics = self._settings.metrics
        scores: dict[str, float | None] = {}
        for metric in metrics if sample.tables else ():
            if metric in CHECKPOINTS:
                texts = as_texts(record.gold, record.tables)
                scores[metric] = neural_score(metric, self._checkpoints[metric], *texts)
            elif metric == "pscore":
                scores |= p_score(self._judge, *as_texts(record.gold, record.tables))
        if "autoqa" in metrics or not sample.tables:
            tables = write_text_tables({n: t for n, t in record.tables.items() if t}, keyed=True)
            scores["coverage"] = coverage(
                self._judge, tables, sample.qa or self._asked(sample.text)
            )
        if scores.items() <= record.judged.items():
            return record
        return record.model_copy(update={"judged": record.judged | scores})

    def _asked(self, text: str) -> list[Question]:
        if text not in self._questions:
            self._questions[text] = screened_questions(self._judge, text)
        return self._questions[text]
