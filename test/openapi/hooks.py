"""Gets Schemathesis' requests past the door, and keeps them from doing harm. The suite writes scene.json."""

import base64
import json
import random
import re
from datetime import date, timedelta
from pathlib import Path

import schemathesis

SCENE = json.loads(Path("scene.json").read_text())
JOURNAL = open("journal.jsonl", "w", buffering=1)

# How often a made-up value gives way to a real one. A single made-up id or time ends a request early.
REAL = 0.9
IDS = re.compile(r"[\w,-]+", re.ASCII)
ENDS = ("end", "to")
TIMES = ("start", "from", "holdUntil", "asOf", *ENDS)
FUSSY_HEADERS = ("Roomlog-Position", "Last-Event-ID", "If-Match", "Idempotency-Key")

examples = set()


@schemathesis.hook
def before_add_examples(context, cases):
    """The table of roles has a valid request for each route."""
    cases.clear()
    for each in SCENE["attempts"].get(context.operation.label, []):
        body = {"body": each["body"]} if "body" in each else {}
        if "picture" in each:
            body = {"body": base64.b64decode(each["picture"]), "media_type": "image/png"}
        headers = {**each.get("headers", {}), "Authorization": f"Bearer {each.get('token', SCENE['token'])}"}
        case = context.operation.Case(path_parameters=each["path"], query=each.get("query"), headers=headers, **body)
        examples.add(case.id)
        cases.append(case)


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.operation.path.endswith("/screen/stream") or (case.operation.path.endswith("/stream") and case.id not in examples):
        kwargs["hooks"] = {"response": leave_when_quiet}
    if case.id in examples:
        return
    label = case.operation.label
    dice = random.Random(repr((label, case.path_parameters, case.query, case.headers, case.body)))
    day = date.fromisoformat(SCENE["today"]) + timedelta(days=dice.choice((-3, 7, 7, dice.randrange(1, 700))))
    targets = [each["path"] for each in SCENE["attempts"].get(label, [])]
    if case.path_parameters and targets:
        real = dice.choice(targets) if dice.random() < REAL else case.path_parameters
        case.path_parameters = {name: spared(value) for name, value in real.items()}
    case.query = grounded(case.query, "", dice, day)
    case.body = grounded(case.body, "", dice, day)
    headers = dict(case.headers or {})
    for name in FUSSY_HEADERS:
        if dice.random() < REAL:
            headers.pop(name, None)
    case.headers = {**headers, "Authorization": f"Bearer {SCENE['tokens'].get(label, SCENE['token'])}"}


def grounded(value, name, dice, day):
    """The same, with real things in place of most of the strings that should name one."""
    if isinstance(value, dict):
        return {key: grounded(inner, key, dice, day) for key, inner in value.items()}
    if isinstance(value, list):
        return [grounded(inner, name, dice, day) for inner in value]
    if not isinstance(value, str):
        return value
    if name == "webhookUrl":
        return SCENE["webhookUrl"]
    if dice.random() >= REAL:
        return spared(value)
    if name in TIMES and len(value) <= 40:
        return f"{day}T{dice.randrange(4) + (12 if name in ENDS else 8):02}:00"
    if name in SCENE["ids"] and IDS.fullmatch(value):
        return dice.choice(SCENE["ids"][name])
    if name in SCENE["texts"]:
        return dice.choice(SCENE["texts"][name])
    return spared(value)


def spared(value):
    """Schemathesis reuses ids that it has seen, and would retire or erase its own user."""
    return "nobody" if value == SCENE["userId"] else value


def leave_when_quiet(response, **_):
    """A stream never ends. Its headers may take their time, but after them a moment's silence is its end."""
    if response.status_code == 200:
        response.raw.connection.sock.settimeout(0.05)


@schemathesis.hook
def after_call(context, case, response):
    if case.method.lower() != case.operation.method.lower():
        return
    line = {"route": case.operation.label, "status": response.status_code, "generated": case.id not in examples}
    if case.operation.path.endswith("/v1/stream") and response.status_code == 200:
        line["stream"] = response.content.decode()
    JOURNAL.write(json.dumps(line) + "\n")
