// The baseline: 8 hands of 10 and a secret pile of 400, in boardgame.io's memory store or, given
// a folder, in its FlatFile store.
// Every setting that makes it faster is on: production mode, no undo, no compression.
process.env.NODE_ENV = "production";
const { readFileSync } = require("node:fs");
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server, SocketIO } = require("boardgame.io/server");

const cards = JSON.parse(readFileSync(process.argv[2], "utf8"));

const game = {
  name: "cards",
  disableUndo: true,
  setup: ({ ctx }) => ({
    hands: ctx.playOrder.map((_, seat) => cards.slice(10 * seat, 10 * seat + 10)),
    pile: cards.slice(80, 480),
    played: null,
  }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    play({ G, playerID }, place) {
      const hand = G.hands[playerID];
      if (!(place in hand)) return INVALID_MOVE;
      G.played = hand[place];
      hand[place] = G.pile.pop();
    },
  },
  playerView: ({ G, playerID }) => ({ hand: G.hands[playerID], played: G.played }),
};

const transport = new SocketIO({ socketOpts: { perMessageDeflate: false } });
const db = process.argv[3] && new FlatFile({ dir: process.argv[3] });
const server = Server({ games: [game], origins: [], transport, db });
// Its own run() would listen on every interface.
Promise.resolve(server.db.connect()).then(() => {
  const listener = server.app.listen(0, "127.0.0.1", () =>
    console.log(`Listening on 127.0.0.1:${listener.address().port}`),
  );
});
