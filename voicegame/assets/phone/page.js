// Shows the view that the laptop sends, and sends it what is touched.

import { advice, keepAwake } from "./awake.js";
import { element, fill, make, onTouch, part, picture, showSign, write } from "./dom.js";
import { Link } from "./link.js";
import { showSettings, wireSettings } from "./settings.js";

/**
 * @typedef {import("./link.js").Option} Option
 * @typedef {import("./link.js").Pad} Pad
 * @typedef {import("./link.js").Status} Status
 */

const STEPS = ["join", "confirm", "promised", "seat"];
const FEW_ANSWERS = 8;
const REFUSAL_MS = 2000;
const TOUCH_MS = 20;
/** @type {Record<string, number[]>} */
const VIBRATIONS = {
  right: [50, 50, 50, 50, 120],
  wrong: [350],
  late: [70, 70, 70],
  barred: [150],
};

const link = new Link(show, showRefusal, showLoss);
let felt = "";
let refusalUntil = 0;
let opening = 0;

/** @param {import("./link.js").Reply} reply */
function show({ now, view, hearing, is_behind }) {
  if (is_behind) return; // it does not tell yet what became of a touch
  const { player, pad } = view;
  if (performance.now() > refusalUntil) showStatus(view.status);
  showStep(view.step);
  write("title", player?.name ?? "voicegame");
  write("score", player?.score ?? "");
  showSign("picture", player?.sign ?? "");
  document.body.style.setProperty("--own", player?.colour || null);
  fill("signs", view.signs, signButton);
  const aboutMicrophone = showSettings(player, hearing);
  write("hint", aboutMicrophone || (pad.in_game ? "" : advice()));
  write("awake", advice());
  showPad(pad, player);
  // The page ends a handicap's wait by itself, so that a slow network adds nothing to it.
  clearTimeout(opening);
  light(pad, now >= pad.opens_at);
  if (now < pad.opens_at) opening = setTimeout(() => light(pad, true), 1000 * (pad.opens_at - now));
  keepAwake(true);
}

/** @param {Status} status */
function showStatus({ headline, detail, tone = "", sign = "" }) {
  write("headline", headline);
  write("detail", detail);
  showSign("about", sign);
  part("status").className = tone;
  if (felt !== tone + headline && tone in VIBRATIONS) vibrate(VIBRATIONS[tone]);
  felt = tone + headline;
}

/** @param {Status} status */
function showRefusal(status) {
  refusalUntil = performance.now() + REFUSAL_MS;
  showStatus(status);
}

/** @param {Status} status */
function showLoss(status) {
  showStatus(status);
  showStep("");
  showSettings(null);
  write("score", "");
  keepAwake(false);
}

/** @param {string} step */
function showStep(step) {
  for (const each of STEPS) part(each).hidden = each !== step;
}

/** @param {Pad} pad @param {import("./link.js").Player | null} player */
function showPad({ answers, votes, standings }, player) {
  const byButtons = player?.way === "keys";
  const rows = standings.map((row) => ({ ...row, isOwn: row.signs.includes(player?.sign ?? "") }));
  part("seat").classList.toggle("keys", byButtons);
  part("me").hidden = part("buzzer").hidden = byButtons;
  part("answers").hidden = !answers.length;
  part("answers").classList.toggle("many", answers.length > FEW_ANSWERS);
  part("votes").hidden = !votes.length;
  part("table").hidden = answers.length + votes.length > 0;
  fill("answers", answers, answerButton);
  fill("votes", votes, voteButton);
  fill("standings", rows, standingRow);
}

/** @param {Pad} pad @param {boolean} isOpen */
function light(pad, isOpen) {
  const setLit = (/** @type {Element} */ button, /** @type {boolean} */ isLit) =>
    button.setAttribute("aria-disabled", String(!isLit));
  setLit(part("buzzer"), pad.may_buzz && isOpen);
  setLit(part("me"), pad.may_claim);
  for (const button of part("answers").children) setLit(button, pad.may_answer && isOpen);
}

/** @param {Option} option */
function signButton({ word, label, colour, is_on }) {
  const name = label ? `I am ${label}` : word[0].toUpperCase() + word.slice(1);
  const button = make("button", picture(word), name);
  button.style.background = colour;
  button.toggleAttribute("disabled", !is_on);
  button.onclick = (event) => {
    const typed = element("name", HTMLInputElement).value;
    act(event, label ? { kind: "i am", sign: word } : { kind: "join", sign: word, name: typed });
  };
  return button;
}

/** @param {Option} option */
function answerButton({ word, label, picture: name, is_on }) {
  const button = make("button", name ? picture(name, label) : label);
  button.classList.toggle("chosen", is_on);
  onPress(button, { kind: "choose", word }, { kind: "nudge" });
  return button;
}

/** @param {Option} option */
function voteButton({ word, label, is_on }) {
  const button = make("button", label);
  button.setAttribute("aria-pressed", String(is_on));
  button.onclick = (event) => act(event, { kind: "vote", game: word });
  return button;
}

/** @param {import("./link.js").Standing & {isOwn: boolean}} standing */
function standingRow({ signs, name, score, isOwn }) {
  const pictures = make("div", ...signs.map((sign) => picture(sign)));
  const row = make("li", pictures, make("bdi", name), make("span", score));
  row.classList.toggle("own", isOwn);
  return row;
}

/** @param {number[]} pattern */
function vibrate(pattern) {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
}

/** @param {Event} event @param {object} action */
function act(event, action) {
  vibrate([TOUCH_MS]);
  felt = "";
  link.act(event, action);
}

/** @param {HTMLElement} button @param {object} action @param {object} whenDark */
function onPress(button, action, whenDark = action) {
  onTouch(button, (event) => {
    const isLit = button.getAttribute("aria-disabled") !== "true";
    if (isLit) showStatus({ headline: "Taken", detail: "", tone: "taken" });
    act(event, isLit ? action : whenDark);
  });
}

// These two cost nothing, so they are sent even when dark: the page may be behind the game.
onPress(part("buzzer"), { kind: "buzz" });
onPress(part("me"), { kind: "me" });
part("yes").onclick = (event) => act(event, { kind: "confirm", is_me: true });
part("no").onclick = (event) => act(event, { kind: "confirm", is_me: false });
part("cancel").onclick = (event) => act(event, { kind: "leave" });
wireSettings(act);
