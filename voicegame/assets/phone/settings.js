// The sheet behind the small button: the way to play, the microphone, and leaving.

import { element, part, write } from "./dom.js";
import { BASE } from "./link.js";
import { Microphone } from "./microphone.js";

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

const dialog = (/** @type {string} */ id) => element(id, HTMLDialogElement);
const meter = element("meter", HTMLMeterElement);
const ways = [...part("way").querySelectorAll("input")];
const microphone = new Microphone((level) => {
  meter.value = level;
}, showFailure);

/** @param {(event: Event, action: object) => void} act */
export function wireSettings(act) {
  part("open-settings").onclick = () => dialog("settings").showModal();
  for (const way of ways) way.onchange = (event) => act(event, { kind: "way", way: way.value });
  part("microphone").onclick = location.protocol === "https:" ? toggleMicrophone : warn;
  part("not-me").onclick = (event) => act(event, { kind: "not me" });
  part("ask-to-leave").onclick = () => dialog("leaving").showModal();
  part("leave").onclick = (event) => {
    dialog("settings").close();
    act(event, { kind: "leave" });
  };
}

/** Return what to say of the microphone while it is not heard.
 * @param {import("./link.js").Player | null} player @param {string} hearing */
export function showSettings(player, hearing = "") {
  part("open-settings").hidden = !player;
  part("not-me").hidden = !player?.can_disown;
  for (const way of ways) way.checked = way.value === player?.way;
  if (!player) for (const each of document.querySelectorAll("dialog")) each.close();
  useMicrophone(player !== null && location.hash === WANTS_MICROPHONE);
  if (microphone.isOn) write("hearing", HEARING[hearing]);
  return part("hearing").textContent ?? "";
}

function toggleMicrophone() {
  history.replaceState(null, "", microphone.isOn ? BASE : WANTS_MICROPHONE);
  useMicrophone(!microphone.isOn);
}

function warn() {
  write("how", PAST_THE_WARNING.find(([kind]) => kind.test(navigator.userAgent))?.[1] ?? "");
  const address = `https://${location.hostname}:${location.port || 80}${BASE}`;
  element("secure", HTMLAnchorElement).href = address + WANTS_MICROPHONE;
  dialog("warning").showModal();
}

/** @param {boolean} isWanted */
function useMicrophone(isWanted) {
  if (isWanted === microphone.isOn || location.protocol !== "https:") return;
  if (isWanted) microphone.start();
  else microphone.stop();
  showMicrophone("");
}

/** @param {unknown} error */
function showFailure(error) {
  history.replaceState(null, "", BASE);
  const isBlocked = error instanceof DOMException && error.name === "NotAllowedError";
  showMicrophone(isBlocked ? NO_PERMISSION : NO_MICROPHONE);
}

/** @param {string} message */
function showMicrophone(message) {
  meter.hidden = !microphone.isOn;
  write("microphone", microphone.isOn ? "Turn it off" : "Use my microphone");
  write("hearing", message);
}
