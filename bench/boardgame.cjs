// Tic-tac-toe on boardgame.io's own server, with its default in-memory store.

const { Server } = require("boardgame.io/server");
const tictactoe = require("./games/tictactoe.cjs");

// `run` would listen on every interface, so the app is bound here.
const { app } = Server({ games: [tictactoe], origins: [] });
const listener = app.server.listen(0, "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${listener.address().port}/`);
});
