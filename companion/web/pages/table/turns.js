// A turn played with the page's pieces: walking, reaching a token, taking equipment and rolling.

import { toast } from "../common/dialogs.js";
import { t } from "../common/words.js";
import * as board from "./cardboard.js";
import { canScan, clearTyping, layOnReader, rollDice } from "./drawing.js";
import { loneOk, say, type } from "./hand.js";
import { now, playerUp, plays } from "./now.js";

export const isTurn = () =>
  ["turn", "target", "board"].includes(now.asking?.screen) && now.view.state.phase === "turn";

/** What the event needs that nobody at it holds. */
export function lacking(event) {
  const { players, needs_enforced } = now.view.game;
  const atHand = [playerUp().seat, ...event.working].flatMap((seat) => players[seat - 1].gear);
  return needs_enforced ? event.needs.filter((item) => !atHand.includes(item)) : [];
}

function canWorkOn(event) {
  const { players, gear } = now.view.game;
  const spare = (item) =>
    players.filter((player) => player.gear.includes(item)).length < gear[item];
  return (
    (plays("together") || event.working.every((seat) => seat === playerUp().seat)) &&
    lacking(event).every(spare)
  );
}

/** The event that the player who is up would take, or roll on, without walking. */
export function target() {
  const open = board.tokens().filter(canWorkOn);
  const underfoot = open.filter((event) => board.here() !== null && event.field === board.here());
  const near = open.filter(
    (event) => underfoot.includes(event) || board.reach().includes(event.field),
  );
  const among = now.view.map && (board.hasWalked() || now.view.game.follows_pawns) ? near : open;
  const find = (number) => among.find((event) => event.event === number);
  return (
    find(board.picked()) ??
    find(plays("difficulty") ? now.asking.event : null) ??
    underfoot[0] ??
    null
  );
}

/** The token that is most worth walking to: near, old, red, and with nobody on it. */
export function goal() {
  const ways = board.ways(true);
  const far = (event) => (now.view.map ? (ways.get(event.field)?.length ?? 20) : 0);
  const cost = (event) =>
    far(event) + 2 * event.working.length - (event.age ?? 0) - (event.colour === "red");
  return (
    board
      .tokens()
      .filter(canWorkOn)
      .sort((a, b) => cost(a) - cost(b))[0] ?? null
  );
}

async function backToTurn() {
  await clearTyping();
  if (now.asking.screen !== "turn") await type("back");
}

export async function endTurn() {
  await backToTurn();
  // A player with nothing to do lets go of their equipment, or others could wait for it for ever.
  if (!goal()) for (const item of playerUp().gear) await say(`unequip ${item}`);
  await loneOk();
}

export async function takeEquipment(event) {
  for (const item of lacking(event)) {
    const { gear } = playerUp();
    if (gear.length >= now.view.game.carry)
      await say(`unequip ${gear.find((held) => !event.needs.includes(held)) ?? gear[0]}`);
    await say(`equip ${item}`);
  }
}

/** Lays a token on the reader. One with no tag is typed, unless it is to get a `sticker`. */
export async function reachToken(event, { sticker = false } = {}) {
  if (isTurn()) {
    await backToTurn();
    const { game } = now.view;
    if (!game.follows_pawns && event.field) board.putPawn(playerUp().seat, event.field, true);
    board.pick(sticker || canScan(event.event) ? null : event.event);
  }
  if (sticker || canScan(event.event)) await layOnReader(event.event);
  else if (isTurn() && !plays("difficulty")) await type(event.event, "ok");
}

export async function roll() {
  await backToTurn();
  const event = target()?.event ?? board.picked() ?? now.asking.event;
  if (event === null) return toast(t("First go to a token: tap one."));
  const [pips] = await rollDice(1);
  await (event === now.asking.event ? type(pips, "ok") : type(pips, event, "ok"));
}

async function enterMove(field) {
  await clearTyping();
  if (now.asking.screen === "green") await type(board.greenDie(), "ok");
  if (now.asking.screen === "move") await type(field, "ok");
}

export const isMoving = () => ["green", "move"].includes(now.asking?.screen);

export async function walkTo(field) {
  if (isMoving()) return enterMove(field);
  if (field === board.here()) return;
  await backToTurn();
  if (now.view.game.follows_pawns) return type(0).then(() => enterMove(field));
  if (!board.reach().includes(field))
    return toast(t("Field {field} is out of reach this turn.", { field }), { bad: true });
  board.putPawn(playerUp().seat, field, true);
  if (!board.tokens().some((event) => event.field === field)) return loneOk();
  const event = target();
  if (event && lacking(event).length === 0) await reachToken(event);
}

/** As far as this turn's move goes. */
export async function walkTowards(event) {
  const way = board.ways().get(event.field) ?? board.ways(true).get(event.field) ?? [];
  const field = way.filter((step) => board.reach().includes(step)).pop();
  return field === undefined ? reachToken(event) : walkTo(field);
}

/** Moves a piece by hand, outside the rules. The console is told if it keeps track of that piece. */
export async function movePiece({ seat, event }, field) {
  const { game } = now.view;
  if (seat)
    return game.follows_pawns ? say(`set pawn ${seat} ${field}`) : board.putPawn(seat, field);
  const told = game.events.some(
    (each) => each.event === event && (each.field !== null || game.follows_pawns),
  );
  return told ? say(`set field ${event} ${field}`) : board.putToken(event, field);
}
