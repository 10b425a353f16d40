"""The fine-tuning baseline: training pairs, and LoRA merged into a model that `local/` loads."""

import json
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from tupletable.catalog import load_pack
from tupletable.eval.data.load import records
from tupletable.eval.data.sample import Sample, specs_of
from tupletable.extras import require_extra
from tupletable.parsing.tables import write_csv
from tupletable.prompts import describe
from tupletable.prompts.book import Prompts
from tupletable.schemas.errors import UsageError
from tupletable.schemas.model import Message
from tupletable.schemas.pack import Pack
from tupletable.schemas.table import Tally

_UNSCORED = -100


class Pair(BaseModel):
    """A prompt and the reply to learn, in the chat format that fine-tuning services take."""

    messages: tuple[Message, Message]


class Training(NamedTuple):
    """LoRA's and the optimiser's settings."""

    epochs: float
    rank: int
    alpha: int
    learning_rate: float
    batch: int
    max_tokens: int
    seed: int


def make_pair(sample: Sample, pack: str | None, ask: str | None, prompts: Prompts) -> Pair:
    """The `zero-shot` method's prompt, answered with the gold. With no pack, its headings ask."""
    task = load_pack(pack) if pack else Pack(name="gold", events=[], tables=specs_of(sample.tables))
    specs = describe.main_tables(task)
    if not specs or any(spec.name not in sample.tables for spec in specs):
        raise UsageError(f"'{sample.id}' lacks the gold tables to learn from")
    tables = (Tally(s).table().model_copy(update={"rows": sample.tables[s.name]}) for s in specs)
    question = prompts.message(
        "zero-shot", text=sample.text, task=describe.task(task, ask), layout=describe.layout(task)
    )
    answer = Message(role="assistant", content="\n".join(map(write_csv, tables)).strip())
    return Pair(messages=(question, answer))


def finetune(pairs: Path, base: str, out: Path, training: Training) -> int:
    """Train on a file of pairs, write the merged model to `out`, and say how many were too long."""
    require_extra("fine-tuning", "finetune", "torch", "transformers", "peft")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise UsageError(f"{out} is not empty: name a new folder for the model")
    chats = [_pair(where, record) for where, record in records(pairs)]
    import peft
    import torch
    import transformers

    from tupletable.models.convert import check_convertible

    try:
        out.mkdir(parents=True, exist_ok=True)
        check_convertible(
            json.loads(transformers.AutoConfig.from_pretrained(base).to_json_string())
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(base)
        kind = torch.bfloat16 if torch.cuda.is_available() else torch.float32
        model: Any = transformers.AutoModelForCausalLM.from_pretrained(base, dtype=kind)
    except OSError as error:
        raise UsageError(f"cannot fine-tune '{base}': {str(error).splitlines()[0]}") from None
    rows = [_tokens(tokenizer, chat) for chat in chats]
    if not (kept := [row for row in rows if len(row["input_ids"]) <= training.max_tokens]):
        raise UsageError(f"{pairs} has no pair of at most {training.max_tokens} tokens")
    transformers.set_seed(training.seed)
    lora = peft.LoraConfig(r=training.rank, lora_alpha=training.alpha, target_modules="all-linear")
    model = peft.get_peft_model(model, lora)
    with tempfile.TemporaryDirectory() as scratch:
        arguments = transformers.TrainingArguments(
            scratch,
            num_train_epochs=training.epochs,
            learning_rate=training.learning_rate,
            per_device_train_batch_size=1,
            gradient_accumulation_steps=training.batch,
            dataloader_pin_memory=False,
            label_names=["labels"],
            logging_steps=0.1,
            save_strategy="no",
            report_to="none",
            seed=training.seed,
        )
        transformers.Trainer(model, arguments, train_dataset=kept).train()
    model.merge_and_unload().save_pretrained(out)
    tokenizer.save_pretrained(out)
    return len(rows) - len(kept)


def _pair(where: str, record: dict[str, Any]) -> Pair:
    try:
        return Pair.model_validate(record)
    except ValidationError:
        raise UsageError(f"{where}: not a training pair, as `eval pairs` writes them") from None


def _tokens(tokenizer: Any, pair: Pair) -> dict[str, list[int]]:
    """The prompt as the embedded model will see it, then the reply, which alone is learned."""
    question, answer = pair.messages
    opening = tokenizer.apply_chat_template(
        [question.model_dump()], add_generation_prompt=True, tokenize=False, enable_thinking=False
    )
    prompt, reply = tokenizer([opening, answer.content], add_special_tokens=False)["input_ids"]
    reply.append(tokenizer.eos_token_id)
    return {"input_ids": prompt + reply, "labels": [_UNSCORED] * len(prompt) + reply}
