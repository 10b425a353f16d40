"""Every request passes here, to be cached, limited, retried, counted and traced."""

import asyncio
import hashlib
import json
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from tupletable.models.budget import Budget
from tupletable.models.pacing import Backoff, Slots
from tupletable.models.replies import MAX_REPLY_CHARS, answer_of
from tupletable.schemas.errors import ModelError, PromptTooLong, ReplyCut, TryAgain, UsageError
from tupletable.schemas.model import Message, Model, Profile, Reply, Request
from tupletable.schemas.options import Options
from tupletable.schemas.trace import Span, Usage
from tupletable.store.database import Store
from tupletable.store.tracer import Tracer

T = TypeVar("T")

_HOPELESS = 16
"""Failed requests in a row, after which a document sends no more."""
_QUOTED_CHARS = 1500
_REFUSAL_SECONDS = 2.0
_RUN = re.compile(r"(.)\1{2,}", re.DOTALL)


@dataclass
class _Streak:
    """A document's failed requests since its last good one."""

    kind: type[ModelError]
    message: str
    length: int
    shortest: int

    def dooms(self, size: int) -> bool:
        """Whether a prompt of this size is not worth sending."""
        may_fit = self.kind is not ModelError and size < self.shortest
        return self.length >= _HOPELESS and not may_fit


class Gateway:
    """One model, shared by all the documents of a batch."""

    def __init__(self, model: Model, store: Store, options: Options) -> None:
        self.model = model
        self.profile: Profile = getattr(model, "profile", Profile())
        self._store = store
        self.concurrency = options.concurrency or self.profile.concurrency
        self._slots = Slots(self.concurrency)
        self._backoff = Backoff()
        self._budget = Budget(options, self.profile)
        self.spent = self._budget.spent
        """The requests sent so far, for all documents."""
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._streaks: WeakKeyDictionary[Tracer, _Streak] = WeakKeyDictionary()
        self._refused = ("", 0.0)

    async def ask(
        self, request: Request, parse: Callable[[Reply], T], tracer: Tracer, usage: Usage
    ) -> T:
        """`parse(reply)`. A reply that it rejects with `ValueError` is never cached."""
        schema = request.response_model and request.response_model.model_json_schema()
        settings = request.model_dump(
            exclude={"response_model", "keep_prefix", "reasks", "partial"}
        )
        identity = json.dumps([self.model.name, self.profile.endpoint, settings, schema])
        key = hashlib.sha256(identity.encode()).hexdigest()
        # The second of two identical requests waits here, and then finds the reply cached.
        async with self._locks.setdefault(key, asyncio.Lock()):
            if cached := self._store.get("replies", key):
                reply = Reply.model_validate_json(cached)
                try:
                    value = _parsed(request, reply, parse)
                except (ValueError, ReplyCut):
                    pass  # another parser accepted it
                else:
                    with tracer.span("call", self.model.name, messages=settings["messages"]) as hit:
                        hit.data.update(_shown(reply), cached=True, first_took=reply.seconds)
                    usage.cached_calls += 1
                    return value
            async with self._slots.hold():
                size, streak = _size(request), self._streaks.get(tracer)
                if streak and streak.dooms(size):
                    raise streak.kind(streak.message)
                with tracer.span("call", self.model.name, messages=settings["messages"]) as span:
                    try:
                        reply, value = await self._converse(request, parse, span, usage)
                    except ModelError as error:
                        self._note_failure(tracer, error, size)
                        raise
                self._streaks.pop(tracer, None)
                timed = reply.model_copy(update={"seconds": span.seconds})
                self._store.put("replies", key, timed.model_dump_json())
                return value

    def _note_failure(self, tracer: Tracer, error: ModelError, size: int) -> None:
        kind = next((k for k in (ReplyCut, PromptTooLong) if isinstance(error, k)), ModelError)
        streak = self._streaks.get(tracer) or _Streak(kind, "", 0, size)
        shortest = min(size, streak.shortest)
        self._streaks[tracer] = _Streak(kind, str(error), streak.length + 1, shortest)

    async def _converse(
        self, request: Request, parse: Callable[[Reply], T], span: Span, usage: Usage
    ) -> tuple[Reply, T]:
        """A usable reply and its value. A re-ask quotes only the last reply, and only its start."""
        span.data.update(cached=False)
        asked, previous, left = request, None, request.reasks
        while True:
            reply = await self._send(asked, span, usage)
            spent = {name: span.data.get(name, 0) for name in ("input_tokens", "output_tokens")}
            span.data.update(_shown(reply))
            span.data.update({name: span.data[name] + earlier for name, earlier in spent.items()})
            if (cost := self._budget.cost(asked, reply)) is not None:
                span.data["cost"] = span.data.get("cost", 0.0) + cost
            if _prompt_was_cut(asked, reply, self.profile):
                raise PromptTooLong(
                    f"the server read only {reply.input_tokens} tokens of a longer prompt: "
                    "raise its context length, or lower --chunk-lines"
                )
            try:
                return reply, _parsed(request, reply, parse)
            except ValueError as error:
                fault = " ".join(str(error)[:400].split())
            if left <= 0 or (reply.text.strip() and reply.text == previous):
                raise ModelError(f"unusable reply: {fault}")
            asked, previous, left = _again(request, reply, fault), reply.text, left - 1
            retry = {"error": fault, "reply": span.data["reply"], "ask": asked.messages[-1].content}
            span.data.setdefault("retries", []).append(retry)

    async def _send(self, request: Request, span: Span, usage: Usage) -> Reply:
        """The model's reply. Passing faults are waited out, and never reach the prompt."""
        since = None
        for failures in count(1):
            # Requests that were queued behind a refused key are not sent.
            if time.monotonic() < self._refused[1]:
                raise UsageError(self._refused[0])
            try:
                reply = await self._budget.spend(self.model.complete, request, usage)
                break
            except UsageError as error:
                self._refused = (str(error), time.monotonic() + _REFUSAL_SECONDS)
                raise
            except TryAgain as error:
                since = since or time.monotonic()
                wait = self._backoff.wait(error, failures, since)
                if wait is None:
                    raise ModelError(str(error)) from None
                span.data.setdefault("retries", []).append({"error": str(error), "wait": wait})
                # The slot stays taken, so that no other request presses the server meanwhile.
                await asyncio.sleep(wait)
                if error.throttled:
                    await self._slots.shrink()
        self._backoff.answered()
        self._slots.grow()
        return reply


def _parsed(request: Request, reply: Reply, parse: Callable[[Reply], T]) -> T:
    try:
        if request.partial or not reply.cut:
            return parse(answer_of(reply, request))
    except ValueError:
        if not reply.cut:
            raise
    raise ReplyCut("the reply was cut at the token limit")


def _again(request: Request, reply: Reply, fault: str) -> Request:
    """The request with one exchange added that tells what was wrong."""
    if not reply.text.strip():
        return request
    exchange = [
        Message(role="assistant", content=reply.text[:_QUOTED_CHARS]),
        Message(
            role="user",
            content=f"That reply cannot be used: {fault}\nAnswer again, in the form asked for.",
        ),
    ]
    return request.model_copy(update={"messages": [*request.messages, *exchange]})


def _prompt_was_cut(request: Request, reply: Reply, profile: Profile) -> bool:
    """Whether the server counted too few tokens to have read the whole prompt.

    Prose has about four characters a token. A count that just fills a window needs less proof.
    """
    tokens = reply.input_tokens
    window = profile.context_tokens or 2 ** ((tokens + 2).bit_length() - 1)
    most = tokens * (4 if abs(tokens - window) <= 2 else 7)
    if tokens < 250 or _size(request) <= most:
        return False
    return sum(len(_RUN.sub(r"\1", message.content)) for message in request.messages) > most


def _size(request: Request) -> int:
    return sum(len(message.content) for message in request.messages)


def _shown(reply: Reply) -> dict[str, Any]:
    return {
        "reply": reply.text[:MAX_REPLY_CHARS],
        "input_tokens": reply.input_tokens,
        "output_tokens": reply.output_tokens,
    }
