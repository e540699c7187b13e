// Whatever changes asks for the page to be drawn again. Changes made together share one drawing.

let drawPage = () => {};
let isDue = false;

/** @param {() => void} draw */
export function onRedraw(draw) {
  drawPage = draw;
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    drawPage();
  });
}
