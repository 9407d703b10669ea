"""A language model behind an OpenAI-compatible chat endpoint, as a bot. It needs an extra."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, Self
from urllib.parse import urlsplit

from gops._core import View, checked_view
from gops.engine._rng import Rng
from gops.engine.checks import checked_path, needs_extra, printable, show, whole_number
from gops.errors import ArgumentError, BotError, IllegalBidError, ServiceError
from gops.llm import prompts
from gops.llm.replies import MAX_LENGTH, read_bid
from gops.storage.text import open_text

DEFAULT_TIMEOUT: Final = 300.0
RETRIES: Final = 4  # The client waits longer before each, or as long as the server asks.
TRIES: Final = 2  # For an answer that can be played.
MAX_PROMPT: Final = 100_000
MAX_NUMBER: Final = 10**9
SHORTEST_KEY: Final = 8  # Less is a stand-in for a local server, and could be part of any reply.
GAME: Final = "{game}"  # Where the rules and the position go in a user's own prompt.

NoBidReason = Literal["unreadable", "illegal bid", "cut off"]


class Exchange(NamedTuple):
    """One request. The tokens are as the server counted them, or 0."""

    prompt: str
    reply: str
    input_tokens: int
    output_tokens: int


class NoBidError(BotError):
    """The model has been asked twice, and gave no bid that can be played."""

    def __init__(self, reason: NoBidReason, cause: str) -> None:
        super().__init__(reason, cause)
        self.reason, self.cause = reason, cause

    def __str__(self) -> str:
        return f"the model gave no bid when asked twice ({self.cause})"


class LanguageModel:
    """It keeps nothing between bids but its count of requests, so any threads may share it."""

    def __init__(
        self,
        model: str | None = None,
        url: str | None = None,
        temperature: float | None = None,
        max_tokens: int | None = None,
        prompt: str | Path | None = None,
        max_requests: int | None = None,
        **unknown: object,
    ) -> None:
        if unknown:  # Its value is not shown, in case it is a key.
            raise ArgumentError(
                f"llm has no parameter {next(iter(unknown))}: it takes model, url, temperature, "
                "max_tokens, prompt and max_requests, and reads its key from OPENAI_API_KEY"
            )
        if model in (None, ""):
            raise ArgumentError("llm needs a model, as in llm:model=NAME,url=URL")
        self._url = _checked_url(url or os.environ.get("OPENAI_BASE_URL"))
        self._parameters = model, self._url, temperature, max_tokens, prompt, max_requests
        self._options: dict[str, Any] = {"model": str(model)}
        if temperature is not None:
            if type(temperature) not in (int, float) or not 0 <= temperature <= 2:
                raise ArgumentError(f"temperature must be from 0 to 2, not {show(temperature)}")
            self._options["temperature"] = temperature
        if max_tokens is not None:
            # Only OpenAI itself has dropped the name that every other server knows.
            renamed = urlsplit(self._url).hostname == "api.openai.com"
            name = "max_completion_tokens" if renamed else "max_tokens"
            self._options[name] = whole_number("max_tokens", max_tokens, 1, MAX_NUMBER)
        if max_requests is not None:
            whole_number("max_requests", max_requests, 0, MAX_NUMBER)
        self.max_requests = max_requests
        self._template = GAME if prompt is None else _read_template(prompt)
        self._requests, self._counting = 0, threading.Lock()
        with needs_extra("llm"):
            import openai
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        self._client = openai.OpenAI(
            base_url=self._url, api_key=self._key or "none", max_retries=RETRIES
        )

    def bid(self, view: View, rng: Rng | None = None) -> int:
        """Raises BotError if the model gives no bid, and ServiceError if it cannot be asked."""
        return self.ask(view, DEFAULT_TIMEOUT, lambda exchange: None)

    def ask(self, view: View, timeout: float, keep: Callable[[Exchange], None]) -> int:
        """As `bid`. `keep` is given each exchange, and may raise to prevent the next."""
        if len(hand := checked_view(view).hand) == 1 and not view.over:
            return hand[0]
        text, messages = self._template.replace(GAME, prompts.prompt(view)), []
        for _ in range(TRIES):
            messages.append({"role": "user", "content": text})
            exchange, cut_off = self._request(messages, timeout)
            keep(exchange)
            try:
                if cut_off:  # Whatever it had said so far, it had not finished.
                    raise NoBidError("cut off", "the reply was cut off by the limit on tokens")
                return read_bid(exchange.reply, view)
            except NoBidError as error:
                failure = error
            except ArgumentError as error:
                illegal = isinstance(error, IllegalBidError)
                failure = NoBidError("illegal bid" if illegal else "unreadable", str(error))
            messages.append({"role": "assistant", "content": exchange.reply})
            text = f"That cannot be played: {failure.cause}. {prompts.HOW_TO_ANSWER}"
        raise failure

    def __deepcopy__(self, memo: object) -> Self:
        """Copies share one `max_requests`."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return LanguageModel, self._parameters

    def _request(self, messages: list[Any], timeout: float) -> tuple[Exchange, bool]:
        import openai

        with self._counting:
            if self._requests == self.max_requests:
                raise ServiceError(f"the model has had its {self._requests:,} max_requests")
            self._requests += 1
        try:
            completion = self._client.chat.completions.create(
                messages=messages, timeout=timeout, **self._options
            )
            choice, usage = completion.choices[0], completion.usage
            reply = self._without_key(choice.message.content or "")[-MAX_LENGTH:]
            tokens = (usage.prompt_tokens, usage.completion_tokens) if usage else (0, 0)
            exchange = Exchange(messages[-1]["content"], reply, *(int(n or 0) for n in tokens))
        except openai.APITimeoutError:
            raise self._failure(f"it gave no answer within {timeout:g} s") from None
        except openai.OpenAIError as error:
            raise self._failure(self._without_key(f"{type(error).__name__}: {error}")) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise self._failure("its answer is no chat completion") from None
        if str(choice.finish_reason) == "error":  # As some gateways report a model that has failed.
            raise self._failure("it failed while it answered")
        return exchange, choice.finish_reason == "length"

    def _failure(self, cause: str) -> ServiceError:
        return ServiceError(f"cannot use the model at {self._url}: {printable(cause[:300])}")

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "<key>") if len(self._key) >= SHORTEST_KEY else text


def _checked_url(url: object) -> str:
    if not url:
        raise ArgumentError("llm needs an address: give url=URL, or set OPENAI_BASE_URL")
    try:
        parts = urlsplit(str(url))
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound:
        raise ArgumentError("llm's url must be like http://127.0.0.1:8000/v1")
    if "@" in parts.netloc or parts.query:  # A bot's name goes into records and reports.
        raise ArgumentError("llm's url must hold no password or query: set OPENAI_API_KEY")
    return str(url)


def _read_template(name: str | Path) -> str:
    path = checked_path("prompt", name)
    try:
        with open_text(path) as file:
            text = file.read(MAX_PROMPT + 1)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", "it is not UTF-8 text")
        raise ArgumentError(f"cannot read the prompt {path}: {cause}") from None
    if not text.strip() or len(text) > MAX_PROMPT:
        raise ArgumentError(f"the prompt {path} must have 1 to {MAX_PROMPT:,} characters")
    return text.strip() if GAME in text else f"{text.strip()}\n\n{GAME}"
