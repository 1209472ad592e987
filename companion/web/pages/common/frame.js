// What every page has around it: the title, the way to the others, the language and the pairing.

import { act, complain, download, get, pair, session } from "./api.js";
import { closeDialog, dialog, toast } from "./dialogs.js";
import { el } from "./dom.js";
import { chooseLanguage, followsConsole, language, languages, N_, t, tn } from "./words.js";

/** @type {Record<string, string>} */
const PAGES = {
  "/": N_("Table"),
  "/wall": N_("Wall board"),
  "/ranger": N_("Head ranger"),
  "/box": N_("Box"),
  "/history": N_("History"),
};

export const sampleLabel = () =>
  el(
    "span",
    {
      class: "sample",
      title: t("Its events, equipment and map are our own invention, not the game's."),
    },
    t("Sample box"),
  );

export function languageChoice() {
  const options = Object.entries(languages).map(([code, name]) =>
    el("option", { value: code, lang: code }, name),
  );
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = (event) => chooseLanguage(event.target.value);
  const own = el("option", { value: "" }, t("As console"));
  return el(
    "select",
    { "aria-label": t("Language"), value: followsConsole ? "" : language, onchange },
    own,
    options,
  );
}

async function showDevices() {
  const devices = await get("/api/page/devices");
  /** @param {string} path @param {string} label */
  const forget = (path, label) => {
    async function onclick() {
      closeDialog();
      if (await act(path)) toast(t("Forgotten. To play from a forgotten device, pair it again."));
    }
    return el("button", { type: "button", onclick }, label);
  };
  const backup = () => download("/api/backup").catch(complain);
  await dialog(t("Devices and backup"), [
    el("p", {}, tn("{n} device is paired.", "{n} devices are paired.", devices.count)),
    el(
      "div",
      { class: "row" },
      devices.this && forget("/api/page/devices/forget-this", t("Forget this device")),
      devices.count > 0 && forget("/api/page/devices/forget-all", t("Forget all devices")),
    ),
    el("p", {}, t("A backup holds the games, the box and the settings.")),
    el(
      "div",
      { class: "row" },
      el("button", { type: "button", onclick: backup }, t("Download a backup")),
    ),
  ]);
}

/** Puts the header on the page, and returns it. `live` keeps its sample label and pairing right. */
export function frame() {
  const title = t(PAGES[location.pathname] ?? PAGES["/"]);
  document.title = `${title} · Ranger Companion`;
  const links = Object.entries(PAGES).map(([href, name]) =>
    el("a", { href, "aria-current": href === location.pathname ? "page" : null }, t(name)),
  );
  const sample = sampleLabel();
  const device = el("button", {
    onclick: () => (session.paired ? showDevices().catch(complain) : pair()),
  });
  sample.hidden = device.hidden = true;
  addEventListener("table-view", ({ detail }) => (sample.hidden = !detail.sample));
  addEventListener("table-device", ({ detail }) => {
    device.hidden = false;
    device.textContent = detail.paired ? t("Devices") : t("Pair");
  });
  const name = el(
    "h1",
    {},
    el("img", { src: "/pages/common/arnica.svg", alt: "" }),
    "Ranger Companion",
    el("span", { class: "unseen" }, `: ${title}`),
  );
  const header = el(
    "header",
    { class: "frame" },
    name,
    sample,
    el("nav", { "aria-label": t("Pages") }, links),
    el("div", { class: "row tools" }, languageChoice(), device),
  );
  document.body.prepend(header);
  return header;
}
