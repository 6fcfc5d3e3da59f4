// The page's line to the laptop. voicegame/phones/messages.py has the other side.

/**
 * @typedef {{headline: string, detail: string, tone?: string, sign?: string}} Status
 * @typedef {{word: string, label: string, picture: string, colour: string, is_on: boolean}} Option
 * @typedef {{signs: string[], name: string, score: string}} Standing
 * @typedef {{sign: string, name: string, colour: string, score: string, way: string,
 *   can_disown: boolean}} Player
 * @typedef {{in_game: boolean, may_buzz: boolean, may_claim: boolean, may_answer: boolean,
 *   opens_at: number, answers: Option[], votes: Option[], standings: Standing[]}} Pad
 * @typedef {{status: Status, step: string, signs: Option[], player: Player | null, pad: Pad}} View
 * @typedef {{now: number, view: View, hearing: string, is_behind: boolean}} Reply
 */

export const BASE = location.pathname.replace(/\/$/, "");
const IN_A_GAME_MS = 100; // a verdict waits until each phone has said that it pressed nothing
const AT_REST_MS = 250;
const TIMEOUT_MS = 2000;
const LOST_AFTER_MS = 2500; // a shorter silence is a stall of the Wi-Fi, which presses outlast
const MOST_IN_FLIGHT = 3;
const MOST_ACTIONS = 8;
const TOO_MANY_REQUESTS = 429;
const NO_LAPTOP = {
  headline: "No answer from the laptop",
  detail: "The game is closed, or this phone is off its Wi-Fi. You can still shout.",
};
const NOT_TAKEN = { headline: "The laptop did not take that", detail: "Try again.", tone: "late" };

/** @param {string} path @param {BodyInit} body */
export function post(path, body, abort = new AbortController()) {
  setTimeout(() => abort.abort(), TIMEOUT_MS);
  return fetch(`${BASE}/${path}`, { method: "POST", body, signal: abort.signal });
}

export class Link {
  /**
   * @param {(reply: Reply) => void} onReply
   * @param {(status: Status) => void} onRefusal Told of an action that was dropped.
   * @param {(status: Status) => void} onLoss Told why there is no game to play.
   */
  constructor(onReply, onRefusal, onLoss) {
    this.onReply = onReply;
    this.onRefusal = onRefusal;
    this.onLoss = onLoss;
    this.visit = String(Math.random());
    /** @type {{number: number}[]} */
    this.actions = [];
    /** @type {[number, number] | null} */
    this.echo = null;
    /** @type {Set<AbortController>} */
    this.inFlight = new Set();
    this.numbered = 0;
    this.answeredAt = 0;
    this.pause = AT_REST_MS;
    this.hasEnded = false;
    document.addEventListener("visibilitychange", () => this.startAfresh());
    this.tick();
  }

  /** Dated by the touch, and sent until answered. @param {Event} event @param {object} action */
  act(event, action) {
    const dated = { ...action, number: ++this.numbered, at: event.timeStamp / 1000 };
    this.actions = [...this.actions, dated].slice(-MOST_ACTIONS);
    this.sync();
  }

  /** A locked phone's clock may stand still, which would date an old press in a later round, and
   * its requests hang until they time out. */
  startAfresh() {
    this.actions = [];
    this.answeredAt = performance.now();
    for (const request of this.inFlight) request.abort();
    if (!document.hidden) this.sync();
  }

  tick() {
    if (!document.hidden && this.inFlight.size < MOST_IN_FLIGHT) this.sync();
    if (!this.hasEnded) setTimeout(() => this.tick(), this.pause);
  }

  async sync() {
    if (this.hasEnded) return;
    const { visit, echo, actions } = this;
    const sentAt = performance.now();
    const request = new AbortController();
    this.inFlight.add(request);
    try {
      const body = JSON.stringify({ visit, sent: sentAt / 1000, echo, actions });
      const response = await post("sync", body, request);
      const receivedAt = performance.now();
      if (response.status === TOO_MANY_REQUESTS) return;
      this.actions = this.actions.filter((action) => !actions.includes(action));
      if (response.ok) this.take(await response.json(), sentAt, receivedAt);
      else if (response.headers.get("Content-Type")?.includes("json"))
        this.end(await response.json());
      else if (actions.length) this.onRefusal(NOT_TAKEN);
      else throw new Error(response.statusText);
    } catch {
      if (!this.hasEnded && sentAt > this.answeredAt + LOST_AFTER_MS) this.lose();
    } finally {
      this.inFlight.delete(request);
    }
  }

  /** @param {Reply} reply @param {number} sentAt @param {number} receivedAt */
  take(reply, sentAt, receivedAt) {
    if (this.hasEnded || sentAt < this.answeredAt) return; // overtaken
    this.answeredAt = sentAt;
    this.echo = [reply.now, receivedAt / 1000];
    reply.is_behind ||= this.actions.length > 0;
    this.pause = reply.view.pad.in_game || reply.is_behind ? IN_A_GAME_MS : AT_REST_MS;
    this.onReply(reply);
  }

  lose() {
    this.actions = [];
    this.pause = AT_REST_MS;
    this.onLoss(NO_LAPTOP);
  }

  /** The laptop has said why this page is of no more use. @param {Status} status */
  end(status) {
    this.hasEnded = true;
    this.onLoss(status);
  }
}
