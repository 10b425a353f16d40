"""From lessons to a reader's folder."""

import json
import random
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tupletable.distill.calibration import calibrate
from tupletable.distill.lessons import Lesson, renamed
from tupletable.distill.targets import design, targets
from tupletable.extras import require_extra
from tupletable.readers.learned import folder
from tupletable.readers.learned.classifier import Classifier
from tupletable.readers.learned.encoding import MOST_PIECES, Encoder
from tupletable.readers.learned.familiarity import SEEN, count_words
from tupletable.readers.learned.folder import Manifest
from tupletable.readers.learned.phrases import PHRASES
from tupletable.schemas.errors import UsageError
from tupletable.schemas.pack import Pack

_FILES = (folder.MANIFEST, folder.VOCABULARY, folder.WEIGHTS)
_ENCODER_FILES = ["config.json", "vocab.txt", "model.safetensors"]
_FEWEST_LINES = 30
_LINES_TO_SEE = 6000


@dataclass(frozen=True)
class Settings:
    """The options of `tupletable distill`."""

    encoder: str
    epochs: int | None
    pass_on: float
    seed: int
    bfloat16: bool


def distill(
    pack: Pack,
    taught: Sequence[Lesson],
    held_out: Sequence[Lesson],
    out: Path,
    settings: Settings,
    progress: Callable[[int, int], None],
) -> Manifest:
    """Train a reader, calibrate it on documents that it did not see, and write it to `out`."""
    _check_place(out)
    chance = random.Random(settings.seed)
    lines = sum(len(one.events) for one in taught)
    if lines < _FEWEST_LINES or not held_out:
        raise UsageError(
            f"too little to learn from: {lines} lines, where at least {_FEWEST_LINES} are needed, "
            "and more to hold out"
        )
    manifest = design(pack, taught, settings.encoder, heads=1)
    require_extra("training", "distill", "torch", "safetensors")
    from tupletable.distill.fitting import fit, fit_phrases, new_heads

    manifest.heads, vocabulary, weights = _pretrained(settings.encoder)
    encoder = Encoder(manifest, vocabulary, pack)
    documents = [targets(one, encoder) for one in taught]
    epochs = [
        [targets(one, encoder) for one in renamed(taught, chance)]
        if epoch % 2 and not pack.spot
        else documents
        for epoch in range(settings.epochs or min(40, max(5, _LINES_TO_SEE // lines)))
    ]
    weights |= new_heads(manifest, weights[folder.WORDS].shape[1], settings.seed)
    mask = vocabulary.index("[MASK]")
    weights = fit(
        weights,
        manifest,
        epochs,
        mask=mask,
        seed=settings.seed,
        bfloat16=settings.bfloat16,
        progress=progress,
    )
    seen = count_words([target.line for one in documents for target in one], len(vocabulary))
    packed = folder.pack_weights({**weights, SEEN: seen, PHRASES: fit_phrases(documents)})
    calibrate(
        Classifier(manifest, vocabulary, folder.unpack_weights(packed), pack),
        held_out,
        settings.pass_on,
    )
    _write(out, manifest, vocabulary, packed)
    return manifest


def _pretrained(name: str) -> tuple[int, list[str], dict[str, np.ndarray]]:
    """The attention heads, vocabulary and weights of a BERT model, from a folder or the hub."""
    from huggingface_hub import snapshot_download
    from safetensors.numpy import load_file

    try:
        source = Path(
            name if Path(name).is_dir() else snapshot_download(name, allow_patterns=_ENCODER_FILES)
        )
        config = json.loads((source / "config.json").read_text(encoding="utf-8"))
        vocabulary = (source / "vocab.txt").read_text(encoding="utf-8").rstrip("\n").split("\n")
        stored = load_file(source / "model.safetensors")
    except (OSError, ValueError) as error:
        raise UsageError(
            f"cannot load the encoder '{name}': {str(error).splitlines()[0]}"
        ) from None
    weights = {
        key: values.astype(np.float32)
        for key, values in stored.items()
        if key.startswith(("embeddings.", "encoder.")) and not key.endswith("_ids")
    }
    if config.get("model_type") != "bert" or folder.WORDS not in weights:
        raise UsageError(f"the encoder '{name}' is not a plain BERT model, as all-MiniLM-L6-v2 is")
    positions = "embeddings.position_embeddings.weight"
    return (
        config["num_attention_heads"],
        vocabulary,
        weights | {positions: weights[positions][:MOST_PIECES]},
    )


def _check_place(out: Path) -> None:
    """Refuse now, not after training, a place where writing would fail or destroy something."""
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryDirectory(dir=out.parent).cleanup()
        others = (
            [path.name for path in out.iterdir() if path.name not in _FILES] if out.exists() else []
        )
        if out.exists() and any(out.iterdir()) and not (out / folder.MANIFEST).exists():
            others = [path.name for path in out.iterdir()]
    except OSError as error:
        raise UsageError(f"cannot write {out}: {error.strerror}") from None
    if others:
        raise UsageError(f"{out} holds other files, such as {others[0]}: choose a new folder")


def _write(
    out: Path, manifest: Manifest, vocabulary: list[str], packed: dict[str, np.ndarray]
) -> None:
    """An earlier reader in `out` stays until the new one is whole."""
    out = out.resolve()
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".draft-") as scratch:
        draft = Path(scratch) / "new"
        draft.mkdir()
        (draft / folder.MANIFEST).write_text(
            manifest.model_dump_json(indent=1) + "\n", encoding="utf-8"
        )
        (draft / folder.VOCABULARY).write_text("\n".join(vocabulary), encoding="utf-8")
        np.savez_compressed(draft / folder.WEIGHTS, **packed)  # type: ignore[arg-type]
        if out.exists():
            _check_place(out)
            shutil.move(out, Path(scratch) / "old")
        draft.rename(out)
