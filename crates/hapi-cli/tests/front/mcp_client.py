"""Calls every tool of `kbot mcp` through the official client: mcp_client.py KBOT DEMO_GAME"""

import asyncio
import base64
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from mcp import Client, StdioServerParameters

KBOT, GAME = (str(Path(arg).resolve()) for arg in sys.argv[1:])
ARGS = ["mcp", "--game-data", f"demo={GAME}", "--mount"]
# The newest protocol version, and the handshake of the older ones.
MODES = ["auto", "legacy"]


def command_line(*args):
    """What the same question gives on the command line."""
    return subprocess.run([KBOT, "mount", "-C", GAME, *args], stdout=subprocess.PIPE).stdout


async def exercise(client, output):
    uncalled = {tool.name for tool in (await client.list_tools()).tools}

    async def call(tool, fails=False, **arguments):
        uncalled.discard(tool)
        result = await client.call_tool(tool, arguments)
        [block] = result.content
        assert result.is_error == fails, f"{tool}: {block.text}"
        return block.text if fails else json.loads(block.text)

    [game] = (await call("vfs_game_data"))["game_data"]
    assert game["mount_order"] == json.loads(command_line("archives", "--json"))["mount_order"]
    assert {"name": "units", "is_dir": True} in (await call("vfs_list"))["entries"]

    hits = (await call("vfs_find", query="units/*.fbi"))["hits"]
    path, archive = next((h["virtual_path"], h["source"]) for h in hits if h["source"] != "disk")
    contents = command_line("cat", path)
    assert await call("vfs_stat", path=path) == json.loads(command_line("which", path, "--json"))
    assert (await call("vfs_read", path=path))["content"].encode("cp1252") == contents

    units = json.loads(command_line("defs", "units", "--json"))["definitions"]
    assert units and (await call("vfs_defs", kind="units", limit=1000))["definitions"] == units
    findings = json.loads(command_line("check", "--json"))["findings"]
    served = (await call("vfs_check", limit=1000))["findings"]
    # Only the server adds the step that carries out a remedy.
    steps = [finding.pop("step") for finding in served if "step" in finding]
    assert steps and served == findings

    def same(reply, *args):
        """The reply has all that the command's JSON has."""
        expected = json.loads(command_line(*args, "--json"))
        assert {key: reply[key] for key in expected} == expected, args

    same(await call("vfs_needs", kind="units", name="ARMCOM"), "needs", "unit", "ARMCOM")
    same(await call("vfs_used_by", name=path), "used-by", "file", path)
    same(await call("vfs_grep", text="weapon1"), "grep", "weapon1")
    same(await call("vfs_fix"), "fix", "--dry-run")
    old, new = f"{GAME}/Backup/Balance.ufo", f"{GAME}/Balance.ufo"
    same(await call("vfs_diff", a=old, b=new), "diff", old, new)
    manifest, lifted = output.with_suffix(".json"), output.with_suffix(".ufo")
    await call("vfs_manifest", output=str(manifest))
    assert (await call("vfs_diff", b=str(manifest)))["same"]
    lift = {"kind": "units", "names": ["ARMCOM"], "as": "MYCOM", "for": "demo"}
    reply = await call("vfs_lift", output=str(lifted), **lift)
    same(reply, "lift", "unit", "ARMCOM", "--as", "MYCOM", "--for", GAME, "-t", str(lifted))

    async def picture(tool, **arguments):
        uncalled.discard(tool)
        text, image = (await client.call_tool(tool, arguments)).content
        assert image.mime_type == "image/png" and base64.b64decode(image.data)[1:4] == b"PNG"
        return json.loads(text.text)

    sprites = (await call("vfs_find", query="anims/*.gaf"))["hits"][0]["virtual_path"]
    first = (await call("gaf_list", path=sprites))["sequences"][0]
    assert (await picture("gaf_export", path=sprites, sequence=0))["name"] == first["name"]
    assert (await call("tnt_describe", path="Twin Shores"))["placements"]
    assert (await picture("tnt_preview", path="Twin Shores"))["start_positions"]
    assert (await call("tnt_lint", path="twin shores.tnt"))["map"] == "Twin Shores"

    assert (await call("hpi_info", path=archive))["game_mount"]["mountable"]
    assert (await call("hpi_list", path=archive, pattern=path))["matched"] == 1
    await call("hpi_extract_file", path=archive, entry=path, output=str(output))
    assert output.read_bytes() == contents
    outside = str(output.parents[1] / "outside.fbi")
    refusal = await call("hpi_extract_file", fails=True, path=archive, entry=path, output=outside)
    assert "leads outside" in refusal

    assert (await call("ctx_list"))["current"] == (await call("ctx_current"))["alias"] == "demo"
    assert not uncalled, uncalled


async def main(home):
    work = home / "work"
    work.mkdir()
    env = {**os.environ, "HOME": str(home), "USERPROFILE": str(home), "KBOT_CONTEXT": ""}
    add = [KBOT, "ctx", "add", GAME, "--alias", "demo", "--game", "totala"]
    subprocess.run(add, env=env, check=True, capture_output=True)

    async def drive(transport, server):
        for mode in MODES:
            async with Client(server, mode=mode, read_timeout_seconds=60) as client:
                await exercise(client, work / f"{transport}-{mode}.fbi")
                print(f"{transport}, protocol {client.protocol_version}: ok")

    await drive("stdio", StdioServerParameters(command=KBOT, args=[*ARGS, str(work)], env=env))

    serve = [KBOT, *ARGS, work, "--http", "0"]
    with subprocess.Popen(serve, env=env, stderr=subprocess.PIPE, text=True) as server:
        try:
            await drive("http", server.stderr.readline().split()[-1])
        finally:
            server.terminate()


# A proxy in the environment must not come between the client and loopback.
os.environ["no_proxy"] = "127.0.0.1"
with tempfile.TemporaryDirectory() as folder:
    asyncio.run(main(Path(folder)))
