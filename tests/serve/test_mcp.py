"""`copilot mcp`, through the SDK's own client."""

import os
import subprocess

import anyio
import mcp
import pytest

from copilot_serve.benchmark.process import COPILOT

pytestmark = pytest.mark.anyio

MUG = {
    "parent_asin": "mug",
    "title": "Stoneware Mug",
    "features": ["Dishwasher safe"],
    "categories": ["Kitchen", "Mugs"],
    "details": {"Capacity": "12 oz"},
    "url": "javascript:go()",
    "tags": ["overstock"],
    "variants": [{"options": {"Color": "Teal"}, "price": 9, "in_stock": False}],
}


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


def connect(folder, *options):
    words = ["mcp", "--store", f"sqlite:{folder / 'conversations.db'}", *map(str, options)]
    command = mcp.StdioServerParameters(
        command=COPILOT[0], args=[*COPILOT[1:], *words], env=dict(os.environ)
    )
    return mcp.Client(command)


@pytest.fixture(scope="module")
async def demo(tmp_path_factory):
    async with connect(tmp_path_factory.mktemp("mcp")) as client:
        yield client


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def test_every_tool_is_described(demo):
    tools = {tool.name: tool for tool in (await demo.list_tools()).tools}
    assert {"search_products", "get_product", "converse"} <= tools.keys()
    assert all(tool.description and tool.output_schema for tool in tools.values())
    assert tools["search_products"].annotations.read_only_hint


async def test_search_leads_to_details(demo):
    found = await call(demo, "search_products", query="hiking boots under $100")
    best = found["products"][0]
    product = await call(demo, "get_product", product_id=best["id"])
    assert (product["title"], product["kind"]) == (best["title"], "Hiking Boots")
    assert product["price"] <= 100
    assert product["features"]


async def test_a_conversation_asks_remembers_and_forgets(demo):
    first = await call(demo, "converse", message="I need a jacket")
    same = {"conversation_id": first["conversation_id"]}
    second = await call(demo, "converse", message=first["question"]["answers"][0], **same)
    assert second["question"] != first["question"]

    third = await call(demo, "converse", message="under $90", **same)
    assert all(product["price"] <= 90 for product in third["products"])
    [budget] = [each for each in third["constraints"] if "90" in each["label"]]
    fourth = await call(demo, "remove_constraint", constraint_id=budget["id"], **same)
    assert budget not in fourth["constraints"]

    fifth = await call(demo, "next_page", **same)
    assert fifth["products"][0] not in fourth["products"]


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("get_product", {"product_id": "absent"}, "no product with this id"),
        ("converse", {"message": "boots", "conversation_id": "absent"}, "no such conversation"),
        ("next_page", {"conversation_id": ""}, "no such conversation"),
        ("search_products", {"query": "x" * 4001}, "at most 4000 characters"),
    ],
)
async def test_a_bad_call_is_a_tool_error(demo, tool, arguments, cause):
    result = await demo.call_tool(tool, arguments)
    assert result.is_error
    assert cause in result.content[0].text


async def test_details_follow_the_catalog_and_hold_nothing_private(tmp_path, rows, write_catalog):
    async with connect(tmp_path, "--catalog", write_catalog(rows), "--poll", "0.05s") as client:
        write_catalog([*rows, MUG])
        with anyio.fail_after(60):
            while (await client.call_tool("get_product", {"product_id": "mug"})).is_error:
                await anyio.sleep(0.05)
        mug = await call(client, "get_product", product_id="mug")
    assert mug["details"] == {"Capacity": "12 oz"}
    assert [(each["options"], each["in_stock"]) for each in mug["variants"]] == [
        ({"Color": "Teal"}, False)
    ]
    assert "overstock" not in str(mug)
    assert "javascript" not in str(mug)


def test_sigterm_ends_it_while_stdin_is_open(tmp_path, small_catalog):
    options = ["--catalog", small_catalog, "--store", f"sqlite:{tmp_path / 'conversations.db'}"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COPILOT, "mcp", *options], bufsize=0, **pipes) as process:
        process.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        assert b'"id":1' in process.stdout.readline()
        process.terminate()
        assert process.wait(60) == 0
