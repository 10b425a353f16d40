"""The protocol that a language-model backend meets."""

from typing import Literal, Protocol, runtime_checkable

from pydantic import BaseModel


class Message(BaseModel):
    """One turn of a chat."""

    role: Literal["system", "user", "assistant"]
    content: str


class Request(BaseModel):
    """One call. A backend may ignore any constraint: replies are always parsed and checked."""

    messages: list[Message]
    max_tokens: int = 1024
    temperature: float = 0.0
    sample: int = 0
    """Tells repeated samples of one prompt apart, and seeds them."""
    grammar: str | None = None
    """A GBNF grammar for the reply."""
    response_model: type[BaseModel] | None = None
    """The type of a JSON reply."""
    logprobs: bool = False
    keep_prefix: bool = False
    """Whether all but the last message will recur in later runs, and hold no document's text."""
    reasks: int = 2
    """How often an unusable reply is asked for again. Backends ignore it."""
    partial: bool = False
    """Whether a reply cut at the token limit is parsed all the same. Backends ignore it."""


class Reply(BaseModel):
    """What a backend answered."""

    text: str
    cut: bool = False
    """True when the reply stopped at the token limit."""
    refusal: str | None = None
    """Why the model or its provider declined to answer."""
    input_tokens: int = 0
    output_tokens: int = 0
    logprobs: list[tuple[str, float]] | None = None
    """Each token of `text` with its log-probability, where offered."""
    seconds: float | None = None
    """How long it took to get. Not for a backend to set: it is added for the cache."""


class Profile(BaseModel):
    """How to use a model well. A backend may have one as its `profile` attribute."""

    endpoint: str = ""
    """Where the model runs, or which file it is. Part of the cache key, and never a secret."""
    chunk_lines: int = 20
    """Lines a request."""
    concurrency: int = 8
    context_tokens: int | None = None
    grammar: bool = False
    """Whether `Request.grammar` is enforced."""
    price: tuple[float, float] | None = None
    """US dollars for a million tokens in and out."""


@runtime_checkable
class Model(Protocol):
    """A language model.

    Raise `TryAgain` for a passing fault, `ModelError` for a request that cannot succeed,
    and `UsageError` when none can.
    """

    name: str

    async def complete(self, request: Request) -> Reply:
        """Answer one request."""
        ...
