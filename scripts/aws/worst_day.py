"""Prints what a day costs if strangers hold every limit in the template at once."""

from argparse import ArgumentParser
from dataclasses import dataclass

from stack import DEFAULT_ROUTE, TEMPLATE, Stack

DOCS = TEMPLATE.parent / "docs" / "aws.md"
DAY_SECONDS = 24 * 60 * 60
NEW_ACCOUNT_QUOTA = 10

# Dollars for a million, in us-east-1.
REQUEST = MESSAGE = 1.00
INVOCATION = 0.20
SOCKET_MINUTE = 0.25
GB_SECOND = 16.67
READ_UNIT = 0.125
WRITE_UNIT = 0.625
KB_SENT = 0.09 / 2**20 * 1e6

SOCKET_MINUTES = 120
# A client's message can be 128 KB, which is billed as four, and it gets an answer.
MESSAGES_FOR_ONE = 5
# A notice at its largest. No built-in game makes more reply than this from one read unit either.
NOTICE_KB = 32
# The largest replies that the cap on reads does not bound.
REPLY_KB = {
    # Swagger UI's script, which is always compressed.
    DEFAULT_ROUTE: 420,
    "/openapi.json": 300,
}
# The minesweeper protocol's board of 200 by 200, new and won.
BOARD_KB = {"/games": 1600, "/games/{proxy+}": 2800}
# It covers an error, the list of kinds, and a preflight's reply, which repeats some headers.
OTHER_REPLY_KB = 10


@dataclass(frozen=True)
class Charge:
    name: str
    per_second: float
    price: float

    @property
    def dollars(self) -> float:
        return self.per_second * DAY_SECONDS * self.price / 1e6


def gigabytes_running(stack: Stack, quota: int) -> float:
    functions = stack.functions()
    if all(function.max_instances for function in functions):
        return sum(each.memory_mb * each.max_instances for each in functions) / 1024
    return max(function.memory_mb for function in functions) * quota / 1024


def charges(stack: Stack, quota: int = NEW_ACCOUNT_QUOTA) -> list[Charge]:
    rates = {path: throttle.per_second for path, throttle in stack.http_throttles().items()}
    sockets = stack.socket_throttles()
    opened, messages = sockets["$connect"].per_second, sockets["$default"].per_second
    reads, writes = stack.table_throughput()
    sent = {path: rate * REPLY_KB.get(path, OTHER_REPLY_KB) for path, rate in rates.items()}
    disabled = stack.functions()[0].environment["GRIDHALL_DISABLE"]
    boards = 0 if "minesweeper" in disabled else sum(rates[at] * kb for at, kb in BOARD_KB.items())
    return [
        Charge(f"Requests, on {len(rates)} routes", sum(rates.values()), REQUEST + INVOCATION),
        Charge("Sockets kept for 2 hours", opened, SOCKET_MINUTES * SOCKET_MINUTE + 2 * INVOCATION),
        Charge("Messages of 128 KB, answered", messages, MESSAGES_FOR_ONE * MESSAGE + INVOCATION),
        Charge("GB-seconds, with every instance busy", gigabytes_running(stack, quota), GB_SECOND),
        Charge("Write units", writes, WRITE_UNIT),
        Charge("Read units, each of which can bring a notice", reads, READ_UNIT + MESSAGE),
        Charge(f"KB sent: {NOTICE_KB} for each read unit", reads * NOTICE_KB, KB_SENT),
        Charge("KB sent: the minesweeper protocol's largest board", boards, KB_SENT),
        Charge("KB sent: each route's largest file or error", sum(sent.values()), KB_SENT),
    ]


def table(stack: Stack) -> str:
    rows = charges(stack)
    lines = ["| What | In a second | A million cost | A day |", "|---|--:|--:|--:|"]
    for row in rows:
        cells = [f"{round(row.per_second, 1):,g}", f"${row.price:.3f}", f"${row.dollars:,.2f}"]
        lines.append(f"| {row.name} | {' | '.join(cells)} |")
    lines.append(f"| **In all** | | | **${sum(row.dollars for row in rows):,.0f}** |")
    return "\n".join(lines)


def variants() -> str:
    def total(parameters: dict[str, str], quota: int) -> str:
        return f"${sum(row.dollars for row in charges(Stack('unused', parameters), quota)):,.0f}"

    rows = {
        "`Minesweeper=disabled`": total({"Minesweeper": "disabled"}, NEW_ACCOUNT_QUOTA),
        "A quota of 1,000, and `MaxInstances=10`": total({"MaxInstances": "10"}, 1000),
        "A quota of 1,000, and no `MaxInstances`": total({}, 1000),
    }
    return "\n".join(f"| {name} | {dollars} |" for name, dollars in rows.items())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail unless docs/aws.md has it")
    parser.add_argument("parameters", nargs="*", metavar="PARAMETER=VALUE")
    arguments = parser.parse_args()
    text = table(Stack("unused", dict(pair.split("=", 1) for pair in arguments.parameters)))
    if not arguments.check:
        print(text)
        return
    for rows in (text, variants()):
        if rows not in DOCS.read_text():
            raise SystemExit(f"docs/aws.md should have the rows\n{rows}")


if __name__ == "__main__":
    main()
