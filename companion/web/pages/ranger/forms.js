// Questions in a dialog, whose answers become lines of the record.

import { act, command, session } from "../common/api.js";
import { dialog } from "../common/dialogs.js";
import { el } from "../common/dom.js";
import { t } from "../common/words.js";

const LINES = "/api/page/lines";
let gameShown = null;
addEventListener("table-view", ({ detail }) => (gameShown = detail.game?.number));

/** A tap counts only for the state that it was made on. */
export const play = (line, seen) => act(LINES, { lines: [line] }, { seen });

export const button = (key, label, onclick, more = {}) =>
  el("button", { type: "button", "data-key": key, onclick, ...more }, label);

// Each field is {node, value()}, and its value is text: empty when nothing is given.

export function textField(label, value, attributes) {
  const input = el("input", { value: value ?? "", autocomplete: "off", ...attributes });
  return { node: el("label", {}, label, input), input, value: () => input.value.trim() };
}

export function numberField(label, value, min, max, { required = true } = {}) {
  const placeholder = required ? null : t("not known");
  const field = textField(label, value, {
    type: "number",
    inputmode: "numeric",
    min,
    max,
    required,
    placeholder,
  });
  return { ...field, value: () => field.input.value && String(field.input.valueAsNumber) };
}

let groups = 0;

/** `options` are pairs of a value and its label. With `many`, `chosen` is a list. */
export function choiceField(legend, options, chosen, { many = false, required = false } = {}) {
  const name = `choice-${++groups}`;
  const ticked = [chosen].flat().map((value) => String(value ?? ""));
  const chips = options.map(([value, label]) =>
    el(
      "label",
      { class: "chip" },
      el("input", {
        type: many ? "checkbox" : "radio",
        name,
        value,
        required,
        checked: ticked.includes(String(value)),
      }),
      label,
    ),
  );
  const node = el("fieldset", {}, el("legend", {}, legend), chips);
  return {
    node,
    value: () => [...node.querySelectorAll(":checked")].map((input) => input.value).join(" "),
  };
}

export const nodesOf = (fields) => Object.values(fields).map((field) => field && field.node);

/** Remembers the fields as they are now. The function returned gives the values changed since. */
export function changesIn(fields) {
  const read = () =>
    Object.entries(fields)
      .filter(([, field]) => field)
      .map(([name, field]) => [name, field.value()]);
  const before = Object.fromEntries(read());
  return () => Object.fromEntries(read().filter(([name, value]) => value !== before[name]));
}

/**
 * `lines()` are played all or none, on the state that the dialog was opened on. If the game has moved
 * on they are refused once, and the answers are kept. `anyTurn` is for lines that hold whoever is up.
 */
export function ask(
  title,
  content,
  lines,
  { accept = t("Save"), correctBox = () => false, anyTurn = false } = {},
) {
  const game = gameShown;
  let seen = session.version;
  async function submit() {
    const body = { lines: lines().filter(Boolean), correct_box: correctBox() };
    const latest = () => (gameShown === game ? session.version : seen);
    try {
      if (body.lines.length) await command(LINES, body, { seen: anyTurn ? latest() : seen });
    } catch (refusal) {
      if (refusal.code === "stale") seen = latest();
      throw refusal;
    }
  }
  return dialog(title, content, { accept, submit });
}
