"""Plays a move through the client that openapi-python-client has made from the OpenAPI document."""

import sys

from gridhall_client import AuthenticatedClient, Client, models
from gridhall_client.api.accounts import sign_up
from gridhall_client.api.games import create_game, get_game, hint, list_kinds, list_moves, move

url = sys.argv[1]
session = sign_up.sync(client=Client(url), body=models.NewAccount())
assert isinstance(session, models.Session), session
client = AuthenticatedClient(url, token=session.token)

options = models.TicTacToeRequest(size=4, opponent=models.Opponent.ENGINE)
new_game = models.TicTacToeNewGame(kind=models.TicTacToeNewGameKind.TICTACTOE, options=options)
game = create_game.sync(client=client, body=new_game)
assert isinstance(game, models.TicTacToeGame), game

advice = hint.sync(game.id, client=client)
assert isinstance(advice, models.TicTacToeHint), advice
after = move.sync(game.id, client=client, body=advice.move)
assert isinstance(after, models.TicTacToeGame), after
assert after.state.rows[advice.move.y][advice.move.x] == "x", after
history = list_moves.sync(game.id, client=client)
assert isinstance(history, models.ListMovesResponse200) and len(history.items) == 2, history

# Every kind's game parses as that kind's own model.
kinds = list_kinds.sync(client=client)
assert isinstance(kinds, models.ListKindsResponse200), kinds
parsed = set()
for kind in kinds.items:
    made = client.get_httpx_client().post("/api/v1/games", json={"kind": kind.kind}).json()
    parsed.add(type(get_game.sync(made["id"], client=client)).__name__)
assert len(parsed) == len(kinds.items) and all(name.endswith("Game") for name in parsed), parsed
print(f"played {advice.move.to_dict()}, and read {', '.join(sorted(parsed))}")
