const steps = [...document.querySelectorAll("main > section")];
const byId = (id) => document.getElementById(id);
const stepping = () => document.body.classList.contains("stepping");
let current = 0;

function show(index) {
  current = Math.max(0, Math.min(index, steps.length - 1));
  steps.forEach((step, at) => step.classList.toggle("current", at === current));
  const figures = [...steps[current].querySelectorAll("figure")];
  document.querySelector("aside").replaceChildren(...figures.map((figure) => figure.cloneNode(true)));
  byId("place").value = `${current + 1} / ${steps.length}`;
  byId("previous").disabled = current === 0;
  byId("next").disabled = current === steps.length - 1;
  document.body.classList.add("stepping");
  scrollTo(0, 0);
}

function read() {
  document.body.classList.remove("stepping");
  if (current) steps[current].scrollIntoView();
}

const actions = {
  step: () => show(current),
  read,
  previous: () => show(current - 1),
  next: () => show(current + 1),
  print: () => print(),
};
// Page Up and Page Down are what a presenter's remote sends.
const keys = {
  ArrowRight: actions.next, PageDown: actions.next, ArrowLeft: actions.previous, PageUp: actions.previous,
  Home: () => show(0), End: () => show(steps.length - 1), Escape: read,
};

if (steps.length) {
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  document.querySelector("nav").hidden = false;
  addEventListener("keydown", (event) => {
    const action = stepping() ? keys[event.key] : event.key === "ArrowRight" && actions.step;
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    action();
  });
}
