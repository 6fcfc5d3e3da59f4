// The audio thread: from the phone's own rate to packets of 16-bit sound at 16 kHz.

const RATE = 16000;
const PACKET = 640; // 40 ms
const STEP = sampleRate / RATE;
const REACH = Math.ceil(16 * Math.max(1, STEP)); // input samples to each side of an output
const CUTOFF = 0.94 / Math.max(1, STEP);
const PHASES = 128;
const RING = 4096;
const DC_POLE = 0.995;

// A windowed sinc for each place between two input samples.
const TAPS = Array.from({ length: PHASES }, (_, phase) =>
  Float32Array.from({ length: 2 * REACH }, (_, n) => {
    const x = Math.PI * (n - REACH + 1 - phase / PHASES);
    return (x ? Math.sin(CUTOFF * x) / x : CUTOFF) * Math.cos(x / (2 * REACH)) ** 2;
  }),
);

class Capture extends AudioWorkletProcessor {
  constructor() {
    super();
    this.ring = new Float32Array(RING);
    this.packet = new Int16Array(PACKET);
    this.taken = 0;
    this.made = 0;
    this.dc = 0;
  }

  /** @param {Float32Array[][]} inputs */
  process([[input]]) {
    for (const value of input ?? []) this.ring[this.taken++ % RING] = value;
    while (this.made * STEP + REACH + 1 < this.taken) this.make();
    return true;
  }

  make() {
    const place = this.made * STEP;
    const taps = TAPS[Math.floor((place % 1) * PHASES)];
    const first = Math.floor(place) - REACH + 1 + RING;
    let value = 0;
    for (let n = 0; n < taps.length; n++) value += taps[n] * this.ring[(first + n) % RING];
    this.dc = DC_POLE * this.dc + (1 - DC_POLE) * value;
    const clipped = Math.max(-1, Math.min(1, value - this.dc));
    this.packet[this.made++ % PACKET] = Math.round(32767 * clipped);
    if (this.made % PACKET === 0) {
      this.port.postMessage({ first: this.made - PACKET, samples: this.packet });
    }
  }
}

registerProcessor("capture", Capture);
