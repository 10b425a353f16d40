"""A trained reader on disk: `reader.json`, `vocab.txt` and int8 `weights.npz`. No pickle."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from tupletable.schemas.errors import UsageError

VERSION = 1
MANIFEST, VOCABULARY, WEIGHTS = "reader.json", "vocab.txt", "weights.npz"
WORDS = "embeddings.word_embeddings.weight"
_SCALE = ":scale"


class Label(BaseModel, frozen=True):
    """A kind of event with one value for each of its choice fields."""

    kind: str
    choices: tuple[tuple[str, str | int | bool | None], ...] = ()


class Slot(BaseModel, frozen=True):
    """A field that is filled by pointing at words."""

    kind: str
    field: str
    group: str


class Manifest(BaseModel):
    """What the network's outputs mean, and how far to trust them."""

    version: int = VERSION
    pack: str
    encoder: str
    heads: int
    labels: list[Label]
    slots: list[Slot]
    spotted: list[str] = []
    """The entity groups whose mentions the pack finds."""
    paired: str | None = None
    """The group of which a document has two, such as its teams, so that "the other" is known."""
    longest: int = 1
    """The most words in a value."""
    phrase_share: float = 0
    """How much of a score comes from the linear model, and not the network."""
    temperature: float = 1
    sure_above: float = 0
    wording_above: float = 0
    subject_above: float = 0
    held_out: dict[str, Any] = {}


def pack_weights(weights: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Large matrices as int8, with a scale for each row. Few levels, so that they compress."""
    packed = {}
    for name, values in weights.items():
        if values.ndim == 2 and not name.startswith("head."):
            levels = 31 if name == WORDS else 63
            scale = np.abs(values).max(axis=1, keepdims=True).clip(1e-8) / levels
            packed[name], packed[name + _SCALE] = np.round(values / scale).astype(np.int8), scale
        else:
            packed[name] = values
    return packed


def unpack_weights(packed: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {
        name: values * packed[name + _SCALE] if name + _SCALE in packed else values
        for name, values in packed.items()
        if not name.endswith(_SCALE)
    }


def load(folder: Path) -> tuple[Manifest, list[str], dict[str, np.ndarray]]:
    """The manifest, vocabulary and weights in a folder."""
    try:
        fields = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        if fields["version"] > VERSION:
            raise UsageError(
                f"the learned reader in {folder} has version {fields['version']}, "
                f"but this tupletable reads up to {VERSION}: upgrade tupletable"
            )
        vocabulary = (folder / VOCABULARY).read_text(encoding="utf-8").split("\n")
        with np.load(folder / WEIGHTS, allow_pickle=False) as packed:
            return Manifest(**fields), vocabulary, unpack_weights(dict(packed))
    except FileNotFoundError as error:
        missing = Path(error.filename).name
        raise UsageError(f"{folder} is not a learned reader: it has no {missing}") from None
    except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile, zlib.error):
        raise UsageError(f"the learned reader in {folder} is damaged: distill it again") from None
