// The head ranger's orders (rule 15): a target, a route and equipment for each player.

import { el } from "../common/dom.js";
import { mapView } from "../common/map.js";
import { eventName, playerLabel, playerName } from "../common/pieces.js";
import { openEvents } from "../common/rules.js";
import { itemNames, orderInWords } from "../common/telling.js";
import { t } from "../common/words.js";
import { badge, eventFacts, mostUrgent } from "./events.js";
import { ask, button, choiceField, play, textField } from "./forms.js";

/** Typed as numbers, or tapped on the map. Tapping the last field again takes it back. */
function routeField(view, player, target) {
  const field = textField(t("Route: the fields to pass"), player.order?.route.join(" "), {
    pattern: "[^0-9]*([1-9][0-9]?([^0-9]+|$))*",
    placeholder: "12 19 26",
    maxlength: 200,
  });
  const route = () => (field.value().match(/\d+/g) ?? []).map(Number);
  if (!view.map) return { node: field.node, route, draw() {} };

  function onField(number) {
    field.input.value = (
      route().slice(-1)[0] === number ? route().slice(0, -1) : [...route(), number]
    ).join(" ");
    draw();
  }
  const map = mapView({ onField });
  function draw() {
    const { events, players } = view.game;
    map.show({
      map: view.map,
      events,
      players,
      up: player.seat,
      target: Number(target.value()),
      route: [player.pawn, ...route()],
      reach: route(),
    });
  }
  draw();
  // The text field does the same for a keyboard, without a stop at every field of the map.
  for (const node of map.node.querySelectorAll("[tabindex]")) node.setAttribute("tabindex", -1);
  return { node: [field.node, map.node], route, draw };
}

function giveOrder(view, player) {
  const { game } = view;
  const label = (event) => [
    badge(event),
    el("span", {}, eventName(event), el("small", {}, eventFacts(view, event))),
  ];
  const targets = [
    ...mostUrgent(openEvents(game)).map((event) => [event.event, label(event)]),
    ["", t("No target")],
  ];
  const target = choiceField(t("Target"), targets, player.order?.target);
  const items = Object.keys(game.gear).map((item) => [item, itemNames(view, [item])]);
  const gear = choiceField(t("Equipment to take"), items, player.order?.gear ?? [], { many: true });
  const way = routeField(view, player, target);
  target.node.classList.add("targets");

  function lines() {
    const parts = { target: target.value(), via: way.route().join(" "), with: gear.value() };
    return [
      [
        "order",
        player.seat,
        ...Object.entries(parts)
          .filter(([, value]) => value)
          .flat(),
      ].join(" "),
    ];
  }

  const content = el(
    "div",
    { class: "order-form", oninput: way.draw },
    target.node,
    way.node,
    items.length > 0 && gear.node,
  );
  return ask(t("Order: {name}", { name: playerName(player) }), content, lines, {
    accept: t("Give the order"),
    anyTurn: true,
  });
}

function playerCard(view, player) {
  const { game, state } = view;
  const busy = game.events.find((event) => event.working.includes(player.seat));
  const facts = [
    busy && t("Working on: {event}", { event: eventName(busy) }),
    player.pawn && t("Field {field}", { field: player.pawn }),
    player.gear.length > 0 && t("Carries: {items}", { items: itemNames(view, player.gear) }),
  ];
  return el(
    "section",
    {
      class: ["card", player.seat === state.player && "up"],
      "data-seat": player.seat,
      "aria-label": playerName(player),
    },
    el(
      "h3",
      {},
      playerLabel(player),
      el(
        "small",
        {},
        game.quota &&
          t("{held} of {quota} cards", { held: player.cards.length, quota: game.quota }),
      ),
    ),
    el("p", { class: "faint" }, facts.filter(Boolean).join(" · ")),
    el(
      "p",
      { class: player.order ? "order" : "faint" },
      player.order ? orderInWords(view, player.order) : t("No order"),
    ),
    el(
      "div",
      { class: "row" },
      button(
        `order-${player.seat}`,
        player.order ? t("Change the order") : t("Give an order"),
        () => giveOrder(view, player),
        { class: "primary", disabled: Boolean(state.end) },
      ),
      player.order &&
        !state.end &&
        button(`withdraw-${player.seat}`, t("Withdraw"), () =>
          play(`order ${player.seat}`, view.version),
        ),
    ),
  );
}

export const ordersPanel = (view) => [
  el(
    "p",
    { class: "faint" },
    t(
      "An order shows on the console in that player's turn. It is advice: the player may still do anything.",
    ),
  ),
  el(
    "div",
    { class: "grid" },
    view.game.players.filter((player) => !player.away).map((player) => playerCard(view, player)),
  ),
];
