// Where the pieces lie. The page keeps what the console is never told, as a real board would.

import { stored } from "../common/dom.js";
import { fieldsOf, waysFrom } from "../common/layout.js";
import { chance, gameKey, order, shuffled, unnamed } from "./bag.js";
import { change, hasPieces, now, playerUp, plays } from "./now.js";

const PLAIN_REACH = 3;
const GREEN_FACES = [1, 2, 2, 3, 3, 4]; // ours: the real die's faces are not published

const memory = stored("cardboard");
let kept = memory.get();

/** `moves` are the pawns' and `fields` the tokens'. What an undo took back is dropped. */
function book() {
  const { game, state } = now.view;
  if (kept?.game !== gameKey())
    kept = { game: gameKey(), steps: 0, moves: [], fields: {}, picked: null };
  if (game.steps < kept.steps) kept.moves = kept.moves.filter((move) => move.turn < state.turns);
  kept.steps = game.steps;
  return kept;
}

function note(edit) {
  edit(book());
  memory.set(kept);
  change();
}

/** A pawn that is `walked` has used its move for this turn. */
export function putPawn(seat, field, walked = false) {
  note(({ moves }) => moves.push({ turn: now.view.state.turns, seat, field, walked }));
}
export const putToken = (event, field) => note(({ fields }) => (fields[event] = field));
/** A target that has no tag, so that the console hears of it only with the roll. */
export const pick = (event) => note((all) => (all.picked = { turn: now.view.state.turns, event }));
export const picked = () =>
  book().picked?.turn === now.view.state.turns ? book().picked.event : null;

/** The tokens in play, each with its field if there is a map. */
export function tokens() {
  const { game, map } = now.view;
  if (!game) return [];
  const open = game.events.filter((event) => !event.dead);
  if (!hasPieces()) return open;
  const plain = {
    difficulty: null,
    colour: null,
    left: null,
    needs: [],
    working: [],
    unnamed: true,
  };
  const all = [...open, ...unnamed().map((each) => ({ ...each, ...plain }))];
  if (!map) return all;
  const fields = shuffled(
    fieldsOf(map).filter((field) => !map.starts.includes(field)),
    "fields",
  );
  const drawn = order();
  const usual = (event) =>
    fields[(drawn.includes(event) ? drawn.indexOf(event) : event) % fields.length];
  return all.map((each) => ({
    ...each,
    field: each.field ?? book().fields[each.event] ?? usual(each.event),
  }));
}

/** The players, each with its pawn's field if there is a map. */
export function players() {
  const { game, map, state } = now.view;
  if (!game || !map || !hasPieces() || game.follows_pawns) return game?.players ?? [];
  const lying = tokens();
  return game.players.map((player) => {
    const move = book().moves.filter((each) => each.seat === player.seat).pop();
    const told = player.pawn ?? lying.find((each) => each.working.includes(player.seat))?.field;
    const start = map.starts[(player.seat - 1) % map.starts.length] ?? fieldsOf(map)[0];
    return {
      ...player,
      pawn: (move?.turn === state.turns ? move.field : told) ?? move?.field ?? start,
    };
  });
}

export const here = () =>
  players().find((player) => player.seat === playerUp()?.seat)?.pawn ?? null;

export function hasWalked() {
  const { game, state } = now.view;
  return game.follows_pawns
    ? game.moved
    : book().moves.some((move) => move.turn === state.turns && move.walked);
}

/** The green die is rolled as each turn begins. */
export const greenDie = () =>
  GREEN_FACES[Math.floor(6 * chance(gameKey(), "green", now.view.state.turns))];
export const stride = () => (plays("greenDie") ? greenDie() : PLAIN_REACH);

/** The way to each field for the player who is up. A token ends a move, unless `through` them. */
export function ways(through = false) {
  if (!now.view.map || here() === null) return new Map();
  return waysFrom(now.view.map.links, here(), through ? [] : tokens().map((each) => each.field));
}

export function reach() {
  if (now.view.state.phase !== "turn" || hasWalked()) return [];
  return [...ways()]
    .filter(([, way]) => way.length > 0 && way.length <= stride())
    .map(([field]) => field);
}

/** Where a new token may go when no dice place it: away from pawns, and from tokens if it can. */
export function freeField() {
  const pawns = players().map((player) => player.pawn);
  const fields = shuffled(fieldsOf(now.view.map), now.view.game.steps).filter(
    (field) => !pawns.includes(field),
  );
  const taken = tokens().map((each) => each.field);
  return fields.find((field) => !taken.includes(field)) ?? fields[0];
}
