// Generated from the server's OpenAPI document by `npm run types`. Do not edit.

export interface paths {
    "/api/v1/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create an account, or a guest */
        post: operations["signUp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Find accounts, in the order of their names */
        get: operations["findAccounts"];
        put?: never;
        /**
         * Make an account with a password
         * @description This works while sign-up is closed.
         */
        post: operations["makeAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/accounts/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete an account
         * @description It is as if its owner had.
         */
        delete: operations["deleteAccount"];
        options?: never;
        head?: never;
        /**
         * Rename an account, reset its password, or ban it
         * @description A new password or a ban ends its sessions. A ban also resigns its games, withdraws it from
         *     tournaments, hides its scores and holds its name.
         */
        patch: operations["changeAccount"];
        trace?: never;
    };
    "/api/v1/admin/accounts/{id}/scores/{leaderboard}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Take an account's score off a leaderboard */
        delete: operations["removeScore"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/accounts/{id}/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * End all of an account's sessions
         * @description Its games go on. A guest has no way to sign in again.
         */
        delete: operations["endSessions"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/kinds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The scripts that are installed */
        get: operations["listScripts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/kinds/{kind}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Install or update a scripted game
         * @description New games begin with this script, and those that have begun keep theirs. A script that does not
         *     load is a 400, and changes nothing.
         */
        put: operations["installKind"];
        post?: never;
        /**
         * Withdraw a scripted game
         * @description No new game of the kind can be made. Those that have begun go on, and can be replayed.
         */
        delete: operations["withdrawKind"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sign in a user of your own app
         * @description The account is made when its subject is first seen.
         */
        post: operations["signInAppUser"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/stats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Count the accounts and games
         * @description This reads the whole store. One that is too large for a request is counted over several.
         */
        get: operations["getStats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The lobby, newest first
         * @description It lists only the games that were created as public, and those that matchmaking or a tournament made.
         */
        get: operations["listLobby"];
        put?: never;
        /**
         * Create a game, or find one
         * @description Against `anyone`, this takes a seat in another account's waiting game with the same options,
         *     or else waits. It is aborted unless you keep a signed-in socket open, or read it with your token
         *     at least every 45 s. A match withdraws its players' other seeks.
         */
        post: operations["createGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/games/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a game, wait for it to change, or replay it */
        get: operations["getGame"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/games/{id}/decline": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Decline an invitation
         * @description The game is aborted with the reason `declined`. It is safe to repeat.
         */
        post: operations["declineGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/games/{id}/hints": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask for the best move
         * @description Only in a solo or engine game that is being played. It makes the game unranked.
         */
        post: operations["hint"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/games/{id}/join": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take a free seat */
        post: operations["joinGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/games/{id}/moves": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A game's moves, oldest first
         * @description A player sees them from their seat, and anyone else as a spectator.
         */
        get: operations["listMoves"];
        put?: never;
        /**
         * Make a move
         * @description The reply holds the engine's answer too. A move with no effect leaves the version as it was.
         */
        post: operations["move"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/games/{id}/rematch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Offer or accept a rematch
         * @description The new game has the same options and the same players, who each sit one seat further on.
         *     The first call invites the others and sets `rematchId` on the old game, and a later one joins.
         *     It is safe to repeat, and after an offer has been aborted, it makes a new one. A rematch
         *     between accounts is not ranked.
         */
        post: operations["rematch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/kinds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The kinds of game that this server offers */
        get: operations["listKinds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/leaderboards/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A leaderboard's top hundred */
        get: operations["getLeaderboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Your account, with its totals and ratings */
        get: operations["getMe"];
        put?: never;
        post?: never;
        /**
         * Delete your account
         * @description Its name and sessions go at once. Running games are resigned, rankings and games that no
         *     other account is in are removed, and opponents see a deleted player.
         */
        delete: operations["deleteMe"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me/blocks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The accounts that you have blocked */
        get: operations["listBlocks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me/blocks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Refuse an account's invitations
         * @description Those that are open are declined.
         */
        put: operations["block"];
        post?: never;
        /** Take an account's invitations again */
        delete: operations["unblock"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me/credentials": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change your name or password
         * @description A guest becomes a full account, and keeps its games. A new password ends all other sessions.
         */
        put: operations["setCredentials"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Your games, newest first */
        get: operations["listGames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me/tournaments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The tournaments that you organise or have entered, newest first */
        get: operations["listTournaments"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me/turns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Wait for your turn
         * @description The games in which you are to move or to which you are invited, newest first. If there is none,
         *     this waits until there is one.
         */
        get: operations["listTurns"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/players": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Find a player by name */
        get: operations["findPlayer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/players/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A player's profile */
        get: operations["getPlayer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/server": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Where the WebSocket is, and whether sign-up is open
         * @description Send it `{"type":"hello","token":…}` for a notice of each change to your games, and
         *     `{"type":"watch","id":…}` for those of any other.
         */
        get: operations["getServer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sign in
         * @description After ten wrong passwords for a name from one address, that address waits up to ten minutes.
         */
        post: operations["signIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sessions/current": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Sign out */
        delete: operations["signOut"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tournaments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Organise a tournament */
        post: operations["createTournament"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tournaments/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a tournament, or wait for it to change */
        get: operations["getTournament"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tournaments/{id}/end": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cut a tournament short
         * @description The rounds that have begun are played out, so that everyone has as many games, and no others.
         */
        post: operations["endTournament"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tournaments/{id}/entrants/{accountId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove an entrant
         * @description It is as if they had left.
         */
        delete: operations["removeEntrant"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tournaments/{id}/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A tournament's games, newest first */
        get: operations["listTournamentGames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tournaments/{id}/games/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The game of a pairing */
        get: operations["getTournamentGame"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tournaments/{id}/join": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Enter a tournament
         * @description An entrant may repeat this at any time.
         */
        post: operations["joinTournament"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tournaments/{id}/leave": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Leave a tournament
         * @description Once it is running, this resigns your games in it, and forfeits the rest of a round robin.
         */
        post: operations["leaveTournament"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tournaments/{id}/standings.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The standings, for a spreadsheet */
        get: operations["getStandingsFile"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tournaments/{id}/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start a tournament
         * @description The server then seats the entrants, and their games appear in their `/me/turns`. It is safe to repeat.
         */
        post: operations["startTournament"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Whether the server is up
         * @description It touches no store.
         */
        get: operations["alive"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the store answers */
        get: operations["ready"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/referee": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send the referee one message
         * @description The same messages go over TCP, on port 8124 by default.
         */
        post: operations["refereeSend"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/referee/{sha1}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See how a bot's examination stands */
        get: operations["refereeReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description What others may know of an account. */
        Account: {
            /** @description A bot is matched only with bots, and enters no leaderboard of people. */
            bot: boolean;
            /** @description A guest cannot sign in, and so can only use the token that it was given. */
            guest: boolean;
            id: components["schemas"]["AccountId"];
            name: string;
        };
        /** @description A guest needs both a name and a password, or neither. */
        AccountChange: {
            banned?: boolean | null;
            name?: string | null;
            /** Format: password */
            password?: string | null;
        };
        /** Format: uuid */
        AccountId: string;
        AppUser: {
            /** @description A wish for a new account's name. It is shortened, or given a number, as it needs. */
            name?: string | null;
            /** @description The user's id in your app, of up to 255 bytes. It is compared exactly. */
            subject: string;
        };
        /** @description A cell of a scripted game's grid. */
        BoardCell: {
            /** @description A CSS colour for the cell. */
            background?: string;
            /** @description A CSS colour for the text, or with no text for a disc. */
            color?: string;
            /** @description What a screen reader says of it. */
            label?: string;
            /** @description The move that a click makes, while it is your turn. */
            move?: {
                [key: string]: unknown;
            };
            text?: string;
        };
        /** @description A bank of time for each seat, which runs while that seat is to move. */
        Clock: {
            /**
             * Format: int32
             * @description The seconds that each of the seat's moves adds.
             */
            increment?: number;
            /** Format: int32 */
            seconds: number;
        };
        Counts: {
            /**
             * Format: int64
             * @description With guests, bots and those that are banned.
             */
            accounts: number;
            /**
             * Format: int64
             * @description The accounts that have been used in the last week, give or take a day.
             */
            activeThisWeek: number;
            /** Format: int64 */
            banned: number;
            /** Format: int64 */
            bots: number;
            /**
             * Format: int64
             * @description Of all keys and values. The store takes somewhat more.
             */
            bytes: number;
            /**
             * Format: int64
             * @description Those of noughts, deathmatch and the minesweeper protocol.
             */
            classicGames: number;
            /**
             * Format: int64
             * @description Those of the native API.
             */
            games: number;
            gamesByKind: {
                [key: string]: number;
            };
            /** Format: int64 */
            guests: number;
            /** Format: int64 */
            tournaments: number;
            /** Format: int64 */
            unfinishedGames: number;
        };
        Credentials: {
            /** @description The token of a guest, whose games pass to the account. The guest is then deleted. */
            guestToken?: string | null;
            name: string;
            /** Format: password */
            password: string;
        };
        DotsAndBoxesGame: {
            /** @description Only in a scripted game that describes a grid: its rows, top first. */
            board?: components["schemas"]["BoardCell"][][];
            /** @description By seat, what is left in the banks at `now`. Null without the option `clock`. */
            clocksMs: number[] | null;
            /** @description The seats whose banks are running down. A person's does not run for their first move. */
            clocksRunning: components["schemas"]["Seats"];
            createdAt: components["schemas"]["Time"];
            deadline: components["schemas"]["Time"] | null;
            /** @description The seats that offer a draw. */
            drawOffers: components["schemas"]["Seats"];
            /**
             * Format: int64
             * @description The playing time so far. In Minesweeper it runs from the first reveal, and stops for pauses.
             */
            elapsedMs: number;
            expiresAt: components["schemas"]["Time"] | null;
            hostId: components["schemas"]["AccountId"] | null;
            id: components["schemas"]["GameId"];
            /** @description Those who were invited, and have not taken the seats that were kept for them. */
            invited: components["schemas"]["Player"][];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "dots";
            lastMove: components["schemas"]["PastMove"] | null;
            /** Format: int32 */
            moveCount: number;
            /** @description The server's time, against which to read `deadline`. */
            now: components["schemas"]["Time"];
            options: components["schemas"]["DotsAndBoxesOptions"];
            /** @description The seats that have resigned or run out of time. With three or more, the rest may play on. */
            out: components["schemas"]["Seats"];
            /** @description The filled seats, in order. */
            players: components["schemas"]["Player"][];
            /** @description Whether the lobby may list it. */
            public: boolean;
            /** @description Whether the result counts for a leaderboard. */
            ranked: boolean;
            rematchId: components["schemas"]["GameId"] | null;
            reservedFor: components["schemas"]["AccountId"] | null;
            result: components["schemas"]["GameResult"] | null;
            state: components["schemas"]["DotsAndBoxesState"];
            status: components["schemas"]["GameStatus"];
            /** @description The seats that may move now. There are none unless the status is `playing`. */
            toMove: components["schemas"]["Seats"];
            tournamentId: components["schemas"]["TournamentId"] | null;
            turn: components["schemas"]["Seat"] | null;
            /**
             * Format: int64
             * @description Rises with every change. Give it as `after` to wait for the next.
             */
            version: number;
        };
        DotsAndBoxesHint: {
            /** @description Whether the move is proven to be the best. */
            exact: boolean;
            explanation: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "dots";
            move: components["schemas"]["DotsAndBoxesMove"];
            /** @enum {string} */
            reason: "best_found";
            /**
             * Format: int64
             * @description The version of the game that the hint is for.
             */
            version: number;
        };
        DotsAndBoxesMove: components["schemas"]["DotsAndBoxesMoveDraw"];
        /** @description Draws the line from the dot (x, y) to the next one. Dots count from 0 at the top left. */
        DotsAndBoxesMoveDraw: {
            toward: components["schemas"]["DotsAndBoxesToward"];
            /** @enum {string} */
            type: "draw";
            x: number;
            y: number;
        };
        DotsAndBoxesNewGame: {
            /** @description The names or ids of those to keep a seat for. */
            invite?: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "dots";
            options?: components["schemas"]["DotsAndBoxesRequest"] | null;
            /** @description Whether the lobby lists it. */
            public?: boolean | null;
        };
        /** @description The size of the board. */
        DotsAndBoxesOptions: {
            clock?: components["schemas"]["Clock"] | null;
            first: components["schemas"]["First"];
            /** @description How many boxes there are down. */
            height: number;
            level: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The time for each move. By default it is 60 against `anyone`, and otherwise unlimited.
             */
            moveSeconds: number | null;
            opponent: components["schemas"]["Opponent"];
            /** @description The number of seats. By default it is the least that the game takes. */
            players: number;
            /** @description How many boxes there are across. */
            width: number;
        };
        /** @description The size of the board. */
        DotsAndBoxesRequest: {
            clock?: components["schemas"]["Clock"] | null;
            first?: components["schemas"]["First"] | null;
            height?: number | null;
            level?: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The time for each move. By default it is 60 against `anyone`, and otherwise unlimited.
             */
            moveSeconds?: number | null;
            opponent?: components["schemas"]["Opponent"] | null;
            players?: number | null;
            width?: number | null;
        };
        /** @description A board of dots and boxes. In its rows, a character is `.` or the digit of a seat. */
        DotsAndBoxesState: {
            /** @description Who owns each box: `height` rows of `width` characters. */
            boxes: string[];
            /** @description Who drew the line down from each dot: `height` rows of `width` + 1 characters. */
            down: string[];
            /** @description Exactly the moves that you may send now, besides `resign`. It is left out where they are too many to list. */
            legalMoves?: components["schemas"]["DotsAndBoxesMove"][];
            /** @description Who drew the line to the right of each dot: `height` + 1 rows of `width` characters. */
            right: string[];
            /** @description How many boxes each seat has. */
            scores: number[];
        };
        /**
         * @description The way that a line runs from its dot.
         * @enum {string}
         */
        DotsAndBoxesToward: "right" | "down";
        Entrant: {
            /** @description Whether its next game has had to wait for a game that it is playing elsewhere. */
            awaited: boolean;
            bot: boolean;
            /** Format: int32 */
            byes: number;
            deleted: boolean;
            /** Format: int32 */
            drawn: number;
            guest: boolean;
            id: components["schemas"]["AccountId"];
            /** Format: int32 */
            lost: number;
            name: string;
            /** @description From 1, drawn by lot at the start. Pairings name entrants by it. */
            number: number;
            /**
             * Format: double
             * @description 1 for a win, and 0.5 for a draw.
             */
            points: number;
            /** @description From 1. Those who are equal in every tie-break share one. */
            rank: number;
            /** @description Its value for each of the tournament's `tieBreaks`. */
            tieBreaks: number[];
            withdrawn: boolean;
            /**
             * Format: int32
             * @description With byes.
             */
            won: number;
        };
        /**
         * @description Where the game's creator sits: in the first seat (`me`), the last (`opponent`), or any.
         * @enum {string}
         */
        First: "me" | "opponent" | "random";
        /** @description A column and a row, from 0 at the top left. */
        FourInARowCell: {
            x: number;
            y: number;
        };
        FourInARowGame: {
            /** @description Only in a scripted game that describes a grid: its rows, top first. */
            board?: components["schemas"]["BoardCell"][][];
            /** @description By seat, what is left in the banks at `now`. Null without the option `clock`. */
            clocksMs: number[] | null;
            /** @description The seats whose banks are running down. A person's does not run for their first move. */
            clocksRunning: components["schemas"]["Seats"];
            createdAt: components["schemas"]["Time"];
            deadline: components["schemas"]["Time"] | null;
            /** @description The seats that offer a draw. */
            drawOffers: components["schemas"]["Seats"];
            /**
             * Format: int64
             * @description The playing time so far. In Minesweeper it runs from the first reveal, and stops for pauses.
             */
            elapsedMs: number;
            expiresAt: components["schemas"]["Time"] | null;
            hostId: components["schemas"]["AccountId"] | null;
            id: components["schemas"]["GameId"];
            /** @description Those who were invited, and have not taken the seats that were kept for them. */
            invited: components["schemas"]["Player"][];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "fourinarow";
            lastMove: components["schemas"]["PastMove"] | null;
            /** Format: int32 */
            moveCount: number;
            /** @description The server's time, against which to read `deadline`. */
            now: components["schemas"]["Time"];
            options: components["schemas"]["FourInARowOptions"];
            /** @description The seats that have resigned or run out of time. With three or more, the rest may play on. */
            out: components["schemas"]["Seats"];
            /** @description The filled seats, in order. */
            players: components["schemas"]["Player"][];
            /** @description Whether the lobby may list it. */
            public: boolean;
            /** @description Whether the result counts for a leaderboard. */
            ranked: boolean;
            rematchId: components["schemas"]["GameId"] | null;
            reservedFor: components["schemas"]["AccountId"] | null;
            result: components["schemas"]["GameResult"] | null;
            state: components["schemas"]["FourInARowState"];
            status: components["schemas"]["GameStatus"];
            /** @description The seats that may move now. There are none unless the status is `playing`. */
            toMove: components["schemas"]["Seats"];
            tournamentId: components["schemas"]["TournamentId"] | null;
            turn: components["schemas"]["Seat"] | null;
            /**
             * Format: int64
             * @description Rises with every change. Give it as `after` to wait for the next.
             */
            version: number;
        };
        FourInARowHint: {
            /** @description Whether the move is proven to be the best. */
            exact: boolean;
            explanation: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "fourinarow";
            move: components["schemas"]["FourInARowMove"];
            /** @enum {string} */
            reason: "best_found";
            /**
             * Format: int64
             * @description The version of the game that the hint is for.
             */
            version: number;
        };
        FourInARowMove: components["schemas"]["FourInARowMoveDrop"];
        /** @description Drops a disc into column `x`, from 0 at the left. */
        FourInARowMoveDrop: {
            /** @enum {string} */
            type: "drop";
            x: number;
        };
        FourInARowNewGame: {
            /** @description The names or ids of those to keep a seat for. */
            invite?: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "fourinarow";
            options?: components["schemas"]["FourInARowRequest"] | null;
            /** @description Whether the lobby lists it. */
            public?: boolean | null;
        };
        /** @description The options of a game that has none of its own. */
        FourInARowOptions: {
            clock?: components["schemas"]["Clock"] | null;
            first: components["schemas"]["First"];
            level: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The time for each move. By default it is 60 against `anyone`, and otherwise unlimited.
             */
            moveSeconds: number | null;
            opponent: components["schemas"]["Opponent"];
            /** @description The number of seats. By default it is the least that the game takes. */
            players: number;
        };
        /** @description The options of a game that has none of its own. */
        FourInARowRequest: {
            clock?: components["schemas"]["Clock"] | null;
            first?: components["schemas"]["First"] | null;
            level?: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The time for each move. By default it is 60 against `anyone`, and otherwise unlimited.
             */
            moveSeconds?: number | null;
            opponent?: components["schemas"]["Opponent"] | null;
            players?: number | null;
        };
        /** @description A board of four in a row. Seat 0 is x. */
        FourInARowState: {
            /** @description Exactly the moves that you may send now, besides `resign`. It is left out where they are too many to list. */
            legalMoves?: components["schemas"]["FourInARowMove"][];
            /** @description Six rows, top first, each of seven of `x`, `o` and `.`. */
            rows: string[];
            /** @description The whole run that won, if one did. */
            winningLine: components["schemas"]["FourInARowCell"][] | null;
        };
        /**
         * @description A game, as the sender of the request may see it: a player from their seat, and anyone else as a
         *     spectator.
         */
        Game: components["schemas"]["TicTacToeGame"] | components["schemas"]["MinesweeperGame"] | components["schemas"]["FourInARowGame"] | components["schemas"]["DotsAndBoxesGame"] | components["schemas"]["SeaBattleGame"];
        /** Format: uuid */
        GameId: string;
        /**
         * @description `win`: one seat is first alone. `draw`: several share first place. `loss`: nobody is first, as in
         *     a solo game that is lost. `aborted`: the game counts for nobody, because it never began, or was
         *     given up before each player had moved.
         * @enum {string}
         */
        GameOutcome: "win" | "loss" | "draw" | "aborted";
        GameResult: {
            outcome: components["schemas"]["GameOutcome"];
            /** @description By seat. 1 is best, and ties share a place, as in 1, 1, 3. Null if the game was aborted. */
            places: number[] | null;
            /** @description By seat, and null for a deleted account. Only a rated game has it. */
            ratings?: (components["schemas"]["RatingChange"] | null)[];
            /** @description Why it ended: `resigned`, `timeout`, `agreed`, `declined`, `expired`, `abandoned`, `withdrawn`, `stalled`, or a reason of its kind's own. Tic-tac-toe: `line`, `board_full`, `blocked`, `slide_limit`. Minesweeper: `cleared`, `mine`. Four in a row: `line`, `board_full`. Dots and boxes: `most_boxes`. Sea battle: `fleet_sunk`. */
            reason: string;
            winner: components["schemas"]["Seat"] | null;
        };
        /** @enum {string} */
        GameStatus: "waiting" | "playing" | "paused" | "finished";
        /** @description A game without its `state` and `board`. */
        GameSummary: {
            /** @description By seat, what is left in the banks at `now`. Null without the option `clock`. */
            clocksMs: number[] | null;
            /** @description The seats whose banks are running down. A person's does not run for their first move. */
            clocksRunning: components["schemas"]["Seats"];
            createdAt: components["schemas"]["Time"];
            deadline: components["schemas"]["Time"] | null;
            /** @description The seats that offer a draw. */
            drawOffers: components["schemas"]["Seats"];
            /**
             * Format: int64
             * @description The playing time so far. In Minesweeper it runs from the first reveal, and stops for pauses.
             */
            elapsedMs: number;
            expiresAt: components["schemas"]["Time"] | null;
            hostId: components["schemas"]["AccountId"] | null;
            id: components["schemas"]["GameId"];
            /** @description Those who were invited, and have not taken the seats that were kept for them. */
            invited: components["schemas"]["Player"][];
            kind: string;
            lastMove: components["schemas"]["PastMove"] | null;
            /** Format: int32 */
            moveCount: number;
            /** @description The server's time, against which to read `deadline`. */
            now: components["schemas"]["Time"];
            options: {
                [key: string]: unknown;
            };
            /** @description The seats that have resigned or run out of time. With three or more, the rest may play on. */
            out: components["schemas"]["Seats"];
            /** @description The filled seats, in order. */
            players: components["schemas"]["Player"][];
            /** @description Whether the lobby may list it. */
            public: boolean;
            /** @description Whether the result counts for a leaderboard. */
            ranked: boolean;
            rematchId: components["schemas"]["GameId"] | null;
            reservedFor: components["schemas"]["AccountId"] | null;
            result: components["schemas"]["GameResult"] | null;
            status: components["schemas"]["GameStatus"];
            /** @description The seats that may move now. There are none unless the status is `playing`. */
            toMove: components["schemas"]["Seats"];
            tournamentId: components["schemas"]["TournamentId"] | null;
            turn: components["schemas"]["Seat"] | null;
            /**
             * Format: int64
             * @description Rises with every change. Give it as `after` to wait for the next.
             */
            version: number;
        };
        /** @description The best move and why. */
        Hint: components["schemas"]["TicTacToeHint"] | components["schemas"]["MinesweeperHint"] | components["schemas"]["FourInARowHint"] | components["schemas"]["DotsAndBoxesHint"] | components["schemas"]["SeaBattleHint"];
        /** @enum {string} */
        Kind: "tictactoe" | "minesweeper" | "fourinarow" | "dots" | "seabattle";
        KindInfo: {
            /** @description Whether it takes `"opponent":"engine"`. */
            engine: boolean;
            /** @description Whether it gives hints, in a solo or engine game. */
            hints: boolean;
            /** @description What to send as `kind`. */
            kind: string;
            name: string;
            /** @description The JSON Schema of each option, by name, with its `default`. */
            options: {
                [key: string]: unknown;
            };
            players: components["schemas"]["PlayerCount"];
            /** @description The names of its rating pools. A solo game has none. */
            pools: string[];
            /** @description The options with which it is ranked. */
            ranked: components["schemas"]["RankedOptions"][];
            /** @description Whether a player's view holds less than the whole state. */
            secrets: boolean;
        };
        Leaderboard: {
            items: {
                bot: boolean;
                guest: boolean;
                id: components["schemas"]["AccountId"];
                name: string;
                /** @description From 1; null beyond 100. Of equal scores, whoever reached it first comes first. */
                rank: number | null;
                /**
                 * Format: int64
                 * @description Ranked wins, a rating, or in a solo game such as Minesweeper the best time in milliseconds.
                 */
                score: number;
            }[];
            /** @description The `cursor` of the next page; null on the last. */
            next: string | null;
        } & {
            me: components["schemas"]["Standing"] | null;
        };
        /** @enum {string} */
        LeaderboardName: "tictactoe" | "minesweeper-beginner" | "minesweeper-intermediate" | "minesweeper-expert" | "minesweeper-beginner-noguess" | "minesweeper-intermediate-noguess" | "minesweeper-expert-noguess" | "fourinarow" | "dots" | "seabattle" | "rating-tictactoe" | "rating-tictactoe-bots" | "rating-gomoku" | "rating-gomoku-bots" | "rating-fourinarow" | "rating-fourinarow-bots" | "rating-dots" | "rating-dots-bots" | "rating-seabattle" | "rating-seabattle-bots";
        /**
         * @description How well the engine plays.
         * @enum {string}
         */
        Level: "easy" | "medium" | "best";
        /** @description A game, or with `view=summary` its summary. */
        ListedGame: components["schemas"]["Game"] | components["schemas"]["GameSummary"];
        /** @description An account, as the operator sees it. */
        ManagedAccount: components["schemas"]["Account"] & {
            banned: boolean;
            /** @description By leaderboard. */
            scores: {
                [key: string]: number;
            };
            /** @description Within a day of its last request. */
            seenAt: components["schemas"]["Time"];
            /** @description Its id in the operator's app, if it came from there. */
            subject: string | null;
            /** @description For each kind of game that it has finished. */
            totals: {
                [key: string]: components["schemas"]["Totals"];
            };
        };
        /** @description These are taken in or out of turn. Only solo games can pause, and only others can be drawn. */
        MatchMove: {
            /** @enum {string} */
            type: "resign" | "offerDraw" | "declineDraw" | "pause" | "resume";
        };
        MinesweeperGame: {
            /** @description Only in a scripted game that describes a grid: its rows, top first. */
            board?: components["schemas"]["BoardCell"][][];
            /** @description By seat, what is left in the banks at `now`. Null without the option `clock`. */
            clocksMs: number[] | null;
            /** @description The seats whose banks are running down. A person's does not run for their first move. */
            clocksRunning: components["schemas"]["Seats"];
            createdAt: components["schemas"]["Time"];
            deadline: components["schemas"]["Time"] | null;
            /** @description The seats that offer a draw. */
            drawOffers: components["schemas"]["Seats"];
            /**
             * Format: int64
             * @description The playing time so far. In Minesweeper it runs from the first reveal, and stops for pauses.
             */
            elapsedMs: number;
            expiresAt: components["schemas"]["Time"] | null;
            hostId: components["schemas"]["AccountId"] | null;
            id: components["schemas"]["GameId"];
            /** @description Those who were invited, and have not taken the seats that were kept for them. */
            invited: components["schemas"]["Player"][];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "minesweeper";
            lastMove: components["schemas"]["PastMove"] | null;
            /** Format: int32 */
            moveCount: number;
            /** @description The server's time, against which to read `deadline`. */
            now: components["schemas"]["Time"];
            options: components["schemas"]["MinesweeperOptions"];
            /** @description The seats that have resigned or run out of time. With three or more, the rest may play on. */
            out: components["schemas"]["Seats"];
            /** @description The filled seats, in order. */
            players: components["schemas"]["Player"][];
            /** @description Whether the lobby may list it. */
            public: boolean;
            /** @description Whether the result counts for a leaderboard. */
            ranked: boolean;
            rematchId: components["schemas"]["GameId"] | null;
            reservedFor: components["schemas"]["AccountId"] | null;
            result: components["schemas"]["GameResult"] | null;
            state: components["schemas"]["MinesweeperState"];
            status: components["schemas"]["GameStatus"];
            /** @description The seats that may move now. There are none unless the status is `playing`. */
            toMove: components["schemas"]["Seats"];
            tournamentId: components["schemas"]["TournamentId"] | null;
            turn: components["schemas"]["Seat"] | null;
            /**
             * Format: int64
             * @description Rises with every change. Give it as `after` to wait for the next.
             */
            version: number;
        };
        MinesweeperHint: {
            /**
             * @description Each covered cell's chance of being a mine, to six decimal places, as `chances[y][x]`.
             *     An open cell has null. The player's flags play no part.
             */
            chances: (number | null)[][];
            /**
             * @description False when the position was too tangled to count, so that `chances` are estimates.
             *     A chance of 0 or 1 is certain even then.
             */
            exact: boolean;
            /** @description The reason as one sentence, with cells written as (x, y). */
            explanation: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "minesweeper";
            /** @description A `reveal`, or a `clear` when a red flag guards the cell to reveal. */
            move: components["schemas"]["MinesweeperMove"];
            reason: components["schemas"]["MinesweeperHintReason"];
            /**
             * Format: int64
             * @description The version of the game that the hint is for.
             */
            version: number;
        };
        /**
         * @description Why a cell is the one to reveal. It is certainly safe unless the reason is `guess`.
         *
         *     `first_reveal`: no mine is laid yet. `deduction`: one number, or two together, rule a mine out.
         *     `enumeration`: no arrangement of the mines that fits the board has one there. `guess`: no cell
         *     is known to be safe.
         * @enum {string}
         */
        MinesweeperHintReason: "first_reveal" | "deduction" | "enumeration" | "guess";
        MinesweeperMove: components["schemas"]["MinesweeperMoveReveal"] | components["schemas"]["MinesweeperMoveChord"] | components["schemas"]["MinesweeperMoveFlag"] | components["schemas"]["MinesweeperMoveQuestion"] | components["schemas"]["MinesweeperMoveClear"];
        /** @description On an open number with exactly that many red flags around it, opens its other neighbours. */
        MinesweeperMoveChord: {
            /** @enum {string} */
            type: "chord";
            x: number;
            y: number;
        };
        /** @description Takes the mark off a covered cell. */
        MinesweeperMoveClear: {
            /** @enum {string} */
            type: "clear";
            x: number;
            y: number;
        };
        /** @description Puts a red flag on a covered cell. */
        MinesweeperMoveFlag: {
            /** @enum {string} */
            type: "flag";
            x: number;
            y: number;
        };
        /** @description Puts a question mark on a covered cell. */
        MinesweeperMoveQuestion: {
            /** @enum {string} */
            type: "question";
            x: number;
            y: number;
        };
        /** @description Opens a covered cell, unless a red flag guards it. */
        MinesweeperMoveReveal: {
            /** @enum {string} */
            type: "reveal";
            x: number;
            y: number;
        };
        MinesweeperNewGame: {
            /** @description The names or ids of those to keep a seat for. */
            invite?: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "minesweeper";
            options?: components["schemas"]["MinesweeperRequest"] | null;
            /** @description Whether the lobby lists it. */
            public?: boolean | null;
        };
        /**
         * @description The board: a `preset`, a `layout`, or all of `width`, `height` and `mines`. With none of them,
         *     it is `beginner`.
         */
        MinesweeperOptions: {
            /** @description The number of rows. */
            height: number;
            /**
             * @description Where the mines are, as rows from the top with `*` for a mine and `.` for a safe cell. A
             *     request may also give a finished game's `state.rows`. The game is unranked, its first reveal
             *     can meet a mine, and whoever can read the game can read its layout.
             */
            layout?: string[];
            /** @description The number of mines, which is below the number of cells. */
            mines: number;
            /**
             * @description Whether deduction alone can clear the board. Both sides must then be 5 or more, and at most
             *     40% of the cells mines.
             */
            noGuess: boolean;
            preset: components["schemas"]["MinesweeperPreset"] | null;
            /** @description The number of columns. */
            width: number;
        };
        /**
         * @description A standard board: `beginner` is 9×9 with 10 mines, `intermediate` 16×16 with 40, and `expert`
         *     30 wide and 16 high with 99. Only these are ranked.
         * @enum {string}
         */
        MinesweeperPreset: "beginner" | "intermediate" | "expert";
        /**
         * @description The board: a `preset`, a `layout`, or all of `width`, `height` and `mines`. With none of them,
         *     it is `beginner`.
         */
        MinesweeperRequest: {
            height?: number | null;
            layout?: string[] | null;
            mines?: number | null;
            noGuess?: boolean | null;
            preset?: components["schemas"]["MinesweeperPreset"] | null;
            width?: number | null;
        };
        /** @description The board as the player sees it. */
        MinesweeperState: {
            /**
             * Format: int64
             * @description The mines less the red flags, which may be negative. While paused, all the mines.
             */
            remainingMines: number;
            /**
             * @description The rows from the top: `#` covered, `F` red flag, `?` question mark, `0` to `8` open.
             *     Once finished, `*` is a mine with no flag, `X` the one that went off, and `!` a wrong flag.
             *     While paused, every cell is `#`.
             */
            rows: string[];
            statistics: components["schemas"]["MinesweeperStatistics"] | null;
        };
        /** @description The measures of a finished game. The rates are rounded to three decimal places. */
        MinesweeperStatistics: {
            /**
             * Format: int32
             * @description Every reveal, chord and mark, whether or not it had an effect.
             */
            clicks: number;
            /**
             * Format: int32
             * @description The clicks that had an effect.
             */
            effectiveClicks: number;
            /**
             * Format: double
             * @description `solvedThreeBv` for each click, or null if there was none. Chords can take it above 1.
             */
            efficiency: number | null;
            /**
             * Format: int32
             * @description The part of the 3BV that was cleared, which after a win is all of it.
             */
            solvedThreeBv: number;
            /**
             * Format: int32
             * @description The board's 3BV: the fewest reveals that clear it. 0 if no mine was laid.
             */
            threeBv: number;
            /**
             * Format: double
             * @description `solvedThreeBv` for each second of play, or null if no time passed.
             */
            threeBvPerSecond: number | null;
            /**
             * Format: double
             * @description `solvedThreeBv` for each effective click, or null if there was none.
             */
            throughput: number | null;
        };
        /** @description In the history of a game that went on after a seat ran out of time. */
        MissedDeadline: {
            /** @enum {string} */
            type: "timeout";
        };
        /** @description A move of the game's kind, or one that every game takes. */
        Move: components["schemas"]["TicTacToeMovePlace"] | components["schemas"]["TicTacToeMoveSlide"] | components["schemas"]["MinesweeperMoveReveal"] | components["schemas"]["MinesweeperMoveChord"] | components["schemas"]["MinesweeperMoveFlag"] | components["schemas"]["MinesweeperMoveQuestion"] | components["schemas"]["MinesweeperMoveClear"] | components["schemas"]["FourInARowMoveDrop"] | components["schemas"]["DotsAndBoxesMoveDraw"] | components["schemas"]["SeaBattleMoveDeploy"] | components["schemas"]["SeaBattleMoveFire"] | components["schemas"]["MatchMove"];
        /** @description Moves that are made in order, until the game ends. If one is refused, those before it are taken back, unless the problem's `movesMade` says that they stand. */
        MoveBatch: {
            moves: components["schemas"]["Move"][];
            /** @description Refuses the moves on any other version of the game. */
            version?: number;
        };
        /** @description One move, which may also have a `version`, or a batch. */
        Moves: components["schemas"]["TicTacToeMovePlace"] | components["schemas"]["TicTacToeMoveSlide"] | components["schemas"]["MinesweeperMoveReveal"] | components["schemas"]["MinesweeperMoveChord"] | components["schemas"]["MinesweeperMoveFlag"] | components["schemas"]["MinesweeperMoveQuestion"] | components["schemas"]["MinesweeperMoveClear"] | components["schemas"]["FourInARowMoveDrop"] | components["schemas"]["DotsAndBoxesMoveDraw"] | components["schemas"]["SeaBattleMoveDeploy"] | components["schemas"]["SeaBattleMoveFire"] | components["schemas"]["MatchMove"] | components["schemas"]["MoveBatch"];
        NamedAccount: {
            bot?: boolean | null;
            name: string;
            /** Format: password */
            password: string;
        };
        /** @description A name and a password, or neither for a guest. */
        NewAccount: {
            /** @description Whether a program plays for it. That needs a name, and cannot be changed. */
            bot?: boolean | null;
            /** @description In any script. It must not look like another, whatever the case. */
            name?: string | null;
            /** Format: password */
            password?: string | null;
        };
        /** @description A guest gives `name` and `password`. Anyone else gives `currentPassword`, and either or both. */
        NewCredentials: {
            /** Format: password */
            currentPassword?: string | null;
            name?: string | null;
            /** Format: password */
            password?: string | null;
        };
        /** @description A game to create. Options that are left out take their defaults. */
        NewGame: components["schemas"]["TicTacToeNewGame"] | components["schemas"]["MinesweeperNewGame"] | components["schemas"]["FourInARowNewGame"] | components["schemas"]["DotsAndBoxesNewGame"] | components["schemas"]["SeaBattleNewGame"];
        NewTournament: {
            /** @description Whether only bots may join. */
            botsOnly?: boolean | null;
            format: components["schemas"]["TournamentFormat"];
            /** @description In a round robin. The default is 2, with the seats swapped. */
            gamesPerPair?: number | null;
            /** @description Any kind that can have two seats. */
            kind: string;
            name: string;
            /** @description Those of each game. They must have `moveSeconds` or `clock`. */
            options: {
                [key: string]: unknown;
            };
            /** @description In a Swiss. The default depends on the number of entrants. */
            rounds?: number | null;
        };
        /**
         * @description Who takes the other seats: the first accounts to join by id (`invite`), other accounts that ask
         *     for the same options (`anyone`), or the `engine`.
         * @enum {string}
         */
        Opponent: "invite" | "anyone" | "engine";
        Pairing: {
            /** @description Their numbers, by seat. A bye has one. */
            entrants: number[];
            /** @description Whether it was lost without a move by the loser. */
            forfeit: boolean;
            /** @description From 1. Its game is at `games/{number}`. */
            number: number;
            /** @description By seat, once it is decided. */
            points: number[] | null;
            round: number;
            status: components["schemas"]["PairingStatus"];
        };
        /**
         * @description `unplayed` was decided with no game: by a bye, a withdrawal or faulty rules.
         * @enum {string}
         */
        PairingStatus: "pending" | "playing" | "finished" | "unplayed";
        PastMove: {
            at: components["schemas"]["Time"];
            /** @description Null if it is hidden from you. */
            move: components["schemas"]["TicTacToeMovePlace"] | components["schemas"]["TicTacToeMoveSlide"] | components["schemas"]["MinesweeperMoveReveal"] | components["schemas"]["MinesweeperMoveChord"] | components["schemas"]["MinesweeperMoveFlag"] | components["schemas"]["MinesweeperMoveQuestion"] | components["schemas"]["MinesweeperMoveClear"] | components["schemas"]["FourInARowMoveDrop"] | components["schemas"]["DotsAndBoxesMoveDraw"] | components["schemas"]["SeaBattleMoveDeploy"] | components["schemas"]["SeaBattleMoveFire"] | components["schemas"]["MatchMove"] | components["schemas"]["MissedDeadline"] | null;
            /**
             * Format: int32
             * @description From 1. Give it as `at` to see the game after this move.
             */
            number: number;
            seat: components["schemas"]["Seat"];
        };
        Player: {
            bot: boolean;
            deleted: boolean;
            engine: boolean;
            guest: boolean;
            id: components["schemas"]["AccountId"] | null;
            name: string;
            seat: components["schemas"]["Seat"];
        };
        PlayerCount: {
            max: number;
            min: number;
        };
        /** @description An error, as RFC 9457 has it. */
        Problem: {
            /** @description What went wrong, for programs to act on. Each route lists its codes, and a game may add its own. */
            code: string;
            /** @description The cause, for people to read. */
            detail: string;
            /** @description With `unfinished_game`: that game. */
            gameId?: components["schemas"]["GameId"];
            /** @description When a batch stopped part of the way through: how many of its moves were made, and stand. */
            movesMade?: number;
            /** Format: int32 */
            status: number;
            /** @description The name of the HTTP status. */
            title: string;
        };
        Profile: components["schemas"]["Account"] & {
            /** @description For each pool in which it has played. */
            ratings: {
                [key: string]: components["schemas"]["Rating"];
            };
            /** @description For each kind of game. */
            totals: {
                [key: string]: components["schemas"]["Totals"];
            };
        };
        RankedOptions: {
            leaderboard: string;
            /**
             * @description What a leaderboard measures.
             * @enum {string}
             */
            measure: "wins" | "bestTime";
            /**
             * @description The game's own options. A game for several must also be against `anyone`, with the default
             *     clock and number of players.
             */
            options: {
                [key: string]: unknown;
            };
            pool: string;
        };
        /** @description A Glicko-2 rating. */
        Rating: {
            /**
             * Format: double
             * @description How uncertain it is. It falls with games, and grows with idle days.
             */
            deviation: number;
            /** Format: int32 */
            games: number;
            /** @description Whether the deviation is 110 or more. */
            provisional: boolean;
            /** Format: double */
            rating: number;
        };
        /** @description What a game did to one player's rating. */
        RatingChange: {
            /** Format: double */
            change: number;
            provisional: boolean;
            /**
             * Format: double
             * @description After the game.
             */
            rating: number;
        };
        RefereeError: {
            error: string;
        };
        /** @description `sha1` alone starts a game. With `game_state` it is a move, and with `cannot_lose` a question. */
        RefereeMessage: {
            /** @description Always null. */
            cannot_lose?: Record<string, never> | null;
            /** @description The cells played so far, numbered row by row from 0, ending with the bot's move. */
            game_state?: number[];
            /** @description The bot's name for itself. */
            sha1: string;
        };
        RefereeReply: {
            game_state: number[];
            sha1: string;
        } | {
            cannot_lose: boolean;
            sha1: string;
        };
        /** @description How a bot's examination stands. The counts start again after a wipe, except `wipes`. */
        RefereeReport: {
            /**
             * Format: int64
             * @description Games replaced by a new one before their last move was sent.
             */
            abandonedGames: number;
            cannotLose: boolean;
            certifiedAt: components["schemas"]["Time"] | null;
            /**
             * Format: int64
             * @description Games started.
             */
            games: number;
            /** @description The moves up to the latest answer that allowed a forced loss. */
            losingGame: number[] | null;
            positionsAnswered: number;
            /** @description Positions that the answers so far lead to, and that have no answer yet. */
            positionsLeft: number;
            /**
             * Format: int64
             * @description Messages that did not extend the referee's last reply by one move, and so did not count.
             */
            practiceMessages: number;
            /**
             * Format: int64
             * @description How many answers have allowed a forced loss.
             */
            wipes: number;
        };
        SeaBattleGame: {
            /** @description Only in a scripted game that describes a grid: its rows, top first. */
            board?: components["schemas"]["BoardCell"][][];
            /** @description By seat, what is left in the banks at `now`. Null without the option `clock`. */
            clocksMs: number[] | null;
            /** @description The seats whose banks are running down. A person's does not run for their first move. */
            clocksRunning: components["schemas"]["Seats"];
            createdAt: components["schemas"]["Time"];
            deadline: components["schemas"]["Time"] | null;
            /** @description The seats that offer a draw. */
            drawOffers: components["schemas"]["Seats"];
            /**
             * Format: int64
             * @description The playing time so far. In Minesweeper it runs from the first reveal, and stops for pauses.
             */
            elapsedMs: number;
            expiresAt: components["schemas"]["Time"] | null;
            hostId: components["schemas"]["AccountId"] | null;
            id: components["schemas"]["GameId"];
            /** @description Those who were invited, and have not taken the seats that were kept for them. */
            invited: components["schemas"]["Player"][];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "seabattle";
            lastMove: components["schemas"]["PastMove"] | null;
            /** Format: int32 */
            moveCount: number;
            /** @description The server's time, against which to read `deadline`. */
            now: components["schemas"]["Time"];
            options: components["schemas"]["SeaBattleOptions"];
            /** @description The seats that have resigned or run out of time. With three or more, the rest may play on. */
            out: components["schemas"]["Seats"];
            /** @description The filled seats, in order. */
            players: components["schemas"]["Player"][];
            /** @description Whether the lobby may list it. */
            public: boolean;
            /** @description Whether the result counts for a leaderboard. */
            ranked: boolean;
            rematchId: components["schemas"]["GameId"] | null;
            reservedFor: components["schemas"]["AccountId"] | null;
            result: components["schemas"]["GameResult"] | null;
            state: components["schemas"]["SeaBattleState"];
            status: components["schemas"]["GameStatus"];
            /** @description The seats that may move now. There are none unless the status is `playing`. */
            toMove: components["schemas"]["Seats"];
            tournamentId: components["schemas"]["TournamentId"] | null;
            turn: components["schemas"]["Seat"] | null;
            /**
             * Format: int64
             * @description Rises with every change. Give it as `after` to wait for the next.
             */
            version: number;
        };
        SeaBattleHint: {
            /** @description Whether the move is proven to be the best. */
            exact: boolean;
            explanation: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "seabattle";
            move: components["schemas"]["SeaBattleMove"];
            /** @enum {string} */
            reason: "best_found";
            /**
             * Format: int64
             * @description The version of the game that the hint is for.
             */
            version: number;
        };
        SeaBattleMove: components["schemas"]["SeaBattleMoveDeploy"] | components["schemas"]["SeaBattleMoveFire"];
        /** @description Lays out one's whole fleet, in any order. Ships may touch. */
        SeaBattleMoveDeploy: {
            ships: components["schemas"]["SeaBattleShip"][];
            /** @enum {string} */
            type: "deploy";
        };
        /** @description Shoots at a cell of the other seat's sea. */
        SeaBattleMoveFire: {
            /** @enum {string} */
            type: "fire";
            x: number;
            y: number;
        };
        SeaBattleNewGame: {
            /** @description The names or ids of those to keep a seat for. */
            invite?: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "seabattle";
            options?: components["schemas"]["SeaBattleRequest"] | null;
            /** @description Whether the lobby lists it. */
            public?: boolean | null;
        };
        /** @description The options of a game that has none of its own. */
        SeaBattleOptions: {
            clock?: components["schemas"]["Clock"] | null;
            first: components["schemas"]["First"];
            level: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The time for each move. By default it is 60 against `anyone`, and otherwise unlimited.
             */
            moveSeconds: number | null;
            opponent: components["schemas"]["Opponent"];
            /** @description The number of seats. By default it is the least that the game takes. */
            players: number;
        };
        /** @description The options of a game that has none of its own. */
        SeaBattleRequest: {
            clock?: components["schemas"]["Clock"] | null;
            first?: components["schemas"]["First"] | null;
            level?: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The time for each move. By default it is 60 against `anyone`, and otherwise unlimited.
             */
            moveSeconds?: number | null;
            opponent?: components["schemas"]["Opponent"] | null;
            players?: number | null;
        };
        /** @description One seat's sea. */
        SeaBattleSeaView: {
            /** @description Whether its fleet is in place. */
            deployed: boolean;
            /**
             * @description The shots that it has taken: `.` for none, `o` for a miss, `x` for a hit on a ship that is
             *     still afloat, and `#` for a cell of a sunk ship.
             */
            rows: string[];
            /** @description All of one's own ships, another's once they are sunk, and all once the match is finished. */
            ships: components["schemas"]["SeaBattleShipView"][];
        };
        /** @description A ship, from its top left cell. */
        SeaBattleShip: {
            length: number;
            toward: components["schemas"]["SeaBattleToward"];
            x: number;
            y: number;
        };
        /** @description A ship that the viewer may see, from its top left cell. */
        SeaBattleShipView: {
            length: number;
            sunk: boolean;
            toward: components["schemas"]["SeaBattleToward"];
            x: number;
            y: number;
        };
        /** @description What one viewer knows of a sea battle. */
        SeaBattleState: {
            /** @description The lengths of the ships that each seat deploys. */
            fleet: number[];
            /** @description Exactly the moves that you may send now, besides `resign`. It is left out where they are too many to list. */
            legalMoves?: components["schemas"]["SeaBattleMove"][];
            /** @description By seat. */
            seas: components["schemas"]["SeaBattleSeaView"][];
        };
        /**
         * @description The way that a ship runs from its first cell.
         * @enum {string}
         */
        SeaBattleToward: "right" | "down";
        /**
         * Format: int32
         * @description A player's position in a game, from 0 to 7.
         */
        Seat: number;
        /** @description Seats, in order. */
        Seats: components["schemas"]["Seat"][];
        Server: {
            /**
             * @description Whether anyone may make an account, or only the operator.
             * @enum {string}
             */
            signUp: "open" | "closed";
            /** @description Its path, if it is on this API's own host. That is right behind any proxy. */
            socketPath: string | null;
            /** @description The address of the WebSocket. */
            socketUrl: string;
        };
        Session: {
            account: components["schemas"]["Account"];
            /** @description For `Authorization: Bearer <token>`. It is shown only here, and dies after 90 idle days. */
            token: string;
        };
        Standing: {
            bot: boolean;
            guest: boolean;
            id: components["schemas"]["AccountId"];
            name: string;
            /** @description From 1; null beyond 100. Of equal scores, whoever reached it first comes first. */
            rank: number | null;
            /**
             * Format: int64
             * @description Ranked wins, a rating, or in a solo game such as Minesweeper the best time in milliseconds.
             */
            score: number;
        };
        Stats: components["schemas"]["Counts"] & {
            countedAt: components["schemas"]["Time"] | null;
            /** @description Whether newer counts are under way. Ask again for them. */
            counting: boolean;
        };
        /** @description A column and a row, from 0 at the top left. */
        TicTacToeCell: {
            x: number;
            y: number;
        };
        TicTacToeGame: {
            /** @description Only in a scripted game that describes a grid: its rows, top first. */
            board?: components["schemas"]["BoardCell"][][];
            /** @description By seat, what is left in the banks at `now`. Null without the option `clock`. */
            clocksMs: number[] | null;
            /** @description The seats whose banks are running down. A person's does not run for their first move. */
            clocksRunning: components["schemas"]["Seats"];
            createdAt: components["schemas"]["Time"];
            deadline: components["schemas"]["Time"] | null;
            /** @description The seats that offer a draw. */
            drawOffers: components["schemas"]["Seats"];
            /**
             * Format: int64
             * @description The playing time so far. In Minesweeper it runs from the first reveal, and stops for pauses.
             */
            elapsedMs: number;
            expiresAt: components["schemas"]["Time"] | null;
            hostId: components["schemas"]["AccountId"] | null;
            id: components["schemas"]["GameId"];
            /** @description Those who were invited, and have not taken the seats that were kept for them. */
            invited: components["schemas"]["Player"][];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "tictactoe";
            lastMove: components["schemas"]["PastMove"] | null;
            /** Format: int32 */
            moveCount: number;
            /** @description The server's time, against which to read `deadline`. */
            now: components["schemas"]["Time"];
            options: components["schemas"]["TicTacToeOptions"];
            /** @description The seats that have resigned or run out of time. With three or more, the rest may play on. */
            out: components["schemas"]["Seats"];
            /** @description The filled seats, in order. */
            players: components["schemas"]["Player"][];
            /** @description Whether the lobby may list it. */
            public: boolean;
            /** @description Whether the result counts for a leaderboard. */
            ranked: boolean;
            rematchId: components["schemas"]["GameId"] | null;
            reservedFor: components["schemas"]["AccountId"] | null;
            result: components["schemas"]["GameResult"] | null;
            state: components["schemas"]["TicTacToeState"];
            status: components["schemas"]["GameStatus"];
            /** @description The seats that may move now. There are none unless the status is `playing`. */
            toMove: components["schemas"]["Seats"];
            tournamentId: components["schemas"]["TournamentId"] | null;
            turn: components["schemas"]["Seat"] | null;
            /**
             * Format: int64
             * @description Rises with every change. Give it as `after` to wait for the next.
             */
            version: number;
        };
        TicTacToeHint: {
            /** @description Whether it is proven that no other move leads to a better result. */
            exact: boolean;
            /** @description The reason as one sentence for the player. */
            explanation: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "tictactoe";
            /** @description The move, ready to be sent back as it is. */
            move: components["schemas"]["TicTacToeMove"];
            reason: components["schemas"]["TicTacToeHintReason"];
            /**
             * Format: int64
             * @description The version of the game that the hint is for.
             */
            version: number;
        };
        /**
         * @description Why a move is suggested.
         *
         *     `wins_now`: it ends the game. `forced_win`: it wins against any defence. `blocks`: the opponent
         *     would win on that cell. `holds_draw`: best play draws from here. `delays_loss`: best play loses,
         *     and this puts it off. `best_found`: nothing is proven, and the search liked this most.
         * @enum {string}
         */
        TicTacToeHintReason: "wins_now" | "forced_win" | "blocks" | "holds_draw" | "delays_loss" | "best_found";
        /**
         * @description The type of move that the board takes now.
         * @enum {string}
         */
        TicTacToeMode: "place" | "slide";
        TicTacToeMove: components["schemas"]["TicTacToeMovePlace"] | components["schemas"]["TicTacToeMoveSlide"];
        /** @description Marks an empty cell. */
        TicTacToeMovePlace: {
            /** @enum {string} */
            type: "place";
            x: number;
            y: number;
        };
        /** @description Moves the piece on this cell into the empty one. */
        TicTacToeMoveSlide: {
            /** @enum {string} */
            type: "slide";
            x: number;
            y: number;
        };
        TicTacToeNewGame: {
            /** @description The names or ids of those to keep a seat for. */
            invite?: string[] | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "tictactoe";
            options?: components["schemas"]["TicTacToeRequest"] | null;
            /** @description Whether the lobby lists it. */
            public?: boolean | null;
        };
        /** @description A size, a win length and a variant that fit together. */
        TicTacToeOptions: {
            clock?: components["schemas"]["Clock"] | null;
            first: components["schemas"]["First"];
            level: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The time for each move. By default it is 60 against `anyone`, and otherwise unlimited.
             */
            moveSeconds: number | null;
            opponent: components["schemas"]["Opponent"];
            /** @description The number of seats. By default it is the least that the game takes. */
            players: number;
            /** @description By default 3. The slide variant goes up to 9. */
            size: number;
            variant: components["schemas"]["TicTacToeVariant"];
            /** @description At most `size`; by default the smaller of `size` and 5. In the slide variant it is `size`. */
            winLength: number;
        };
        /** @description A size, a win length and a variant that fit together. */
        TicTacToeRequest: {
            clock?: components["schemas"]["Clock"] | null;
            first?: components["schemas"]["First"] | null;
            level?: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The time for each move. By default it is 60 against `anyone`, and otherwise unlimited.
             */
            moveSeconds?: number | null;
            opponent?: components["schemas"]["Opponent"] | null;
            players?: number | null;
            size?: number | null;
            variant?: components["schemas"]["TicTacToeVariant"] | null;
            winLength?: number | null;
        };
        /** @description A tic-tac-toe board. Seat 0 is x. */
        TicTacToeState: {
            /** @description Exactly the moves that the seat to move may send, besides `resign`. */
            legalMoves: components["schemas"]["TicTacToeMove"][];
            mode: components["schemas"]["TicTacToeMode"];
            /** @description One string a row, of `x`, `o` and `.`. */
            rows: string[];
            /**
             * Format: int32
             * @description In the slide variant, how many more slides make a draw.
             */
            slidesLeft: number | null;
            /** @description The whole run that won, if one did. */
            winningLine: components["schemas"]["TicTacToeCell"][] | null;
        };
        /**
         * @description In `classic`, a full board is a draw. In `slide`, players place marks until one cell is left,
         *     and then slide them into it.
         * @enum {string}
         */
        TicTacToeVariant: "classic" | "slide";
        /**
         * @description `directEncounter`: points against those with the same points. `buchholz`: the opponents' points.
         *     `sonnebornBerger`: the points of the opponents beaten, and half of those drawn with. `wins`: games
         *     won, without byes.
         * @enum {string}
         */
        TieBreak: "directEncounter" | "buchholz" | "sonnebornBerger" | "wins";
        /**
         * Format: date-time
         * @description A moment, to the millisecond, written as RFC 3339.
         */
        Time: string;
        /** @description An account's finished games of one kind. Aborted games do not count. */
        Totals: {
            /** Format: int64 */
            drawn: number;
            /** Format: int64 */
            lost: number;
            /** Format: int64 */
            played: number;
            /** Format: int64 */
            won: number;
        };
        Tournament: components["schemas"]["TournamentSummary"] & {
            /** @description Only with `view=crosstable`. */
            pairings?: components["schemas"]["Pairing"][];
            /** @description Best first, or in the order of joining until it starts. */
            standings: components["schemas"]["Entrant"][];
        };
        /**
         * @description In a `roundRobin`, everyone meets everyone. In a `swiss`, each round pairs those with like points.
         * @enum {string}
         */
        TournamentFormat: "roundRobin" | "swiss";
        /** Format: uuid */
        TournamentId: string;
        /** @enum {string} */
        TournamentStatus: "open" | "running" | "finished";
        /** @description A tournament without its entrants. */
        TournamentSummary: {
            botsOnly: boolean;
            createdAt: components["schemas"]["Time"];
            /** @description Whether it was ended early, so that no more rounds begin. */
            cutShort: boolean;
            entrantCount: number;
            format: components["schemas"]["TournamentFormat"];
            /** @description How many games it will have had, with forfeits and without byes. */
            gameCount: number;
            gamesFinished: number;
            /** @description Null in a Swiss. */
            gamesPerPair: number | null;
            id: components["schemas"]["TournamentId"];
            kind: string;
            maxEntrants: number;
            name: string;
            /** @description Those of each of its games. */
            options: {
                [key: string]: unknown;
            };
            organiser: components["schemas"]["Account"] | null;
            /** @description The earliest round that is not over, while it is running. */
            round: number | null;
            /** @description Null until it starts, unless a Swiss was given a number. */
            rounds: number | null;
            status: components["schemas"]["TournamentStatus"];
            /** @description In the order in which they apply. */
            tieBreaks: components["schemas"]["TieBreak"][];
            /**
             * Format: int64
             * @description Rises with every change. Give it as `after` to wait for the next.
             */
            version: number;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    signUp: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAccount"];
            };
        };
        responses: {
            /** @description The account, signed in */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    findAccounts: {
        parameters: {
            query?: {
                /** @description The beginning of a name, in any case, or an id. Without it, every account is listed. */
                name?: string;
                /** @description In place of `name`: a user's id in your app. */
                subject?: string;
                /** @description The most items in the page. */
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Twenty by default */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: (components["schemas"]["Account"] & {
                            banned: boolean;
                            /** @description By leaderboard. */
                            scores: {
                                [key: string]: number;
                            };
                            /** @description Within a day of its last request. */
                            seenAt: components["schemas"]["Time"];
                            /** @description Its id in the operator's app, if it came from there. */
                            subject: string | null;
                            /** @description For each kind of game that it has finished. */
                            totals: {
                                [key: string]: components["schemas"]["Totals"];
                            };
                        })[];
                        /** @description The `cursor` of the next page; null on the last. */
                        next: string | null;
                    };
                };
            };
        };
    };
    makeAccount: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NamedAccount"];
            };
        };
        responses: {
            /** @description The account, signed in */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    deleteAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["AccountId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The account is gone */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    changeAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["AccountId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AccountChange"];
            };
        };
        responses: {
            /** @description The account */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ManagedAccount"];
                };
            };
        };
    };
    removeScore: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["AccountId"];
                leaderboard: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The score is gone */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    endSessions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["AccountId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description None of its tokens works */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    listScripts: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description All of them */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            /** @description The name that its errors give. */
                            file: string;
                            /** @description It changes whenever the script does. */
                            hash: string;
                            kind: string;
                            name: string;
                            /** @description Whether it comes from the folder of `--games`, which would install it again. */
                            served: boolean;
                        }[];
                        /** @description The `cursor` of the next page; null on the last. */
                        next: string | null;
                    };
                };
            };
        };
    };
    installKind: {
        parameters: {
            query?: {
                /** @description The name that the script's errors give. By default it is the kind, with `.js`. */
                file?: string;
            };
            header?: never;
            path: {
                kind: string;
            };
            cookie?: never;
        };
        /** @description One ES module, of up to 1 MB */
        requestBody: {
            content: {
                "text/javascript": string;
            };
        };
        responses: {
            /** @description The kind, which was there before */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KindInfo"];
                };
            };
            /** @description The kind, which is new */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KindInfo"];
                };
            };
        };
    };
    withdrawKind: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                kind: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is withdrawn */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    signInAppUser: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AppUser"];
            };
        };
        responses: {
            /** @description A new session */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    getStats: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The counts */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stats"];
                };
            };
        };
    };
    listLobby: {
        parameters: {
            query?: {
                /** @description `waiting`, the default, for games to join, or `playing` for games to watch. */
                status?: "waiting" | "playing";
                kind?: components["schemas"]["Kind"];
                /** @description `summary` leaves out each game's `state` and `board`. */
                view?: "full" | "summary";
                /** @description The most items in the page. */
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Twenty by default */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ListedGame"][];
                        /** @description The `cursor` of the next page; null on the last. */
                        next: string | null;
                    };
                };
            };
        };
    };
    createGame: {
        parameters: {
            query?: never;
            header?: {
                /**
                 * @description Makes a retry safe. For a day, the same key and request give the first status and the game
                 *     or tournament as it is now, with no second effect.
                 */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewGame"];
            };
        };
        responses: {
            /** @description The game */
            201: {
                headers: {
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
        };
    };
    getGame: {
        parameters: {
            query?: {
                /** @description Waits until the game's version is above this. */
                after?: number;
                /**
                 * @description With `after`: the most seconds to wait. The default and the most are 20, unless the operator
                 *     has lowered them.
                 */
                wait?: number;
                /** @description Gives the game as it stood after this many moves. */
                at?: number;
            };
            header?: never;
            path: {
                id: components["schemas"]["GameId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The game */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
        };
    };
    declineGame: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["GameId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The game */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
        };
    };
    hint: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["GameId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The best move and why */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Hint"];
                };
            };
        };
    };
    joinGame: {
        parameters: {
            query?: never;
            header?: {
                /**
                 * @description Makes a retry safe. For a day, the same key and request give the first status and the game
                 *     or tournament as it is now, with no second effect.
                 */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["GameId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The game, which is playing once every seat is filled */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
        };
    };
    listMoves: {
        parameters: {
            query?: {
                /** @description The most items in the page. */
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: components["schemas"]["GameId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A hundred by default */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["PastMove"][];
                        /** @description The `cursor` of the next page; null on the last. */
                        next: string | null;
                    };
                };
            };
        };
    };
    move: {
        parameters: {
            query?: never;
            header?: {
                /**
                 * @description Makes a retry safe. For a day, the same key and request give the first status and the game
                 *     or tournament as it is now, with no second effect.
                 */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["GameId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Moves"];
            };
        };
        responses: {
            /** @description The game, with the move stored */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
        };
    };
    rematch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["GameId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The game that an earlier call made */
            200: {
                headers: {
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
            /** @description The new game */
            201: {
                headers: {
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
        };
    };
    listKinds: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description All of them */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            /** @description Whether it takes `"opponent":"engine"`. */
                            engine: boolean;
                            /** @description Whether it gives hints, in a solo or engine game. */
                            hints: boolean;
                            /** @description What to send as `kind`. */
                            kind: string;
                            name: string;
                            /** @description The JSON Schema of each option, by name, with its `default`. */
                            options: {
                                [key: string]: unknown;
                            };
                            players: components["schemas"]["PlayerCount"];
                            /** @description The names of its rating pools. A solo game has none. */
                            pools: string[];
                            /** @description The options with which it is ranked. */
                            ranked: components["schemas"]["RankedOptions"][];
                            /** @description Whether a player's view holds less than the whole state. */
                            secrets: boolean;
                        }[];
                        /** @description The `cursor` of the next page; null on the last. */
                        next: string | null;
                    };
                };
            };
        };
    };
    getLeaderboard: {
        parameters: {
            query?: {
                /** @description The most items in the page. */
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                name: components["schemas"]["LeaderboardName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Ten by default, best first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leaderboard"];
                };
            };
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The account */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Profile"];
                };
            };
        };
    };
    deleteMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The account is gone */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    listBlocks: {
        parameters: {
            query?: {
                /** @description The most items in the page. */
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description All of them by default, the latest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            /** @description A bot is matched only with bots, and enters no leaderboard of people. */
                            bot: boolean;
                            /** @description A guest cannot sign in, and so can only use the token that it was given. */
                            guest: boolean;
                            id: components["schemas"]["AccountId"];
                            name: string;
                        }[];
                        /** @description The `cursor` of the next page; null on the last. */
                        next: string | null;
                    };
                };
            };
        };
    };
    block: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["AccountId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is blocked */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    unblock: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["AccountId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is not blocked */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    setCredentials: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewCredentials"];
            };
        };
        responses: {
            /** @description The account */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
        };
    };
    listGames: {
        parameters: {
            query?: {
                kind?: components["schemas"]["Kind"];
                status?: "waiting" | "playing" | "paused" | "finished" | "unfinished" | "myTurn" | "invited";
                /** @description `summary` leaves out each game's `state` and `board`. */
                view?: "full" | "summary";
                /** @description The most items in the page. */
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Twenty by default */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ListedGame"][];
                        /** @description The `cursor` of the next page; null on the last. */
                        next: string | null;
                    };
                };
            };
        };
    };
    listTournaments: {
        parameters: {
            query?: {
                /** @description The most items in the page. */
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Twenty by default */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            botsOnly: boolean;
                            createdAt: components["schemas"]["Time"];
                            /** @description Whether it was ended early, so that no more rounds begin. */
                            cutShort: boolean;
                            entrantCount: number;
                            format: components["schemas"]["TournamentFormat"];
                            /** @description How many games it will have had, with forfeits and without byes. */
                            gameCount: number;
                            gamesFinished: number;
                            /** @description Null in a Swiss. */
                            gamesPerPair: number | null;
                            id: components["schemas"]["TournamentId"];
                            kind: string;
                            maxEntrants: number;
                            name: string;
                            /** @description Those of each of its games. */
                            options: {
                                [key: string]: unknown;
                            };
                            organiser: components["schemas"]["Account"] | null;
                            /** @description The earliest round that is not over, while it is running. */
                            round: number | null;
                            /** @description Null until it starts, unless a Swiss was given a number. */
                            rounds: number | null;
                            status: components["schemas"]["TournamentStatus"];
                            /** @description In the order in which they apply. */
                            tieBreaks: components["schemas"]["TieBreak"][];
                            /**
                             * Format: int64
                             * @description Rises with every change. Give it as `after` to wait for the next.
                             */
                            version: number;
                        }[];
                        /** @description The `cursor` of the next page; null on the last. */
                        next: string | null;
                    };
                };
            };
        };
    };
    listTurns: {
        parameters: {
            query?: {
                /** @description The most seconds to wait. The default and the most are 20, unless the operator has lowered them. */
                wait?: number;
                kind?: components["schemas"]["Kind"];
                /** @description `summary` leaves out each game's `state` and `board`. */
                view?: "full" | "summary";
                /** @description The most items in the page. */
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A hundred by default */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ListedGame"][];
                        /** @description The `cursor` of the next page; null on the last. */
                        next: string | null;
                    };
                };
            };
        };
    };
    findPlayer: {
        parameters: {
            query: {
                /** @description As it is typed to sign in. A guest is found only by its id. */
                name: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The profile */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Profile"];
                };
            };
        };
    };
    getPlayer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["AccountId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The profile */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Profile"];
                };
            };
        };
    };
    getServer: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The server */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Server"];
                };
            };
        };
    };
    signIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Credentials"];
            };
        };
        responses: {
            /** @description A new session */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    signOut: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The token is dead */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    createTournament: {
        parameters: {
            query?: never;
            header?: {
                /**
                 * @description Makes a retry safe. For a day, the same key and request give the first status and the game
                 *     or tournament as it is now, with no second effect.
                 */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTournament"];
            };
        };
        responses: {
            /** @description The tournament */
            201: {
                headers: {
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
        };
    };
    getTournament: {
        parameters: {
            query?: {
                /** @description `crosstable` adds the `pairings`. */
                view?: "standings" | "crosstable";
                /** @description Waits until the tournament's version is above this. */
                after?: number;
                /**
                 * @description With `after`: the most seconds to wait. The default and the most are 20, unless the operator
                 *     has lowered them.
                 */
                wait?: number;
            };
            header?: never;
            path: {
                id: components["schemas"]["TournamentId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The tournament */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
        };
    };
    endTournament: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["TournamentId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The tournament */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
        };
    };
    removeEntrant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["TournamentId"];
                accountId: components["schemas"]["AccountId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The tournament */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
        };
    };
    listTournamentGames: {
        parameters: {
            query?: {
                /** @description `summary` leaves out each game's `state` and `board`. */
                view?: "full" | "summary";
                /** @description The most items in the page. */
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: components["schemas"]["TournamentId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Twenty by default */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ListedGame"][];
                        /** @description The `cursor` of the next page; null on the last. */
                        next: string | null;
                    };
                };
            };
        };
    };
    getTournamentGame: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["TournamentId"];
                /** @description The pairing's number */
                number: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The game */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
        };
    };
    joinTournament: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["TournamentId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The tournament */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
        };
    };
    leaveTournament: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["TournamentId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The tournament */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
        };
    };
    getStandingsFile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["TournamentId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A line for each entrant */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
        };
    };
    startTournament: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["TournamentId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The tournament */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tournament"];
                };
            };
        };
    };
    alive: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
        };
    };
    ready: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It does */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
        };
    };
    refereeSend: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RefereeMessage"];
            };
        };
        responses: {
            /** @description The game with the referee's move, or the verdict */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RefereeReply"];
                };
            };
        };
    };
    refereeReport: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                sha1: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The report */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RefereeReport"];
                };
            };
        };
    };
}
