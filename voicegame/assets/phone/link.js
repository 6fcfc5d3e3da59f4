// The page's line to the laptop. voicegame/phones/messages.py has the other side.

/**
 * @typedef {{word: string, label: string}} Option
 * @typedef {{status: string, signs: Option[], sign: string, name: string, score: string,
 *   way: string, button: string, answers: Option[]}} View
 * @typedef {{now: number, view: View, hearing: string}} Reply
 */

export const BASE = location.pathname.replace(/\/$/, "");
const IN_A_GAME_MS = 100; // a verdict waits until each phone has said that it pressed nothing
const AT_REST_MS = 400;
const TIMEOUT_MS = 2000;
const MOST_IN_FLIGHT = 3;
const MOST_ACTIONS = 8;
const NO_LAPTOP = "No answer from the laptop. Is this phone on its Wi-Fi? You can still shout.";
/** @type {Record<number, string>} */
const REFUSALS = {
  401: "Allow cookies for this page, and load it again.",
  404: "This code is no longer the table's. Scan the one on the laptop.",
};

/** @param {string} path @param {BodyInit} body */
export function post(path, body) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), TIMEOUT_MS);
  return fetch(`${BASE}/${path}`, { method: "POST", body, signal: abort.signal });
}

export class Link {
  /**
   * @param {(reply: Reply) => void} onReply
   * @param {(message: string, isRefused: boolean) => void} onTrouble
   */
  constructor(onReply, onTrouble) {
    this.onReply = onReply;
    this.onTrouble = onTrouble;
    this.visit = String(Math.random());
    /** @type {{number: number}[]} */
    this.actions = [];
    /** @type {[number, number] | null} */
    this.echo = null;
    this.numbered = 0;
    this.inFlight = 0;
    this.answered = 0;
    this.pause = AT_REST_MS;
    // A locked phone's clock may stand still, which would date an old press in a later round.
    document.addEventListener("visibilitychange", () => {
      this.actions = [];
    });
    this.tick();
  }

  /** Dated by the touch, and sent until answered. @param {Event} event @param {object} action */
  act(event, action) {
    const dated = { ...action, number: ++this.numbered, at: event.timeStamp / 1000 };
    this.actions = [...this.actions, dated].slice(-MOST_ACTIONS);
    this.sync();
  }

  tick() {
    if (!document.hidden && this.inFlight < MOST_IN_FLIGHT) this.sync();
    setTimeout(() => this.tick(), this.pause);
  }

  async sync() {
    const { visit, echo, actions } = this;
    const sent = performance.now() / 1000;
    this.inFlight++;
    try {
      const response = await post("sync", JSON.stringify({ visit, sent, echo, actions }));
      const received = performance.now() / 1000;
      if (!response.ok) return this.fail(sent, REFUSALS[response.status]);
      /** @type {Reply} */
      const reply = await response.json();
      this.actions = this.actions.filter((action) => !actions.includes(action));
      if (sent < this.answered) return; // overtaken
      this.answered = sent;
      this.echo = [reply.now, received];
      this.pause = reply.view.button ? IN_A_GAME_MS : AT_REST_MS;
      this.onReply(reply);
    } catch {
      this.fail(sent);
    } finally {
      this.inFlight--;
    }
  }

  /** One lost request is no news. @param {number} sent @param {string} [refusal] */
  fail(sent, refusal) {
    if (refusal || sent > this.answered + 1) {
      this.pause = AT_REST_MS;
      this.onTrouble(refusal ?? NO_LAPTOP, Boolean(refusal));
    }
  }
}
