// Shows what the laptop sends, always as text, and sends it what is touched.

import { BASE, Link } from "./link.js";
import { Microphone } from "./microphone.js";

/** @typedef {import("./link.js").Option} Option */

/** @type {[RegExp, string][]} */
const PAST_THE_WARNING = [
  [/Firefox/, "Tap “Advanced”, then “Accept the Risk and Continue” or “Proceed”."],
  [/Chrome|CriOS/, "Tap “Advanced”, then “Proceed”."],
  [/Safari/, "Tap “Show Details”, then “visit this website”."],
  [/./, "Look under “Advanced” or “Details” for the way to go on."],
];
/** @type {Record<string, string>} */
const HEARING = {
  off: "Starting… If nothing happens, tap here.",
  aligning: "Listening for the laptop's chirp…",
  on: "The game hears this phone.",
};
const NO_PERMISSION = "The microphone is blocked. Allow it in this site's settings, and try again.";
const NO_MICROPHONE = "The microphone did not start. End any call or recording, and try again.";
const WANTS_MICROPHONE = "#microphone"; // in the address, so that it outlasts a reload

/** @template {HTMLElement} T @param {string} id @param {new () => T} kind */
function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`no ${id}`);
}

const part = (/** @type {string} */ id) => element(id, HTMLElement);
const buzzer = element("buzzer", HTMLButtonElement);
const meter = element("meter", HTMLMeterElement);
const way = element("way", HTMLSelectElement);
const link = new Link(show, showTrouble);
const microphone = new Microphone(showLevel, showRefusal);
let shownWay = "";

/** A screen reader reads text again whenever it is set. @param {string} id @param {string} text */
function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** @param {import("./link.js").Reply} reply */
function show({ view, hearing }) {
  write("status", view.status);
  write("title", view.name || "voicegame");
  write("score", view.score);
  part("join").hidden = !view.signs.length;
  part("seat").hidden = part("picture").hidden = !view.sign;
  fill("signs", view.signs, signButton);
  fill("answers", view.answers, answerButton);
  write("buzzer", view.button === "me" ? "It was me" : "Buzz");
  buzzer.className = view.button;
  buzzer.disabled = !view.button;
  if (view.way !== shownWay) way.value = shownWay = view.way;
  const picture = element("picture", HTMLImageElement);
  if (view.sign && picture.alt !== view.sign) {
    picture.src = `${BASE}/${view.sign}.png`;
    picture.alt = view.sign;
  }
  showMicrophone(Boolean(view.sign) && location.hash === WANTS_MICROPHONE);
  if (microphone.isOn) write("hearing", HEARING[hearing]);
}

/** @param {string} message @param {boolean} isRefused */
function showTrouble(message, isRefused) {
  write("status", message);
  if (microphone.isOn) write("hearing", "");
  if (isRefused) {
    part("join").hidden = part("seat").hidden = true;
    showMicrophone(false);
  }
}

/** @param {boolean} isWanted */
function showMicrophone(isWanted) {
  if (isWanted === microphone.isOn || location.protocol !== "https:") return;
  if (isWanted) microphone.start();
  else microphone.stop();
  meter.hidden = !isWanted;
  write("microphone", isWanted ? "Turn it off" : "Use my microphone");
  write("hearing", "");
}

/** @param {number} level */
function showLevel(level) {
  meter.value = level;
}

/** @param {unknown} error */
function showRefusal(error) {
  history.replaceState(null, "", BASE);
  meter.hidden = true;
  write("microphone", "Use my microphone");
  const isBlocked = error instanceof DOMException && error.name === "NotAllowedError";
  write("hearing", isBlocked ? NO_PERMISSION : NO_MICROPHONE);
}

/** @param {string} id @param {Option[]} options @param {(option: Option) => HTMLElement} make */
function fill(id, options, make) {
  const shown = JSON.stringify(options);
  if (part(id).dataset.shown !== shown) {
    part(id).dataset.shown = shown;
    part(id).replaceChildren(...options.map(make));
  }
}

/** @param {HTMLElement} picture @param {string} label */
function tile(picture, label) {
  const button = document.createElement("button");
  picture.setAttribute("aria-hidden", "true");
  button.append(picture, label);
  return button;
}

/** @param {Option} option */
function signButton({ word, label }) {
  const picture = Object.assign(new Image(), { src: `${BASE}/${word}.png`, alt: "" });
  const button = tile(picture, label ? `I am ${label}` : word[0].toUpperCase() + word.slice(1));
  const name = element("name", HTMLInputElement);
  button.onclick = (event) => link.act(event, { kind: "join", sign: word, name: name.value });
  return button;
}

/** @param {Option} option */
function answerButton({ word, label }) {
  const button = tile(Object.assign(document.createElement("span"), { textContent: label }), word);
  onTouch(button, (event) => link.act(event, { kind: "choose", word }));
  return button;
}

/** As the thumb comes down; a keyboard or a screen reader only clicks.
 * @param {HTMLElement} button @param {(event: Event) => void} act */
function onTouch(button, act) {
  let touchedAt = -Infinity;
  button.onpointerdown = (event) => act(event);
  button.onpointerup = (event) => {
    touchedAt = event.timeStamp;
  };
  button.onclick = (event) => {
    if (event.timeStamp > touchedAt + 400) act(event);
  };
}

onTouch(buzzer, (event) => {
  if (buzzer.disabled) return;
  link.act(event, { kind: buzzer.className });
  navigator.vibrate?.(30);
});

way.addEventListener("change", (event) => link.act(event, { kind: "way", way: way.value }));

part("microphone").onclick = () => {
  if (location.protocol === "https:") {
    history.replaceState(null, "", microphone.isOn ? BASE : WANTS_MICROPHONE);
    showMicrophone(!microphone.isOn);
  } else {
    write("how", PAST_THE_WARNING.find(([kind]) => kind.test(navigator.userAgent))?.[1] ?? "");
    const address = `https://${location.hostname}:${location.port || 80}${BASE}`;
    element("secure", HTMLAnchorElement).href = address + WANTS_MICROPHONE;
    element("warning", HTMLDialogElement).showModal();
  }
};
