// Sliders and players: they step through frames that Python has already computed.
import { clamp } from "../chart/scale.js";
import { assign, h } from "../core/dom.js";
import { hold } from "../core/gesture.js";
import { plain, rich, toneClass } from "../core/rich.js";
import { nearest } from "../core/store.js";
import { icon } from "./icons.js";

const SWEEP_SECONDS = 6;
const THUMB = 18;

export function pause(store) {
  if (!store.ui.playing) return;
  store.ui.playing = null;
  store.busy--;
  store.sync();
  store.draw();
}

/** Plays the stops of `key` to the end, at `rate()` stops a second. */
function play(store, key, rate) {
  pause(store);
  const playing = (store.ui.playing = { key });
  store.busy++;
  const stop = () => store.ui.playing === playing && pause(store);
  store.motion.signal.addEventListener("abort", stop);
  const stops = () => store.screen.grids[key];
  if (store.frame(key) === stops().length - 1) store.move(key, stops()[0]);
  if (store.host.inset) store.move(key, stops().at(-1)); // A still picture shows the end.
  let [owed, last] = [0, null];
  function tick(now) {
    if (store.ui.playing !== playing || store.closed) return;
    if (!stops()) return pause(store);
    // Capped, so that coming back to a hidden tab does not jump to the end.
    owed += (Math.min(now - (last ?? now), 200) / 1000) * rate();
    last = now;
    const index = Math.min(store.frame(key) + Math.floor(owed), stops().length - 1);
    // A first picture ends early, so its last stop is a place to wait, and not the end.
    const { partial } = store.screen;
    if (owed >= 1 && stops()[index] > store.state[key]) store.move(key, stops()[index]);
    owed %= 1;
    if (index === stops().length - 1 && !partial) pause(store);
    else requestAnimationFrame(tick);
  }
  requestAnimationFrame(tick);
  store.draw();
}

function playButton(key, store, rate, reveals = false) {
  const playing = store.ui.playing?.key === key;
  const name = playing ? "Pause" : "Play";
  const onclick = () => (playing ? pause(store) : play(store, key, rate));
  const attributes = { class: "primary round", "aria-label": name, "data-reveals": reveals };
  return h("button", { ...attributes, onclick }, icon(name));
}

function track(node, store) {
  const key = node.frames;
  const stops = store.screen.grids[key];
  const index = store.frame(key);
  const shown = node.shown ?? stops[index];
  const along = (stop) => stop / Math.max(stops.length - 1, 1);
  const landmark = ([value, words]) =>
    h("span", { style: `--along:${along(nearest(stops, value))}` }, rich(words));
  function moveTo(stop) {
    const value = store.screen.grids[key][stop];
    if (value !== undefined && value !== store.state[key]) store.move(key, value, node.share);
  }
  // The input serves keyboards and screen readers. Dragging and painting it natively would cost
  // several times the rest of a frame, so it lies unseen over a rail that we draw.
  const input = h("input", {
    type: "range",
    name: key,
    max: stops.length - 1,
    "aria-label": plain(node.label),
    "aria-valuetext": plain(shown),
    after: (element) => store.busy || assign(element, "value", String(index)),
    onkeydown: ({ target }) => assign(target, "value", String(index)),
    onmousedown: (event) => event.preventDefault(),
    oninput({ target }) {
      const stop = Number(target.value);
      if (store.ui.holding) return;
      pause(store);
      moveTo(stop);
    },
    onchange: () => store.ui.holding || store.sync(),
    onpointerdown(event) {
      const { left, width } = event.target.getBoundingClientRect();
      const share = (x) => clamp((x - left - THUMB / 2) / (width - THUMB), 0, 1);
      pause(store);
      event.target.focus({ preventScroll: true, focusVisible: false });
      const follow = ({ clientX }) => moveTo(Math.round(share(clientX) * (stops.length - 1)));
      hold(event, store, follow, { sideways: true });
    },
  });
  const rail = h(
    "div",
    { class: "rail" },
    h("div", { class: "filled", style: `transform:scaleX(${along(index)})` }),
    h("div", { class: "thumb", style: `transform:translateX(${100 * along(index)}%)` }),
  );
  return [
    h("span", { class: "label" }, rich(node.label)),
    h(
      "div",
      { class: "track" },
      input,
      h("div", { class: "landmarks" }, node.marks.map(landmark)),
      rail,
    ),
    h("span", { class: "readout" }, rich(shown)),
  ];
}

export function slider(node, store) {
  const rate = () => store.screen.grids[node.frames].length / SWEEP_SECONDS;
  return h(
    "div",
    { class: `slider ${toneClass(node.tone)}`, "data-id": node.frames },
    node.play && playButton(node.frames, store, rate),
    track(node, store),
  );
}

/** A race that stood at its end goes on to its new end, when it is made longer. */
function stayFinished(key, store) {
  if (store.waiting) return;
  const stops = store.screen.grids[key];
  if (store.frame(key) === stops.length - 1) store.ui.finished = key;
  else if (store.ui.finished === key) {
    store.ui.finished = null;
    queueMicrotask(() => {
      store.move(key, stops.at(-1), false, { quiet: true });
      store.sync();
    });
  }
}

export function player(node, store) {
  const { frames: key, speeds } = node;
  stayFinished(key, store);
  store.ui.scrubbed = key; // Its moves need no new simulation.
  const rate = () => new Map(speeds).get(store.state.speed);
  function set(name, value) {
    store.move(name, value);
    store.sync();
  }
  function step(name, by, shortcut) {
    function onclick() {
      pause(store);
      set(key, store.screen.grids[key][store.frame(key) + by] ?? store.state[key]);
    }
    const attributes = { class: "round", "aria-label": name, "data-shortcut": shortcut, onclick };
    return h("button", attributes, icon(name));
  }
  const speed = h(
    "select",
    {
      "aria-label": "Speed",
      after: (element) => assign(element, "value", store.state.speed),
      onchange: ({ target }) => set("speed", target.value),
    },
    speeds.map(([name]) => h("option", { value: name }, name)),
  );
  return h(
    "div",
    { class: "slider player tone-p", "data-id": key },
    step("Step back", -1, "back"),
    // In a talk, a race that stands at its start is run before the next scene.
    playButton(key, store, rate, store.frame(key) <= 1 && !store.ui.playing),
    step("Step", 1, "next"),
    track(node, store),
    speed,
  );
}
