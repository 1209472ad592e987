// The game in sentences. They avoid the past tense, which in Czech and Polish needs a gender.

import { eventName, playerName } from "./pieces.js";
import { findEvent, plays } from "./rules.js";
import { language, N_, t, tn } from "./words.js";

export const REASONS = {
  quota: N_("Every ranger has enough cards."),
  "board-full": N_("A new event found no free slot."),
  supply: N_("The last token has left the bag."),
  "no-events": N_("No event is left to solve."),
  time: N_("Time is up."),
};

export const listed = (words) =>
  "ListFormat" in Intl ? new Intl.ListFormat(language).format(words) : words.join(", ");
export const itemNames = (view, items) =>
  items.map((item) => (Object.keys(view.items).includes(item) ? view.items[item] : item)).join(", ");

export function verdict({ outcome, winners }, players) {
  if (outcome === "won") return t("The park is in good hands!");
  if (outcome === "lost") return t("This time the game wins");
  if (outcome === "undecided") return t("The work goes on");
  const names = listed(winners.map((seat) => playerName(players[seat - 1])));
  return winners.length > 1
    ? t("A shared win: {names}", { names })
    : t("{name} wins!", { name: names });
}

export function lifeLeft(game, event) {
  if (event.dead) return t("Flipped");
  if (!plays(game, "aging")) return "";
  return event.last_round
    ? t("Last round!")
    : tn("{n} round left", "{n} rounds left", game.lifetime - event.age);
}

export function orderInWords(view, { target, route, gear }) {
  return [
    target && eventName(findEvent(view.game, target)),
    route.length > 0 && t("via {fields}", { fields: route.join(", ") }),
    gear.length > 0 && t("take: {items}", { items: itemNames(view, gear) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function lastAction(view) {
  const { game } = view;
  if (!game.last) return "";
  const [verb, first, second] = game.last.line.split(" ");
  const seat = ["order", "leave", "return"].includes(verb) ? Number(first) : game.last.seat;
  const name = playerName(game.players[seat - 1]);
  const event = eventName(findEvent(game, Number(first)));
  const item = itemNames(view, [first]);
  switch (verb) {
    case "draw":
      return t("New event: {event}", { event });
    case "place":
      return tn("{n} new token on the map", "{n} new tokens on the map", Number(first));
    case "take":
      return t("{name} solves: {event}", { name, event });
    case "roll":
      return t("{name} rolls {pips}: {event}", { name, event, pips: second });
    case "pass":
      return t("{name} walks on", { name });
    case "move":
      return t("{name} walks to field {field}", { name, field: first });
    case "equip":
      return t("{name} takes: {item}", { name, item });
    case "unequip":
      return t("{name} returns: {item}", { name, item });
    case "empty":
      return t("The bag is empty.");
    case "time":
      return t("Time is up.");
    case "order":
      return first && second
        ? t("{name} gets an order", { name })
        : t("{name} has no order now", { name });
    case "leave":
      return t("{name} leaves the table", { name });
    case "return":
      return t("{name} is back", { name });
    case "add":
      return t("Added: {event}", { event });
    case "remove":
      return t("Removed: {event}", { event });
    case "renumber":
      return t("Event {old} is now number {number}", { old: first, number: second });
    case "give":
      return t("{name} gets the card: {event}", {
        name: playerName(game.players[second - 1]),
        event,
      });
    default:
      return corrected(game);
  }
}

const COUNTS = ["player", "turn", "bag", "due"];
const SET = {
  player: N_("Whose turn"),
  turn: N_("Turn of the round"),
  bag: N_("Tokens in the bag"),
  due: N_("Tokens to draw now"),
  pawn: N_("Pawn's field"),
  points: N_("Points left"),
  age: N_("Quarter turns"),
  difficulty: N_("Difficulty"),
  colour: N_("Colour"),
  needs: N_("Needs"),
  field: N_("Field"),
  slot: N_("Slot"),
};

function corrected(game) {
  const [, fact, subject] = game.last.line.split(" ");
  const what = t(SET[fact] ?? fact);
  if (COUNTS.includes(fact)) return t("Corrected: {what}", { what });
  const whose =
    fact === "pawn"
      ? playerName(game.players[subject - 1])
      : eventName(findEvent(game, Number(subject)));
  return t("Corrected: {what}", { what: `${what} (${whose})` });
}
