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
    "/api/v1/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create a game, or find one
         * @description Against `anyone`, this takes the seat in another account's waiting game with the same options,
         *     or else waits. Read a waiting game with your token at least every 45 s, or it is aborted.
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
        /** Take the free seat */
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
        /** A game's moves, oldest first */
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
         * @description The new game has the same options and swapped seats, and is kept for the same two players.
         *     The first call sets `rematchId` on the old game, and the opponent's starts the new one.
         *     It is safe to repeat, and after an offer was withdrawn by resigning, it makes a new one. A rematch
         *     between two accounts is not ranked.
         */
        post: operations["rematch"];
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
        /** Your account and its totals */
        get: operations["getMe"];
        put?: never;
        post?: never;
        /**
         * Delete your account
         * @description Its name and sessions go at once. Running games are resigned, rankings and solo games are
         *     removed, and opponents see a deleted player.
         */
        delete: operations["deleteMe"];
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
            id: components["schemas"]["AccountId"];
            name: string;
            /** @description A guest has no password, and so can only use the token that it was given. */
            guest: boolean;
        };
        /** Format: uuid */
        AccountId: string;
        /** @description The best move and why. */
        Advice: (components["schemas"]["TicTacToeHint"] & {
            /** @enum {string} */
            kind: "tictactoe";
        }) | (components["schemas"]["MinesweeperHint"] & {
            /** @enum {string} */
            kind: "minesweeper";
        });
        /** @description A column and a row, from 0 at the top left. */
        Cell: {
            x: number;
            y: number;
        };
        Credentials: {
            name: string;
            /** Format: password */
            password: string;
        };
        /**
         * @description Who starts, as the game's creator sees it.
         * @enum {string}
         */
        First: "me" | "opponent" | "random";
        Game: components["schemas"]["GameBoard"] & {
            id: components["schemas"]["GameId"];
            /**
             * Format: int64
             * @description Rises with every change. Give it as `after` to wait for the next.
             */
            version: number;
            status: components["schemas"]["GameStatus"];
            /** @description Whether the result counts for a leaderboard. */
            ranked: boolean;
            createdAt: components["schemas"]["Time"];
            /** @description The server's time, against which to read `deadline`. */
            now: components["schemas"]["Time"];
            /** Format: int32 */
            moveCount: number;
            /** @description The filled seats, in order. */
            players: components["schemas"]["Player"][];
            /**
             * Format: int32
             * @description The seat to move; null unless the status is `playing`.
             */
            turn: number | null;
            deadline: components["schemas"]["Time"] | null;
            /**
             * Format: int64
             * @description The playing time so far. In Minesweeper it runs from the first reveal, and stops for pauses.
             */
            elapsedMs: number;
            result: components["schemas"]["GameResult"] | null;
            rematchId: components["schemas"]["GameId"] | null;
            reservedFor: components["schemas"]["AccountId"] | null;
        };
        /** @description The part of a game that depends on its kind. */
        GameBoard: {
            options: components["schemas"]["TicTacToeOptions"];
            state: components["schemas"]["TicTacToeState"];
            /** @enum {string} */
            kind: "tictactoe";
        } | {
            options: components["schemas"]["MinesweeperOptions"];
            state: components["schemas"]["MinesweeperState"];
            /** @enum {string} */
            kind: "minesweeper";
        };
        /** Format: uuid */
        GameId: string;
        GameMove: components["schemas"]["TicTacToeMove"] | components["schemas"]["MinesweeperMove"];
        /**
         * @description `loss` is for solo games, and `aborted` for games that never started.
         * @enum {string}
         */
        GameOutcome: "win" | "loss" | "draw" | "aborted";
        GameResult: {
            outcome: components["schemas"]["GameOutcome"];
            /**
             * Format: int32
             * @description The seat that won.
             */
            winner: number | null;
            reason: components["schemas"]["Reason"];
        };
        /** @enum {string} */
        GameStatus: "waiting" | "playing" | "paused" | "finished";
        Hint: components["schemas"]["Advice"] & {
            /**
             * Format: int64
             * @description The version of the game that the hint is for.
             */
            version: number;
        };
        Leaderboard: {
            items: {
                /** @description From 1; null beyond 100. Of equal scores, the older account comes first. */
                rank: number | null;
                name: string;
                guest: boolean;
                /**
                 * Format: int64
                 * @description Wins in tic-tac-toe, and the best time in milliseconds in Minesweeper.
                 */
                score: number;
            }[];
            /** @description The `cursor` of the next page; null on the last. */
            next: string | null;
        } & {
            me: components["schemas"]["Standing"] | null;
        };
        /**
         * @description How well the engine plays.
         * @enum {string}
         */
        Level: "easy" | "medium" | "best";
        /** @description `resign` is taken in or out of turn, and aborts a waiting game. Only solo games can pause. */
        MatchMove: {
            /** @enum {string} */
            type: "resign";
        } | {
            /** @enum {string} */
            type: "pause";
        } | {
            /** @enum {string} */
            type: "resume";
        };
        /** @description The best move, and why. */
        MinesweeperHint: {
            /** @description A `reveal`, or a `clear` when a red flag guards the cell to reveal. */
            move: components["schemas"]["MinesweeperMove"];
            reason: components["schemas"]["MinesweeperHintReason"];
            /** @description The reason as one sentence, with cells written as (x, y). */
            explanation: string;
            /**
             * @description False when the position was too tangled to count, so that `chances` are estimates.
             *     A chance of 0 or 1 is certain even then.
             */
            exact: boolean;
            /**
             * @description Each covered cell's chance of being a mine, to six decimal places, as `chances[y][x]`.
             *     An open cell has null. The player's flags play no part.
             */
            chances: (number | null)[][];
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
        /** @description A move on the cell in column `x` and row `y`, both from 0. Marks are set, not toggled. */
        MinesweeperMove: {
            x: number;
            y: number;
            /** @enum {string} */
            type: "reveal";
        } | {
            x: number;
            y: number;
            /** @enum {string} */
            type: "chord";
        } | {
            x: number;
            y: number;
            /** @enum {string} */
            type: "flag";
        } | {
            x: number;
            y: number;
            /** @enum {string} */
            type: "question";
        } | {
            x: number;
            y: number;
            /** @enum {string} */
            type: "clear";
        };
        /** @description The board of a game, with every default filled in. */
        MinesweeperOptions: {
            /** @description The number of columns. */
            width: number;
            /** @description The number of rows. */
            height: number;
            /** @description The number of mines, which is below the number of cells. */
            mines: number;
        } & {
            preset: components["schemas"]["MinesweeperPreset"] | null;
            /** @description Whether deduction alone can clear the board. */
            noGuess: boolean;
        };
        /**
         * @description A standard board: `beginner` is 9×9 with 10 mines, `intermediate` 16×16 with 40, and `expert`
         *     30 wide and 16 high with 99. Only these are ranked.
         * @enum {string}
         */
        MinesweeperPreset: "beginner" | "intermediate" | "expert";
        /**
         * @description The board to play: a `preset`, or all of `width`, `height` and `mines`. With neither, it is
         *     `beginner`. A game's `options` are a valid request too.
         */
        MinesweeperRequest: {
            preset?: components["schemas"]["MinesweeperPreset"] | null;
            /** @description The number of columns. */
            width?: number | null;
            /** @description The number of rows. */
            height?: number | null;
            /** @description The number of mines, which must be below the number of cells. */
            mines?: number | null;
            /**
             * @description Asks for a board that deduction alone can clear. Both sides must then be 5 or more, and at
             *     most 40% of the cells mines. The default is false.
             */
            noGuess?: boolean | null;
        };
        /** @description The board as the player sees it. */
        MinesweeperState: {
            /**
             * @description The rows from the top: `#` covered, `F` red flag, `?` question mark, `0` to `8` open.
             *     Once finished, `*` is a mine with no flag, `X` the one that went off, and `!` a wrong flag.
             *     While paused, every cell is `#`.
             */
            rows: string[];
            /**
             * Format: int64
             * @description The mines less the red flags, which may be negative. While paused, all the mines.
             */
            remainingMines: number;
            statistics: components["schemas"]["MinesweeperStatistics"] | null;
        };
        /** @description The measures of a finished game. The rates are rounded to three decimal places. */
        MinesweeperStatistics: {
            /**
             * Format: int32
             * @description The board's 3BV: the fewest reveals that clear it. 0 if the game ended before the first.
             */
            threeBv: number;
            /**
             * Format: int32
             * @description The part of the 3BV that was cleared, which after a win is all of it.
             */
            solvedThreeBv: number;
            /**
             * Format: double
             * @description `solvedThreeBv` for each second of play, or null if no time passed.
             */
            threeBvPerSecond: number | null;
            /**
             * Format: int32
             * @description The reveals, chords and marks that had an effect.
             */
            clicks: number;
            /**
             * Format: double
             * @description `solvedThreeBv` for each click, or null if there was none. Chords can take it above 1.
             */
            efficiency: number | null;
        };
        /**
         * @description The type of move that the board takes now.
         * @enum {string}
         */
        Mode: "place" | "slide";
        /** @description A move of the game's kind, or one that every game takes. */
        Move: components["schemas"]["GameMove"] | components["schemas"]["MatchMove"];
        Moves: (components["schemas"]["Move"] | {
            moves: components["schemas"]["Move"][];
        }) & {
            /** Format: int64 */
            version?: number;
        };
        /** @description A name and a password, or neither for a guest. */
        NewAccount: {
            /** @description In any script. It is unique regardless of case and Unicode normal form. */
            name?: string | null;
            /** Format: password */
            password?: string | null;
        };
        /** @description A guest gives `name` and `password`. Anyone else gives `currentPassword`, and either or both. */
        NewCredentials: {
            name?: string | null;
            /** Format: password */
            password?: string | null;
            /** Format: password */
            currentPassword?: string | null;
        };
        /** @description A game to create. Options that are left out take their defaults. */
        NewGame: {
            options?: components["schemas"]["TicTacToeRequest"] | null;
            /** @enum {string} */
            kind: "tictactoe";
        } | {
            options?: components["schemas"]["MinesweeperRequest"] | null;
            /** @enum {string} */
            kind: "minesweeper";
        };
        /**
         * @description Who takes the other seat: the first account to join by id (`invite`), another account that
         *     asks for the same options (`anyone`), or the `engine`.
         * @enum {string}
         */
        Opponent: "invite" | "anyone" | "engine";
        Player: {
            /** Format: int32 */
            seat: number;
            id: components["schemas"]["AccountId"] | null;
            name: string;
            guest: boolean;
            engine: boolean;
            deleted: boolean;
        };
        /** @description An error, as RFC 9457 has it. */
        Problem: {
            /** @description The name of the HTTP status. */
            title: string;
            /** Format: int32 */
            status: number;
            code: components["schemas"]["ProblemCode"];
            /** @description The cause, for people to read. */
            detail: string;
            /** @description With `unfinished_game`: that game. */
            gameId?: components["schemas"]["GameId"];
        };
        /**
         * @description What went wrong, for programs to act on. A code keeps its meaning and its status.
         * @enum {string}
         */
        ProblemCode: "malformed" | "off_board" | "unauthenticated" | "bad_credentials" | "foreign_origin" | "not_a_player" | "wrong_password" | "unknown_route" | "unknown_game" | "unknown_leaderboard" | "method_not_allowed" | "request_timeout" | "name_taken" | "unfinished_game" | "already_seated" | "seat_reserved" | "stale_version" | "move_limit" | "game_not_over" | "no_opponent" | "no_hints" | "game_full" | "not_started" | "game_over" | "game_paused" | "cannot_pause" | "not_your_turn" | "cell_taken" | "wrong_mode" | "not_your_piece" | "not_adjacent" | "body_too_large" | "key_reused" | "too_many_attempts" | "too_many_requests" | "internal" | "unavailable";
        Profile: components["schemas"]["Account"] & {
            /** @description For each kind of game. */
            totals: {
                [key: string]: components["schemas"]["Totals"];
            };
        };
        /**
         * @description Why a game ended.
         *
         *     `line`: enough marks in a row. `board_full`: no cell is left. `blocked`: the loser had no slide.
         *     `slide_limit`: too many slides. `cleared`: every safe cell is open. `mine`: one went off.
         *     `resigned`: a player gave up. `timeout`: a move's deadline passed. `abandoned`: the owner of a
         *     waiting game left.
         * @enum {string}
         */
        Reason: "line" | "board_full" | "blocked" | "slide_limit" | "cleared" | "mine" | "resigned" | "timeout" | "abandoned";
        RefereeError: {
            error: string;
        };
        /** @description `sha1` alone starts a game. With `game_state` it is a move, and with `cannot_lose` a question. */
        RefereeMessage: {
            /** @description The bot's name for itself. */
            sha1: string;
            /** @description The cells played so far, numbered row by row from 0, ending with the bot's move. */
            game_state?: number[];
            /** @description Always null. */
            cannot_lose?: Record<string, never> | null;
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
            cannotLose: boolean;
            /**
             * Format: int64
             * @description Games started.
             */
            games: number;
            positionsAnswered: number;
            /** @description Positions that the answers so far lead to, and that have no answer yet. */
            positionsLeft: number;
            /** @description The moves up to the latest answer that allowed a forced loss. */
            losingGame: number[] | null;
            /**
             * Format: int64
             * @description Games replaced by a new one before their last move was sent.
             */
            abandonedGames: number;
            /**
             * Format: int64
             * @description Messages that did not extend the referee's last reply by one move, and so did not count.
             */
            practiceMessages: number;
            certifiedAt: components["schemas"]["Time"] | null;
            /**
             * Format: int64
             * @description How many answers have allowed a forced loss.
             */
            wipes: number;
        };
        Session: {
            /** @description For `Authorization: Bearer <token>`. It is shown only here, and dies after 90 idle days. */
            token: string;
            account: components["schemas"]["Account"];
        };
        Standing: {
            /** @description From 1; null beyond 100. Of equal scores, the older account comes first. */
            rank: number | null;
            name: string;
            guest: boolean;
            /**
             * Format: int64
             * @description Wins in tic-tac-toe, and the best time in milliseconds in Minesweeper.
             */
            score: number;
        };
        /** @description The engine's move for the side to play, and why. */
        TicTacToeHint: {
            /** @description The move, ready to be sent back as it is. */
            move: components["schemas"]["TicTacToeMove"];
            reason: components["schemas"]["TicTacToeHintReason"];
            /** @description The reason as one sentence for the player. */
            explanation: string;
            /** @description Whether it is proven that no other move leads to a better result. */
            exact: boolean;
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
        /** @description A tic-tac-toe move. `x` is the column and `y` the row, from 0. */
        TicTacToeMove: {
            x: number;
            y: number;
            /** @enum {string} */
            type: "place";
        } | {
            x: number;
            y: number;
            /** @enum {string} */
            type: "slide";
        };
        /** @description The options of a tic-tac-toe game, with their defaults filled in. */
        TicTacToeOptions: {
            size: number;
            winLength: number;
            variant: components["schemas"]["Variant"];
        } & {
            opponent: components["schemas"]["Opponent"];
            level: components["schemas"]["Level"] | null;
            first: components["schemas"]["First"];
            /** Format: int32 */
            moveSeconds: number | null;
        };
        /** @description The options of a new tic-tac-toe game. */
        TicTacToeRequest: {
            /** @description By default 3. The slide variant goes up to 9. */
            size?: number | null;
            /** @description At most `size`; by default the smaller of `size` and 5. In the slide variant it is `size`. */
            winLength?: number | null;
            variant?: components["schemas"]["Variant"] | null;
            opponent?: components["schemas"]["Opponent"] | null;
            level?: components["schemas"]["Level"] | null;
            first?: components["schemas"]["First"] | null;
            /**
             * Format: int32
             * @description The time for each move. By default 60 against `anyone`, and otherwise no limit.
             */
            moveSeconds?: number | null;
        };
        /** @description A tic-tac-toe board. Seat 0 is x. */
        TicTacToeState: {
            /** @description One string a row, of `x`, `o` and `.`. */
            rows: string[];
            mode: components["schemas"]["Mode"];
            /** @description Exactly the moves that the seat to move may send, besides `resign`. */
            legalMoves: components["schemas"]["TicTacToeMove"][];
            /** @description The whole run that won, if one did. */
            winningLine: components["schemas"]["Cell"][] | null;
            /**
             * Format: int32
             * @description In the slide variant, how many more slides make a draw.
             */
            slidesLeft: number | null;
        };
        /**
         * Format: date-time
         * @description A moment, to the millisecond, written as RFC 3339.
         */
        Time: string;
        /** @description An account's finished games of one kind. Aborted games do not count. */
        Totals: {
            /** Format: int64 */
            played: number;
            /** Format: int64 */
            won: number;
            /** Format: int64 */
            lost: number;
            /** Format: int64 */
            drawn: number;
        };
        /**
         * @description In `classic`, a full board is a draw. In `slide`, players place marks until one cell is left,
         *     and then slide them into it.
         * @enum {string}
         */
        Variant: "classic" | "slide";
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
    createGame: {
        parameters: {
            query?: never;
            header?: {
                /**
                 * @description Makes a retry safe. For a day, the same key and request give the first status and the game
                 *     as it is now, with no second effect.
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
                 *     as it is now, with no second effect.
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
            /** @description The game, now playing */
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
                        items: {
                            /**
                             * Format: int32
                             * @description From 1. Give it as `at` to see the game after this move.
                             */
                            number: number;
                            /** Format: int32 */
                            seat: number;
                            at: components["schemas"]["Time"];
                            move: components["schemas"]["Move"];
                        }[];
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
                 *     as it is now, with no second effect.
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
                name: "tictactoe" | "minesweeper-beginner" | "minesweeper-intermediate" | "minesweeper-expert" | "minesweeper-beginner-noguess" | "minesweeper-intermediate-noguess" | "minesweeper-expert-noguess";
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
                kind?: "tictactoe" | "minesweeper";
                status?: "waiting" | "playing" | "paused" | "finished" | "unfinished";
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
                        items: (components["schemas"]["GameBoard"] & {
                            id: components["schemas"]["GameId"];
                            /**
                             * Format: int64
                             * @description Rises with every change. Give it as `after` to wait for the next.
                             */
                            version: number;
                            status: components["schemas"]["GameStatus"];
                            /** @description Whether the result counts for a leaderboard. */
                            ranked: boolean;
                            createdAt: components["schemas"]["Time"];
                            /** @description The server's time, against which to read `deadline`. */
                            now: components["schemas"]["Time"];
                            /** Format: int32 */
                            moveCount: number;
                            /** @description The filled seats, in order. */
                            players: components["schemas"]["Player"][];
                            /**
                             * Format: int32
                             * @description The seat to move; null unless the status is `playing`.
                             */
                            turn: number | null;
                            deadline: components["schemas"]["Time"] | null;
                            /**
                             * Format: int64
                             * @description The playing time so far. In Minesweeper it runs from the first reveal, and stops for pauses.
                             */
                            elapsedMs: number;
                            result: components["schemas"]["GameResult"] | null;
                            rematchId: components["schemas"]["GameId"] | null;
                            reservedFor: components["schemas"]["AccountId"] | null;
                        })[];
                        /** @description The `cursor` of the next page; null on the last. */
                        next: string | null;
                    };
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
