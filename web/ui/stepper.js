import { h } from "../lib/dom.js";
import { button } from "./controls.js";

const LONGEST_PLAY_MS = 30_000;
const SHORTEST_FRAME_MS = 40;

/**
 * Steps or plays through the frames, from 0 to `last`, of a solution or a game.
 * @param {import("../lib/view.js").View<any, any>} view
 * @param {{ frame: number, last: number, goTo: (frame: number) => void, frameMs: number }} film
 */
export function stepper(view, { frame, last, goTo, frameMs }) {
  const isPlaying = view.passing.isPlaying && frame < last;
  const playFrom = (/** @type {number} */ first) => {
    goTo(first);
    view.remark({ isPlaying: first < last });
  };

  if (isPlaying) {
    // A long film is played faster, and then skips frames.
    const pauseMs = Math.max(SHORTEST_FRAME_MS, Math.min(frameMs, LONGEST_PLAY_MS / last));
    const stride = Math.max(1, Math.round((last * pauseMs) / LONGEST_PLAY_MS));
    view.effect(["next frame", frame], async (task) => {
      await task.sleep(pauseMs);
      playFrom(Math.min(frame + stride, last));
    });
  }

  /** @param {string} label @param {string} arrow @param {number} target */
  const step = (label, arrow, target) =>
    button(arrow, () => goTo(target), {
      "aria-label": label,
      disabled: target < 0 || target > last,
    });
  const slider = h("input", {
    type: "range",
    "aria-label": "Step",
    max: last,
    value: `${frame}`,
    oninput: (/** @type {import("./controls.js").InputEvent} */ event) =>
      goTo(event.currentTarget.valueAsNumber),
  });
  return h(
    "div",
    { key: "stepper", class: "stepper", role: "group", "aria-label": "Steps" },
    step("Back", "‹", frame - 1),
    step("Next", "›", frame + 1),
    isPlaying
      ? button("Pause", () => goTo(frame), { class: "play" })
      : button("Replay", () => playFrom(frame < last ? frame + 1 : 0), { class: "play" }),
    slider,
    h("span", {}, `${frame}/${last}`),
  );
}
