// Choosing the photo of the board. It is made small here, since a Pi Zero could not.

import { complain, Refusal } from "/pages/common/api.js";
import { confirm } from "/pages/common/dialogs.js";
import { el } from "/pages/common/dom.js";
import { t } from "/pages/common/words.js";
import { onBox, send } from "./box.js";
import { picker } from "./files.js";

const LONGEST_SIDE = 1600;
const MOST_BYTES = 1_500_000;

/** Drawing it anew also turns it upright, and drops where and when it was taken. */
async function shrunk(file) {
  const picture = el("img", { src: URL.createObjectURL(file) });
  try {
    await picture.decode();
  } catch {
    throw new Refusal(0, {
      message: t("This browser cannot open that picture. Use a JPEG or PNG."),
    });
  } finally {
    URL.revokeObjectURL(picture.src);
  }
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  const canvas = el("canvas", { width, height });
  const pen = Object.assign(canvas.getContext("2d"), {
    fillStyle: "#fff",
    imageSmoothingQuality: "high",
  });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  const encoded = (quality) =>
    new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
  const jpeg = await encoded(0.82);
  return jpeg.size <= MOST_BYTES ? jpeg : encoded(0.5);
}

export function photoChoice() {
  const outcome = el("div", { class: "outcome", role: "status" });
  const choose = picker(
    t("Choose a photo"),
    { id: "photo-file", accept: "image/*", outcome },
    async (file) => {
      await send("/api/page/photo", await shrunk(file));
      return null;
    },
  );
  async function onclick() {
    if (await confirm(t("Remove the photo?"), t("Remove"), t("The fields and paths stay.")))
      send("/api/page/photo", "").catch(complain);
  }
  const remove = el("button", { onclick }, t("Remove the photo"));
  const advice = el(
    "p",
    { class: "faint" },
    t(
      "Photograph your board from straight above, then click its fields. The map is optional: only following the pawns needs it.",
    ),
  );
  onBox((box) => {
    remove.hidden = !box.photo;
    advice.hidden = Boolean(box.photo);
  });
  return { advice, buttons: [choose.nodes, remove], outcome };
}
