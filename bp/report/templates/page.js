"use strict";
const MILLISECONDS_PER_FRAME = 220;

for (const replay of document.querySelectorAll(".replay")) {
  const epochs = replay.dataset.epochs.split(" ").map(Number);
  const [button, slider, output] = replay.querySelectorAll("button, input, output");
  let timer = null;

  const show = () => {
    const epoch = epochs[slider.value];
    output.value = epoch.toLocaleString("en");
    for (const scene of replay.querySelectorAll(".scenes svg[role=img]")) {
      const frames = [...scene.querySelectorAll("g")];
      const latest = frames.findLast((frame) => Number(frame.dataset.epoch) <= epoch);
      for (const frame of frames) frame.classList.toggle("shown", frame === latest);
      scene.parentElement.querySelector(".state").textContent = latest.dataset.state;
    }
  };
  const pause = () => {
    clearInterval(timer);
    timer = null;
    button.textContent = button.dataset.play;
  };
  const play = () => {
    if (slider.value === slider.max) slider.value = 0;
    show();
    button.textContent = button.dataset.pause;
    timer = setInterval(() => {
      slider.stepUp();
      show();
      if (slider.value === slider.max) pause();
    }, MILLISECONDS_PER_FRAME);
  };

  button.addEventListener("click", () => (timer === null ? play() : pause()));
  slider.addEventListener("input", () => {
    pause();
    show();
  });
  replay.querySelector(".controls").hidden = false;
  show();
}

// The page may have travelled without its figures/ folder.
for (const image of document.querySelectorAll(".panels img")) image.parentElement.href = image.src;

addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
