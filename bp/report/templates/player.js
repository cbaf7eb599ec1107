
// The player shows shapes that were stored from real runs. It trains and computes nothing.
const MILLISECONDS_PER_FRAME = 160;
const player = document.querySelector("#player");
const part = (selector) => player.querySelector(selector);

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function drawDataset({ inputs, classes, epochTicks, errorTicks, aimsAtGoal }) {
  player.dataset.goal = aimsAtGoal;
  [part(".x-name").textContent, part(".y-name").textContent] = inputs;
  part(".points").replaceChildren(...classes.map((c) => shape("path", { d: c.points, fill: c.colour })));
  part(".regions").replaceChildren(
    ...classes.map((c) => shape("path", { d: "M-9-9h518v518H-9z", style: `--colour:${c.colour}` })),
  );
  part(".legend").replaceChildren(
    ...classes.flatMap((c) => [shape("svg", { viewBox: "-6 -6 12 12" }, shape("path", { d: c.mark, fill: c.colour })), c.name]),
  );
  part(".ticks").replaceChildren(
    ...epochTicks.flatMap(([x, text]) => [shape("path", { d: `M${x} 0V230` }), shape("text", { x, y: 247 }, text)]),
    ...errorTicks.flatMap(([y, text]) => [shape("path", { d: `M0 ${y}H400` }), shape("text", { x: -6, y: y + 4, class: "left" }, text)]),
  );
}

function drawSetting(setting) {
  for (const name of ["band", "goal", "solved", "missed"]) part(`.${name}`).setAttribute("d", setting[name]);
  part(".chart").style.color = setting.colour;
  part(".summary").textContent = setting.summary;
  part(".run").replaceChildren(...setting.runs.map((run) => new Option(run.name)));
}

function drawRun(run) {
  part(".curve").setAttribute("d", run.curve);
  const sheet = () => shape("image", { href: run.sheet, width: run.units * run.tile });
  part(".units").replaceChildren(...Array.from({ length: run.units }, () => shape("svg", {}, sheet())));
  part(".units").dataset.many = run.units > 8;
  part(".with-units").hidden = !run.units;
  part(".without-units").hidden = run.units > 0;
}

function drawFrame(run, index) {
  const frame = run.frames[index];
  frame.regions.forEach((d, code) => part(".regions").children[code + 1].setAttribute("d", d));
  part(".lines").setAttribute("d", frame.lines);
  part(".cursor").setAttribute("transform", `translate(${frame.cursor})`);
  // Half a pixel is cut from each edge of a tile, where its neighbour would show through.
  [...part(".units").children].forEach((tile, unit) =>
    tile.setAttribute("viewBox", [unit * run.tile + 0.5, index * run.tile + 0.5, run.tile - 1, run.tile - 1]),
  );
  part("output").value = frame.epoch;
  part("input").ariaValueText = frame.epoch;
  part(".state").textContent = frame.state;
}

function connect(datasets) {
  const [datasetMenu, ...menus] = player.querySelectorAll(".choice");
  const [button, slider] = [part("button"), part("input")];
  let setting, run, timer = null;

  const show = () => drawFrame(run, Number(slider.value));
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
  const chooseRun = () => {
    pause();
    run = setting.runs[part(".run").selectedIndex];
    drawRun(run);
    slider.max = run.frames.length - 1;
    slider.value = slider.max;
    show();
  };
  const chooseSetting = () => {
    const dataset = datasets[datasetMenu.value];
    const trained = new Set(dataset.choices.map(([values]) => values[0]));
    for (const option of menus[0].options) option.disabled = !trained.has(option.value);
    if (!trained.has(menus[0].value)) [menus[0].value] = trained;
    const [, index] = dataset.choices.find(([values]) => values.every((value, n) => value === menus[n].value));
    drawDataset(dataset);
    drawSetting((setting = dataset.settings[index]));
    chooseRun();
  };

  player.addEventListener("change", ({ target }) => {
    if (target === slider) return;
    (target === part(".run") ? chooseRun : chooseSetting)();
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
  });
  button.addEventListener("click", () => (timer === null ? play() : pause()));
  slider.addEventListener("input", () => {
    pause();
    show();
  });
  chooseSetting();
  player.hidden = false;
}

unpacked(player.dataset.runs).json().then(connect);
