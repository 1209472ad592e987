// What to do now, in one line, with a button that does it.

import { eventName, playerName } from "../common/pieces.js";
import { N_, t, tn } from "../common/words.js";
import { inBag, tokenCount } from "./bag.js";
import { hasWalked, here, reach, stride } from "./cardboard.js";
import { answerQuestions, clearTyping, drawAll, isDrawing, isQuestion } from "./drawing.js";
import { loneOk, type } from "./hand.js";
import { itemName, now, playerUp, plays } from "./now.js";
import * as turns from "./turns.js";

const USUAL_SLOTS = 12;

const step = (text, label, gesture) => ({ text, label, gesture });
const ok = (text) => step(text, t("Press OK"), () => type("ok"));
const enter = (text, number) =>
  step(text, t("Enter {number}", { number }), () => clearTyping().then(() => type(number, "ok")));

const OK_SCREENS = {
  start: N_("Start a game on the console, or jump into one with “Try it”."),
  players: N_("How many are playing? Press a number, then OK."),
  level: N_("Choose a level with the arrows, then press OK."),
  ready: N_("All set. Press OK to begin."),
  clear: N_("The round is over. Time ran out for each event on the display."),
  confirm: N_("The console wants to be sure. OK says yes, and Back says no."),
  message: N_("Read the display, then press OK."),
  paused: N_("The game is paused. OK goes on."),
  language: N_("Choose a language with the arrows, then press OK."),
  copies: N_("Type a number, then press OK."),
  carry: N_("Type a number, then press OK."),
  "still-playing": N_("Press any button to play."),
  attract: N_("Press any button to play."),
  asleep: N_("The console is asleep. Any button wakes it."),
};

export function ending() {
  const { state, game } = now.view;
  const names = state.end.winners.map((seat) => playerName(game.players[seat - 1])).join(", ");
  if (state.end.outcome === "won") return t("You have won together!");
  if (state.end.outcome === "lost") return t("The game has beaten you this time.");
  return names ? t("The game is over. Best score: {names}.", { names }) : t("The game is over.");
}

function drawStep() {
  const due = Math.min(now.view.state.draws_due, now.view.state.bag ?? Infinity, inBag().length);
  if (due === 0) return step(t("The bag is empty."), t("Tell the console"), drawAll);
  const text = tn(
    "{n} token is due. Draw it from the bag.",
    "{n} tokens are due. Draw them from the bag.",
    due,
  );
  return step(text, tn("Draw {n} token", "Draw {n} tokens", due), drawAll);
}

function targetStep(target) {
  const names = { player: playerName(playerUp()), event: eventName(target) };
  const items = turns.lacking(target).map(itemName).join(", ");
  if (items)
    return step(t("{event} needs: {items}.", { ...names, items }), t("Take the equipment"), () =>
      turns.takeEquipment(target),
    );
  if (!plays("difficulty"))
    return step(t("{player} has reached “{event}”.", names), t("Take the token"), () =>
      turns.reachToken(target),
    );
  const text = target.last_round
    ? tn(
        "{player} is at “{event}”: {n} point to go, and it is the card's last round!",
        "{player} is at “{event}”: {n} points to go, and it is the card's last round!",
        target.left,
        names,
      )
    : tn(
        "{player} is at “{event}”: {n} point to go.",
        "{player} is at “{event}”: {n} points to go.",
        target.left,
        names,
      );
  return step(text, t("Roll the die"), turns.roll);
}

function turnStep() {
  const player = playerName(playerUp());
  const [target, goal] = [turns.isMoving() ? null : turns.target(), turns.goal()];
  if (target) return targetStep(target);
  if (!goal || (now.view.map && hasWalked())) {
    return step(
      t("{player} has nothing more to do this turn.", { player }),
      t("End the turn"),
      turns.endTurn,
    );
  }
  const label = t("Head for “{event}”", { event: eventName(goal) });
  if (here() === null || reach().length === 0 || !goal.field) {
    const go = () =>
      turns.lacking(goal).length ? turns.takeEquipment(goal) : turns.reachToken(goal);
    return step(t("{player}: tap a token to go to it.", { player }), label, go);
  }
  const text = tn(
    "{player} may walk {n} field: tap a lit one on the map.",
    "{player} may walk up to {n} fields: tap a lit one on the map.",
    stride(),
    { player },
  );
  return step(text, label, () => turns.walkTowards(goal));
}

/** `{text, label, gesture}` */
export function nextStep() {
  const { screen, typed } = now.asking;
  const playing = now.view.game !== null;
  if (screen === "slots")
    return enter(t("The console asks how many slots the board has."), USUAL_SLOTS);
  if (screen === "tokens")
    return enter(t("The console asks how many tokens are in the bag."), tokenCount());
  if (screen === "items" && !["draw", "turn"].includes(now.view.state.phase))
    return enter(t("Type a number, then press OK."), 1);
  if (playing && ["field", "dice"].includes(screen) && plays("dicePlace")) {
    return step(t("Six dice say where the token goes."), t("Roll six dice"), answerQuestions);
  }
  if (playing && isQuestion(screen))
    return step(t("The console asks about this token."), t("Answer it"), answerQuestions);
  if (typed && (isDrawing() || turns.isTurn() || turns.isMoving()))
    return ok(t("OK enters what you typed, and Back deletes it."));
  if (isDrawing()) return drawStep();
  if (turns.isTurn() || turns.isMoving()) return turnStep();
  if (screen === "ending" && now.view.state.end) return step(ending(), t("Press OK"), loneOk);
  if (Object.keys(OK_SCREENS).includes(screen)) return ok(t(OK_SCREENS[screen]));
  return step(t("The arrows move, OK chooses, and Back leaves."), t("Press Back"), () =>
    type("back"),
  );
}
