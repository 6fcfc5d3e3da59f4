// Records raw sound and posts it in short packets. A locked screen interrupts a recording, at times
// without a word, so one that gives no samples is begun again.

import { BASE, post } from "./link.js";

const RAW = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
const MOST_WAITING = 8; // packets; older ones would come too late to count
const RETRY_MS = 200;
const STALL_MS = 3000;
const WAKING_MS = 400;
const METER_RANGE_DB = 60;

export class Microphone {
  /** @param {(level: number) => void} onLevel @param {(error: unknown) => void} onError */
  constructor(onLevel, onError) {
    this.onLevel = onLevel;
    this.onError = onError;
    /** @type {Recording | null} */
    this.recording = null;
    setInterval(() => {
      if (!document.hidden && this.recording?.isStalled) this.start();
    }, WAKING_MS / 2);
    document.addEventListener("visibilitychange", () => this.recording?.expectSoon());
  }

  get isOn() {
    return this.recording !== null;
  }

  async start() {
    this.stop();
    const recording = new Recording(this.onLevel);
    this.recording = recording;
    try {
      await recording.open();
    } catch (error) {
      if (this.recording === recording) {
        this.stop();
        this.onError(error);
      }
    }
    if (this.recording !== recording) recording.close(); // it was stopped while it opened
  }

  stop() {
    this.recording?.close();
    this.recording = null;
  }
}

class Recording {
  /** @param {(level: number) => void} onLevel */
  constructor(onLevel) {
    this.onLevel = onLevel;
    this.stream = Date.now();
    this.heardAt = Infinity;
    this.isSending = false;
    /** @type {{first: number, samples: Int16Array<ArrayBuffer>}[]} */
    this.waiting = [];
    /** @type {(() => unknown)[]} */
    this.closers = [];
  }

  get isStalled() {
    return performance.now() > this.heardAt + STALL_MS;
  }

  /** A locked phone's clock may have stood still, and then no stall would show for a while. */
  expectSoon() {
    if (this.heardAt < Infinity) this.heardAt = performance.now() - STALL_MS + WAKING_MS;
  }

  async open() {
    const media = await navigator.mediaDevices.getUserMedia({ audio: RAW });
    const [track] = media.getAudioTracks();
    const context = new AudioContext(); // at the phone's own rate: Firefox takes no other
    this.closers.push(
      () => track.stop(),
      () => context.close(),
    );
    await context.audioWorklet.addModule(`${BASE}/capture.js`);
    const node = new AudioWorkletNode(context, "capture");
    node.port.onmessage = ({ data }) => {
      if (track.readyState === "live" && !track.muted) this.take(data);
    };
    context.createMediaStreamSource(media).connect(node).connect(context.destination);
    this.heardAt = performance.now();
    const resume = () => context.resume().catch(() => {}); // some browsers wait for a touch
    resume();
    document.addEventListener("click", resume);
    this.closers.push(() => document.removeEventListener("click", resume));
  }

  close() {
    for (const close of this.closers.splice(0)) close();
  }

  /** @param {{first: number, samples: Int16Array<ArrayBuffer>}} packet */
  take(packet) {
    const { samples } = packet;
    const power = samples.reduce((sum, value) => sum + (value / 32768) ** 2, 0) / samples.length;
    this.onLevel(Math.max(0, 1 + (10 * Math.log10(power)) / METER_RANGE_DB));
    this.heardAt = performance.now();
    if (this.waiting.at(-1)?.first !== packet.first - samples.length) this.waiting = [];
    this.waiting = [...this.waiting, packet].slice(-MOST_WAITING);
    this.send();
  }

  /** One request at a time keeps the order. One that fails at once is tried once more. */
  async send() {
    if (this.isSending) return;
    this.isSending = true;
    while (this.waiting.length) {
      const packets = this.waiting.splice(0);
      const sound = new Int16Array(packets.flatMap(({ samples }) => [...samples]));
      const path = `sound?stream=${this.stream}&first=${packets[0].first}`;
      const useless = performance.now() + RETRY_MS;
      await post(path, sound)
        .catch(() => (performance.now() < useless ? post(path, sound) : null))
        .catch(() => {});
    }
    this.isSending = false;
  }
}
