"""Puts the OpenAI Agents SDK's SQLiteSession on the pipe protocol's transcripts port."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from agents import SQLiteSession

DATABASE = Path(os.environ["TURNPROOF_STORAGE"]) / "sessions.db"


async def answer(request: dict[str, Any]) -> dict[str, Any]:
    if request["op"] == "hello":
        capabilities = ["append", "latest", "durable", "shared"]
        return {"protocol": 1, "ports": ["transcripts"], "capabilities": capabilities}
    with closing(SQLiteSession(request["key"], DATABASE)) as session:
        if request["op"] == "transcript.append":
            await session.add_items(request["messages"])
        elif request["op"] == "transcript.delete":
            await session.clear_session()
        else:
            return {"messages": await session.get_items(request.get("count"))}
    return {}


for line in sys.stdin.buffer:
    request = json.loads(line)
    try:
        reply = {"ok": asyncio.run(answer(request))}
    except (sqlite3.Error, UnicodeError) as error:
        reply = {"error": {"code": "storage", "message": repr(error)}}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
