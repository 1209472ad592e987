// Drawing a token, and answering what the console then asks about it.

import { post } from "../common/api.js";
import { inBag, sticker, token } from "./bag.js";
import { freeField } from "./cardboard.js";
import { loneOk, pause, say, scan, show, type } from "./hand.js";
import { now, plays } from "./now.js";

let held = null; // the token that was last laid on the reader

export async function rollDice(count) {
  const dice = Array.from({ length: count }, () => 1 + Math.floor(6 * Math.random()));
  show("dice", dice);
  await pause(3);
  return dice;
}

/** Wakes the console, and takes back whatever has been typed. */
export async function clearTyping() {
  if (now.asking.screen === "asleep") await type("back");
  for (let left = now.asking.typed.length; left > 0 && now.asking.typed; left--) await type("back");
}

async function answerField() {
  if (plays("dicePlace"))
    return type(
      (await rollDice(6)).reduce((sum, pips) => sum + pips),
      "ok",
    );
  return now.view.map ? type(freeField(), "ok") : type("ok");
}

const ANSWERS = {
  tag: () => (held ? type(held.event, "ok") : type("back")),
  difficulty: () => type(token(now.asking.event).difficulty, "ok"),
  colour: () => type(token(now.asking.event).colour === "red" ? 1 : 2, "ok"),
  needs: () => type("ok"),
  field: answerField,
  dice: async () => type(...(await rollDice(6)), "ok"),
};

// The page makes these answers up, so the owner's box must not keep them.
const INVENTED = ["tag", "difficulty", "colour", "needs"];

export const isQuestion = (screen) => Object.keys(ANSWERS).includes(screen);

export async function answerQuestions() {
  // Each is answered once, so an answer that the console refuses is left on its screen.
  const answered = new Set();
  while (isQuestion(now.asking.screen) && !answered.has(now.asking.screen)) {
    answered.add(now.asking.screen);
    if (INVENTED.includes(now.asking.screen) && !now.view.sample) await post("/api/page/pretend");
    await clearTyping();
    await ANSWERS[now.asking.screen]();
  }
}

export async function layOnReader(event) {
  held = token(event);
  await scan(held, held.tag ?? sticker(event));
  await answerQuestions();
  held = null;
}

export const canScan = (event) =>
  token(event).tag !== null && now.view.health.reader?.status === "working";

export async function drawOne() {
  await clearTyping();
  const [next] = inBag();
  if (now.asking.screen === "place") {
    if (inBag().length === 0) return say("empty");
    // The console counts all that are due at once, and the bag may not have so many.
    const short = inBag().length < now.view.state.draws_due;
    return short ? say(`place ${inBag().length}`) : loneOk();
  }
  if (next === undefined) return type(0, "ok", "ok");
  show("drawn", token(next));
  if (canScan(next)) return layOnReader(next);
  await type(next, "ok");
  await answerQuestions();
}

export const isDrawing = () => ["draw", "place"].includes(now.asking?.screen);

export async function drawAll() {
  let before;
  while (isDrawing() && before !== now.view.version) {
    before = now.view.version;
    await drawOne();
  }
}
