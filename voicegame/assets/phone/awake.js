// Keeps the screen on. Safari allows that only after a touch, and every browser forgets it when the
// page is hidden, so it is asked for again at both.

const HOW = /iPhone|iPad/.test(navigator.userAgent)
  ? "Settings, Display & Brightness, Auto-Lock"
  : "Settings, Display, Screen timeout";

/** @type {WakeLockSentinel | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;
let isWanted = true;

/** What to do where the browser has not promised to keep the screen on. */
export function advice() {
  return lock ? "" : `If the screen goes dark: ${HOW}.`;
}

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  if (wanted) {
    ask();
  } else {
    lock?.release();
    video?.pause();
  }
}

async function ask() {
  if (!isWanted || document.hidden || (lock && !lock.released)) return;
  if (!navigator.wakeLock) return playVideo();
  lock = await navigator.wakeLock.request("screen").catch(() => null);
}

/** Plain HTTP has no wake lock, but Chromium keeps the screen on for live video, however small.
 * Other browsers may not, so the advice stays. */
function playVideo() {
  if (!video) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    const paint = () => canvas.getContext("2d")?.fillRect(0, 0, 2, 2);
    paint();
    setInterval(paint, 1000);
    video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
    video.srcObject = canvas.captureStream();
    video.ariaHidden = "true";
    document.body.append(video);
  }
  video.play().catch(() => {});
}

for (const kind of ["pointerup", "visibilitychange"]) document.addEventListener(kind, ask);
ask();
