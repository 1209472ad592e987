// The events and their dials.

import { closeDialog, dialog } from "../common/dialogs.js";
import { el } from "../common/dom.js";
import { eventName, pawn, playerName, roman } from "../common/pieces.js";
import { plays, range } from "../common/rules.js";
import { itemNames, lifeLeft } from "../common/telling.js";
import { t, tn } from "../common/words.js";
import { addEvent, correctEvent } from "./corrections.js";
import { button, play } from "./forms.js";

export const mostUrgent = (events) =>
  [...events].sort((a, b) => b.age - a.age || a.event - b.event);
export const bySlot = (events) => [...events].sort((a, b) => a.slot - b.slot || a.event - b.event);
export const badge = (event) => el("span", { class: ["badge", event.colour] }, event.event);

export function eventFacts(view, event, { points = true } = {}) {
  return [
    points && event.left && tn("{n} point left", "{n} points left", event.left),
    lifeLeft(view.game, event),
    event.colour === "yellow" && t("optional"),
    event.field && t("Field {field}", event),
    event.needs.length > 0 && t("Needs: {items}", { items: itemNames(view, event.needs) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The die is for the player who was up when it was asked for, or for nobody. */
function askRoll(view, event) {
  const die = (pips) => {
    function onclick() {
      closeDialog();
      play(`roll ${event.event} ${pips}`, view.version);
    }
    return button(`die-${pips}`, pips, onclick);
  };
  const name = playerName(view.game.players[view.state.player - 1]);
  return dialog(
    t("What does {name} roll?", { name }),
    [el("p", {}, eventName(event)), el("div", { class: "dice" }, range(1, 6).map(die))],
    { cancel: t("Cancel") },
  );
}

function eventCard(view, event) {
  const { game, state, version } = view;
  const number = event.event;
  const turnDial = (by, sign, label) => {
    const left = event.left + by;
    return button(
      `dial${by}-${number}`,
      sign,
      () => play(`set points ${number} ${left}`, version),
      { "aria-label": label, disabled: left < 1 || left > event.difficulty },
    );
  };
  const crew = event.working.map((seat) => game.players[seat - 1]);
  const playable = state.phase === "turn" && !event.dead;
  return el(
    "section",
    {
      class: ["card event", event.dead && "dead", event.last_round && "last-round"],
      "data-event": number,
      "aria-label": eventName(event),
    },
    el(
      "h3",
      {},
      badge(event),
      el("span", {}, eventName(event)),
      crew.length > 0 &&
        el("small", { role: "img", "aria-label": crew.map(playerName).join(", ") }, crew.map(pawn)),
    ),
    el("p", { class: "faint" }, eventFacts(view, event, { points: false })),
    el(
      "div",
      { class: "row" },
      event.left && !event.dead
        ? el(
            "span",
            { class: "stepper" },
            turnDial(-1, "−", t("One point fewer")),
            el("b", {}, event.left, el("small", {}, ` / ${roman(event.difficulty)}`)),
            turnDial(1, "+", t("One point more")),
          )
        : null,
      playable &&
        (plays(game, "difficulty")
          ? button(`roll-${number}`, t("Roll"), () => askRoll(view, event))
          : button(`take-${number}`, t("Take"), () => play(`take ${number}`, version))),
      button(`correct-${number}`, t("Change"), () => correctEvent(view, event)),
    ),
  );
}

/** Cards that are out of play, each a button to its corrections. */
export const cardButtons = (view, events) =>
  el(
    "div",
    { class: "row" },
    events.map((event) =>
      button(
        `correct-${event.event}`,
        [badge(event), eventName(event)],
        () => correctEvent(view, event),
        { class: "held" },
      ),
    ),
  );

export function eventsPanel(view) {
  const { game, state } = view;
  return [
    state.unnamed > 0 &&
      el("p", {}, tn("{n} event waits on the map", "{n} events wait on the map", state.unnamed)),
    el(
      "div",
      { class: "grid" },
      bySlot(game.events).map((event) => eventCard(view, event)),
    ),
    el(
      "div",
      { class: "row" },
      button("add", t("Add an event"), () => addEvent(view)),
    ),
    game.expired.length > 0 &&
      el(
        "section",
        {},
        el("h3", {}, t("Yellow cards that have left the game")),
        cardButtons(view, game.expired),
      ),
  ];
}
